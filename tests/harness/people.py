"""Guilds, their channels and the people in them."""

import discord

from tests.harness.screens import Message, answer


class Channel:
    def __init__(self, simulator, id, viewer=None):
        self.id = id
        self._simulator = simulator
        self._viewer = viewer

    @property
    def messages(self):
        history = self._simulator.history(self.id)
        return [Message(self._simulator, message, self._viewer) for message in history]

    @property
    def last(self):
        __tracebackhide__ = True
        if not (messages := self.messages):
            raise AssertionError("Nothing has been sent here.")
        return messages[-1]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    def add_thread(self, name, *, only=()):
        """With `only`, a private thread of those people, without the bot."""
        thread = self._simulator.add_thread(self.id, name, private=bool(only))
        for person in only:
            self._simulator.add_to_thread(thread, person.id)
        return Channel(self._simulator, thread)

    def add_bot(self):
        """As mentioning it in this thread does."""
        self._simulator.add_to_thread(self.id)

    def deny(self, *permissions):
        """Withhold these from the bot here, and nothing else."""
        self._simulator.deny(self.id, discord.Permissions(**dict.fromkeys(permissions, True)))

    def hide_from(self, *people, visible=False):
        for person in people:
            self._simulator.show(self.id, person.id, visible)

    def delete(self):
        self._simulator.delete_channel(self.id)


class Visit(Channel):
    """A channel as one person has it open."""

    async def slash(self, command, /, **options):
        __tracebackhide__ = True
        interaction = await self._simulator.slash(self._viewer, self.id, command, options)
        return answer(self._simulator, interaction)

    async def suggestions(self, command, option, typed="", /, **filled):
        __tracebackhide__ = True
        interaction = await self._simulator.autocomplete(
            self._viewer, self.id, command, option, typed, filled
        )
        if not interaction.responded:
            self._simulator.faults.add("The autocomplete was left unanswered.")
        self._simulator.faults.check()
        return [choice["name"] for choice in interaction.autocomplete_choices or ()]


class Person:
    def __init__(self, simulator, id, name, home):
        self.id = id
        self.name = name
        self.mention = f"<@{id}>"
        self._simulator = simulator
        self.dm = Visit(simulator, simulator.dm_of(id), id)
        self.slash = self.at(home).slash
        self.suggestions = self.at(home).suggestions

    def __repr__(self):
        return self.name

    def at(self, channel):
        return Visit(self._simulator, channel.id, self.id)


class Guild:
    def __init__(self, simulator, name, bot_permissions, **shard):
        self.id = simulator.add_guild(name, bot_permissions, **shard)
        self._simulator = simulator
        self._people = {}
        self.channel = self.add_channel("turns")
        self.gm = self.person("gm", manage_channels=True)

    def add_channel(self, name):
        return Channel(self._simulator, self._simulator.add_channel(self.id, name))

    def person(self, name, **permissions):
        """The member with this name, who joins when first asked for."""
        if name not in self._people:
            self._join(self._simulator.add_user(name), name, permissions)
        return self._people[name]

    def admit(self, person, **permissions):
        """Someone from another guild, as they are in this one."""
        return self._join(person.id, person.name, permissions)

    def remove(self, person):
        self._simulator.remove_member(self.id, person.id)

    def _join(self, user, name, permissions):
        self._simulator.add_member(self.id, user, discord.Permissions(**permissions))
        self._people[name] = Person(self._simulator, user, name, self.channel)
        return self._people[name]
