"""The Plan step in words."""

from collections.abc import Iterator

from engine.api.exalted.dice import Roll, counted_successes
from engine.api.facts import Weight
from engine.api.text import aside, bold, counted_dice, listed, quoted
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..phrases import rolled_with

WORDING = Wording()


@WORDING.of
def _rolls_made(event: events.RollsMade, _say: Narrator) -> Words:
    return Words(["🎲 The Operation Rolls are made, in private"])


@WORDING.of
def _operated(event: events.Operated, say: Narrator) -> Words:
    name, ability = say.org(event.actor), rolled_with(event.ability)
    total, claims = counted_successes(event.successes), _claims(event)
    allocator = "its leaders" if event.control else "the GM"
    result = f"{bold(total)} for {allocator} to allocate"
    lines = [f"🏛️ {name} rolls {ability}", *_managing(event), *_rolling(event), result]
    if event.botch:
        brief = [f"💥 {name} botches its {ability} roll: something goes wrong", result]
    elif event.management and event.mismanaged:
        botcher = event.management.manager
        brief = [f"💥 {botcher} botches managing {name}: something goes wrong", result]
    else:
        brief = [f"🏛️ {name} rolls {ability}: {result}"]
    if event.management and event.management.price is not None and not event.control:
        brief.append(aside(f"{event.management.manager} misses control"))
    if claims and event.weight is Weight.HEADLINE:
        # The GM judges the claims, and reads a headline in place of its phrase.
        brief.append(aside(f"The roll was {claims}"))
    phrase = f"rolls {total} with {ability}" + (f" ({claims})" if claims else "")
    phrase += "" if event.control else " for the GM to allocate"
    return Words(lines, brief, phrase, causes={"": "spent on the roll"})


def _claims(event: events.Operated) -> str:
    claims = {"helped": event.helped_by, "harmed": event.harmed_by}
    return listed(f"{verb} by {quoted(name)}" for verb, name in claims.items() if name)


def _managing(event: events.Operated) -> Iterator[str]:
    if not (management := event.management):
        return
    yield f"{management.manager} manages: {Roll(management.faces).in_words()}"
    if management.price is not None:
        verb = "Takes control, which costs" if event.control else "Misses control, which needed"
        yield aside(f"{verb} {counted_successes(management.price)}")
    if management.extra_dice:
        yield aside(f"Adds {counted_dice(management.extra_dice)} to the org's roll")


def _rolling(event: events.Operated) -> Iterator[str]:
    rolled, extra = Roll(event.faces), event.management.extra_dice if event.management else 0
    yield f"🎲 {rolled.in_words()}"
    yield aside(f"Dice: {event.pool.working}" + (f" + manager {extra}" if extra else ""))
    if event.spent_morale:
        yield "1 Morale spent in vain" if event.botch else "+1 success for 1 Morale"
    if rolled.botch and not event.botch:
        yield "That averts the botch"
    if event.botch or event.mismanaged:
        yield "💥 A botch (a 1, and no successes): something goes wrong"
