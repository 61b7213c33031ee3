"""Facts are data: their changes add up, they have words, and they name orgs only by id."""

import sys

from engine.api.facts import GM, PUBLIC, Event, seen_by
from engine.base.names import HOUSE_KEY
from engine.play import reports
from engine.play.events import Adjusted, Covered, Edited, OrderChecked
from engine.play.wording import SHARED
from tests.engine.suite.books import assert_books_add_up
from tests.engine.suite.games import for_games, samples


def test_an_orgs_changes_add_up_to_the_movement_of_its_sheet_for_it_and_for_the_gm(ruleset):
    moved = set()

    def check(player, before):
        for change in player.play(before, resolves=8):
            moved.update(assert_books_add_up(before, change))
            before = change.campaign

    for_games(ruleset, 25, check)
    tracks = {key for each in samples(ruleset) for key in each.world.house.tracks}
    assert moved >= {*ruleset.org.booked, *tracks} != set()
    assert {key for key in moved if not key.startswith(HOUSE_KEY)} == set(ruleset.org.booked)


def test_only_a_ruling_that_an_org_is_not_told_of_leaves_a_change_unexplained(ruleset):
    def check(player, before):
        for change in player.play(before, resolves=8):
            after, is_ruling = change.campaign, change.campaign.acts.get(GM) != before.acts.get(GM)
            if after.moment != before.moment:
                told = [fact for fact in change.facts if isinstance(fact.event, Adjusted)]
                assert told == [f for f in before.for_next_report if isinstance(f.event, Adjusted)]
            elif not is_ruling:
                assert all(fact in before.for_next_report for fact in after.for_next_report)
            before = after

    for_games(ruleset, 15, check)


def test_every_event_has_wording_and_a_kind_of_its_own(ruleset):
    package = ruleset.org.__module__.removesuffix(".org")
    modules = [module for name, module in sys.modules.items() if name.startswith(package)]
    declared = {
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Event)
        and each.__module__.startswith(package)
        and each.kind
    }
    assert declared == set(ruleset.wording.worders)
    assert len({each.kind for each in (*declared, *SHARED.worders)}) == len(declared) + len(
        SHARED.worders
    )


def test_a_renamed_org_reads_right_in_its_history(ruleset):
    worded = set()

    def check(player, campaign):
        # These names are in nothing that people have typed, such as an Intimacy.
        orgs = (org.but(name=f"Old name {org.id}") for org in campaign.world.orgs.values())
        campaign = campaign.but(world=campaign.world.with_org(*orgs))
        for change in player.play(campaign, resolves=8):
            world = change.campaign.world
            renamed = world.with_org(*(org.but(name=org.id) for org in world.orgs.values()))
            later = change.campaign.but(world=renamed)
            old = [org.name for org in campaign.world.orgs.values() if org.id in world.orgs]
            for fact in change.facts:
                # An edit records a name as a name, and these notices quote a receipt.
                is_quoting = isinstance(fact.event, Edited | OrderChecked | Covered)
                if not (is_quoting or getattr(fact.event, "once_called", "")):
                    words = later.words(fact)
                    assert all(words.lines) and all(words.brief) and words.lines
                    assert [name for name in old if name in repr(words)] == []
                    worded.add(type(fact.event))

    for_games(ruleset, 15, check)
    assert len(worded) > len(ruleset.wording.worders) / 2


def test_the_channel_shows_all_public_narration(ruleset):
    def check(player, campaign):
        for change in player.play(campaign, resolves=6):
            parts = reports.for_channel(change.campaign, change.facts)
            shown = [line for part in parts for item in part.items for line in item.lines]
            for fact in seen_by(PUBLIC, change.facts):
                assert set(change.campaign.words(fact).narration) <= set(shown)

    for_games(ruleset, 6, check)
