"""What a journal entry must satisfy: its facts can be told, and it can be undone."""

from typing import Any

from pydantic import ValidationInfo, field_validator

from bot.export import checks
from bot.export.bounds import invalid
from engine.api.facts import Fact
from engine.base.model import Values
from engine.forms.answers import read, within
from engine.play.campaign import FACTS, Campaign, event_kinds
from engine.play.reversal import EXCERPTED, Reversal, patched, with_rest


class _Record(Reversal):
    facts: tuple[Fact, ...]

    @field_validator("facts", mode="before")
    @classmethod
    def _typed_facts(cls, facts: Any, info: ValidationInfo) -> Any:
        if "before" not in info.data:
            return ()
        return FACTS.validate_python(facts, context=event_kinds(info.data["before"].system))


def before(entry: Values, turn: int, after: Campaign, present: Campaign, place: str) -> Campaign:
    """Checks an entry, and returns the campaign with the world that came before it."""
    with within(place):
        record = read(_Record, entry, ())
        _check(record, turn, after, present)
        with checks.blaming(("patch",)):
            stored = patched(after.world, record.patch) if record.patch else None
    earlier = after
    if stored is not None:
        with within(f"Before {place[0].lower()}{place[1:]}"):
            bare = {"system": after.system, "name": after.name, "pace": after.pace, "world": stored}
            earlier = after.but(world=read(Campaign, bare, ()).world)
            checks.check_world(earlier, ("world",), checked=after.world)
    with within(place):
        checks.check_references(record.before.but(world=earlier.world), ("before",))
        if record.rest:
            with checks.blaming(("rest",)):
                earlier = with_rest(earlier, record.rest)
            only_the_rest = {key: getattr(record.before, key) for key in EXCERPTED}
            checks.check_links(earlier.but(**only_the_rest), ("rest",))
    return earlier


def _check(record: _Record, turn: int, after: Campaign, present: Campaign) -> None:
    for at, excerpt in (("before", record.before), ("after", record.after)):
        if excerpt.system != present.system:
            raise invalid((at, "system"), f"must be {present.system}, as the campaign is")
    if not turn <= after.world.turn <= present.world.turn:
        raise invalid(("turn",), "is later than the turn that the campaign has reached")
    if len(record.places) != len(record.before.prompts) or any(
        not 0 <= each <= checks.MAX_SERIAL for each in record.places
    ):
        raise invalid(("places",), "must have a place for each of the prompts before it")
    if not all(0 <= each <= checks.MAX_SERIAL for each in record.reached):
        raise invalid(("reached",), "must be a turn and a step")
    checks.check_links(record.after.but(world=after.world), ("after",))
    # History words a fact in the present world, and undo in the one that its entry left.
    # Ids are given in order, so the world that has had fewer orgs is the stricter.
    fewer = min(after, present, key=lambda each: len(each.world.orgs) + len(each.world.retired))
    checks.check_facts(dict(enumerate(record.facts)), fewer, ("facts",))
