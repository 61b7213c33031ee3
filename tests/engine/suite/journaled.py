"""Random play as the bot journals it, with undo among the moves."""

from contextlib import suppress
from dataclasses import replace

from bot.services import seats, turns, undo
from bot.store import records
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.play import absence, acts, orders
from engine.play.campaign import Change
from engine.play.filed import AbsencePolicy
from engine.play.undo import vanished

USER = 3


def as_stored(entries, now):
    """The latest entries, as they would be read back from the journal."""
    read = []
    for entry in reversed(entries):
        now, after = records.reversal_in(records.row_of(entry).record).around(now)
        read.insert(0, replace(entry, before=now, after=after))
    return read


class Journaled:
    """One person is the GM and every player. The game is never saved, so it keeps its entries."""

    def __init__(self, player, campaign):
        self.player, self.random = player, player.random
        self.game = turns.new_game(Change(campaign, []), guild_id=1, channel_id=2, gm=USER)
        self.game.seed = player.dice.seed

    def play(self, count):
        """Yields after each undo, and at the end."""
        moves = [self.seat, self.leave, self.file, self.act, self.found, self.resolve, self.resolve]
        for _ in range(count):
            if self.random.random() < 0.8:
                self.random.choice(moves)()
                continue
            for _ in range(self.random.randint(1, 3)):
                self.undo()
            yield
        yield

    def seat(self):
        for org in self.game.campaign.world.orgs:
            (seats.seat if self.random.random() < 0.7 else seats.unseat)(self.game, USER, org)

    def leave(self):
        game = self.game
        for org in game.orgs_of(USER):
            game.campaign = absence.with_policy(game.campaign, org, AbsencePolicy(autopilot=True))
            with suppress(Refusal):
                game.campaign = absence.keep_filed(game.campaign, org)

    def file(self):
        self.game.campaign = self.player.file(self.game.campaign).campaign

    def act(self):
        player = self.player
        self._enact(
            self.random.choice([player.rule, player.act, player.answer])(self.game.campaign)
        )

    def found(self):
        form = orders.form_for(acts.forms(self.game.campaign, GM), "found")
        self._enact(self.player.act(self.game.campaign, GM, [form]))

    def resolve(self):
        if self.game.campaign.world.orgs:
            self.file()
            turns.resolve(self.game)

    def undo(self):
        """The last entry, or all since the last resolve. With nothing to undo, it may unlock."""
        game = self.game
        resolves = [at for at, entry in enumerate(game.entries) if entry.kind == "resolve"]
        first = self.random.choice([len(game.entries) - 1, *resolves[-1:]])
        if not first:
            if game.campaign.locked:
                undo.unlock(game)
            return
        was, reroll = game.campaign, self.random.random() < 0.3
        whole, stored = game.entries[first:], as_stored(game.entries[first:], was)
        expected, got = (undo.restored(game, each, reroll=reroll) for each in (whole, stored))
        assert got == expected, "The journal keeps all that undo reads."
        assert list(got.campaign.world.orgs) == list(expected.campaign.world.orgs)
        assert list(got.campaign.prompts) == list(expected.campaign.prompts)
        undo.take_back(game, stored, USER, reroll=reroll)
        del game.entries[first:]
        self.player.made["reroll" if reroll else "same dice"] += 1
        if vanished(was, game.campaign) and game.campaign.locked:
            self.player.made["founding under a lock"] += 1

    def _enact(self, change):
        if change:
            turns.enact(self.game, change, user=USER, seat=GM, once="")
