"""Whatever export writes, restore opens."""

from collections import Counter

from bot.export.format import pack
from bot.export.restoring import unpack
from tests.bot.export.files import export_of
from tests.engine.suite.journaled import Journaled
from tests.engine.suite.player import Player, sample


def test_a_game_with_undo_among_its_moves_is_restored_as_it_was(ruleset):
    made = Counter()
    for seed, pace in enumerate(["turn", "step"] * 3):
        table = Journaled(Player(seed, made), sample(ruleset, pace))
        for _ in table.play(24):
            data = export_of(table.game)
            restored = unpack(data)
            assert restored.campaign == table.game.campaign
            assert pack(restored) == data
            covered = {org for lock in restored.campaign.locks for org in lock.policies}
            assert covered <= {*restored.campaign.world.orgs, *restored.campaign.world.retired}
    assert {"same dice", "reroll", "founding under a lock"} <= made.keys()
