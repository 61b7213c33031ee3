"""Who knows what of a letter, and when."""

from collections.abc import Iterable

from engine.api.facts import GM, Fact, OrgId, Seat, told
from engine.base.model import remembered
from engine.play.campaign import Campaign
from engine.play.dealings.letters import Letter
from engine.play.events import Written


@remembered
def selves(campaign: Campaign, org: OrgId) -> frozenset[OrgId]:
    """An org and those that have merged into it, whose letters it reads as its own."""
    world = campaign.world
    return frozenset([org, *(each for each in world.retired if world.heir_of(each) == org)])


def reached(campaign: Campaign, letter: Letter) -> list[OrgId]:
    """The orgs that read it today."""
    return list(dict.fromkeys(campaign.world.heir_of(org) or org for org in letter.readers))


def known_to(campaign: Campaign, seat: Seat, letter: Letter) -> Fact | None:
    """The one filter on letters."""
    writer, readers = letter.writer, letter.readers
    if seat != GM:
        own = selves(campaign, seat)
        if writer in own:
            readers = () if letter.hidden == "reader" else readers
        elif letter.is_waiting or own.isdisjoint(readers):
            return None
        else:
            writer = "" if letter.hidden == "writer" else writer
            readers = tuple(org for org in readers if org in own)
    event = Written(
        action="write",
        actor=writer,
        readers=readers,
        narration=letter.text,
        hidden=letter.hidden,
        waiting=letter.is_waiting,
    )
    return told([seat], event)


def arriving(letters: Iterable[Letter]) -> list[Letter]:
    """Those that were waiting, in an order that tells nothing which their words do not."""
    waiting = (letter.but(reported=True) for letter in letters if letter.is_waiting)
    return sorted(waiting, key=lambda letter: letter.text)


def as_sent(campaign: Campaign, letter: Letter) -> list[Fact]:
    """What is told at once."""
    return [*_facts(campaign, letter, [letter.writer, GM]), *as_read(campaign, letter)]


def as_read(campaign: Campaign, letter: Letter) -> list[Fact]:
    return _facts(campaign, letter, reached(campaign, letter))


def _facts(campaign: Campaign, letter: Letter, seats: Iterable[Seat]) -> list[Fact]:
    return [fact for seat in seats if (fact := known_to(campaign, seat, letter))]
