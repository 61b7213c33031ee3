"""The ruling that every ruleset has: a story, any changes to ratings, and who learns of each."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.api.facts import GM, Fact, OrgId, RatingChange, public, told
from engine.api.house_orders.events import Shifted
from engine.api.ruleset import Outcome, Ruleset
from engine.api.world import World
from engine.base.model import Refusal
from engine.base.text import shorten
from engine.forms.fields import Choice, OrgRef, Text
from engine.forms.form import Form, Move
from engine.play import shifts
from engine.play.events import Answered, Narrated
from engine.play.shifts import MAX_SHIFTS, Shift, ShiftsForm


class Narrate(Move):
    label = "Tell what happens"
    hint = "A ruling: the story, with any changes to any orgs' ratings."
    gm_only = True
    action: Literal["narrate"] = "narrate"
    reason: Annotated[Text, Field(title="What happens", min_length=1)]
    changes: Annotated[tuple[Shift, ...], Field(max_length=MAX_SHIFTS)] = ()
    org: Annotated[
        OrgRef, Field(description="Whom it is about. If empty, every org that it changes.")
    ] = ""
    audience: Annotated[
        Literal["org", "involved", "public", "gm"],
        Field(title="Who is told"),
        Choice("org", "The org", "Any other org learns its own changes, but not the story."),
        Choice("involved", "All orgs involved", "Each learns the story and its own changes."),
        Choice("public", "Everyone", "The story and all the changes."),
        Choice("gm", "Nobody", "An org's next books show its changes as “other”."),
    ] = "org"


def form(ruleset: Ruleset[Any, Any], world: World[Any, Any]) -> Form:
    """The world must have an org."""
    ratings = [Choice(key, each.label) for key, each in shifts.ratings_of(ruleset.org).items()]
    ratings += (Choice(key, each.name) for key, each in world.house.tracks.items())
    if not ratings:
        return ShiftsForm(Narrate, {"changes.rating": ()}, hidden=("changes",))
    example = f"{shorten(world.choices()[0].label, 40)} -2 {ratings[0].label}"
    hints = {"changes": f"One on each line, such as: {example}"}
    return ShiftsForm(Narrate, {"changes.rating": ratings}, hints=hints)


def apply(
    ruleset: Ruleset[Any, Any], world: World[Any, Any], act: Narrate, *, on_secret: bool
) -> Outcome[Any]:
    """It is `on_secret` if it answers a question that the public has not seen."""
    changes = shifts.summed(world, act.changes)
    settled = ruleset.settle(world, shifts.applied(world, changes)) if changes else Outcome(world)
    changes, hidden = shifts.by_secrecy(world, changes, openly=act.audience == "public")
    amounts = (Shifted(org=each.org, rating=each.rating, by=each.by) for each in changes)
    whole = Narrated(action=act.action, target=act.org, narration=act.reason, shifts=tuple(amounts))
    if act.audience == "public":
        # The question filled in its org, so only the GM's own words may name that.
        facts = [public(whole.but(target="") if on_secret else whole, *changes)]
    elif act.audience == "gm":
        facts = [told([GM], whole, *changes)]
    else:
        facts = _in_private(act, whole, changes)
    return Outcome(settled.world, [*facts, *hidden, *settled.facts])


def _in_private(act: Narrate, whole: Narrated, changes: Sequence[RatingChange]) -> list[Fact]:
    involved = whole.about
    if not involved:
        raise Refusal("Nobody would be told. Choose an org, or tell everyone.")
    if len(involved) == 1:
        return [told([*involved, GM], whole.but(target=involved[0]), *changes)]
    readers = (act.org,) if act.org and act.audience == "org" else involved

    def to(org: OrgId) -> Fact:
        own = whole.but(
            target=org,
            narration=act.reason if org in readers else "",
            shifts=tuple(each for each in whole.shifts if each.org == org),
        )
        return told([org], own, *(change for change in changes if change.org == org))

    return [*map(to, involved), told([GM], whole.but(readers=readers), *changes)]


def recalled(question: Fact, answer: Sequence[Fact]) -> Fact:
    """A free-form order's words, to go above its answer. They are never public."""
    org, openly = question.event.actor, bool(answer) and answer[0].public
    event = Answered(target=org, narration=question.event.narration, openly=openly)
    return told([org, GM], event)
