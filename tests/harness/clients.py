"""What goes wrong in people's Discord apps, though Discord accepts every request."""

import json
import re

_MENTION = re.compile(r"(?<!\\)<@!?(\d+)>")
_SERVER_INSTALL = 0
_SERVERS_AND_THE_BOTS_DM = {0, 1}


class Clients:
    def __init__(self, faults):
        self._faults = faults
        self._chosen = {}
        """By message, the interactions of its menus since it was last edited."""

    def chose(self, interaction):
        self._chosen.setdefault(interaction.source_message_id, []).append(interaction)

    def saw(self, request, result):
        """Takes a request that Discord has carried out."""
        if request.method == "PUT" and request.path.endswith("/commands"):
            self._check_reach(request.json)
        elif request.message is not None:
            message = result["resource"]["message"] if "resource" in result else result
            was_used = self._chosen.pop(int(message["id"]), None)
            if request.token or was_used:
                self._check_names(message, request.message.get("allowed_mentions") or {})

    def check_menus(self):
        """A menu keeps its last choice, and will not send it again, until its message is edited."""
        for message, uses in list(self._chosen.items()):
            if any(use.responded and not use.deferred for use in uses):
                del self._chosen[message]
                self._faults.add("A menu was not reset, so the same choice would now do nothing.")

    def _check_names(self, message, allowed):
        named = _MENTION.findall(json.dumps([message["content"], message.get("components")]))
        for user in set(named) - set(map(str, allowed.get("users", ()))):
            self._faults.add(f'<@{user}> is not in allowed_mentions, so may be "unknown-user".')

    def _check_reach(self, commands):
        """A command that names no installs or contexts gets them all."""
        for command in commands:
            contexts = command.get("contexts")
            in_servers = command.get("integration_types") == [_SERVER_INSTALL]
            if not (in_servers and contexts and _SERVERS_AND_THE_BOTS_DM.issuperset(contexts)):
                self._faults.add(f"/{command['name']} could be used in a group DM.")
