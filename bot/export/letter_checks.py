"""What the letters in an export must satisfy, beyond the types of their fields."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.export import checks
from bot.export.bounds import invalid
from bot.model.requests import ANONYMOUS
from engine.api.facts import OrgId
from engine.forms.answers import within
from engine.play.campaign import Campaign
from engine.play.dealings.letters import MAX_LETTERS, Letter


def check_letters(letters: Iterable[tuple[str, Letter]], campaign: Campaign) -> None:
    """Each comes after where it is in the file."""
    orgs = {*campaign.world.orgs, *campaign.world.retired}
    tokens, sent = {""}, Counter[tuple[OrgId, int]]()
    for place, letter in letters:
        with within(place):
            _check_sides(letter, orgs)
            if letter.token in tokens:
                raise invalid(("letter", "token"), "must be given, and differ from every other")
            if letter.turn > checks.MAX_SERIAL:
                raise invalid(("letter", "turn"), "is too large")
            tokens.add(letter.token)
            sent[letter.writer, letter.turn] += 1
            if letter.writer and sent[letter.writer, letter.turn] > MAX_LETTERS:
                raise invalid(("letter",), f"is past its writer's limit of {MAX_LETTERS} a turn")


def check_muted(muted: Mapping[OrgId, Sequence[str]], campaign: Campaign) -> None:
    orgs = {*campaign.world.orgs, *campaign.world.retired}
    checks.check_among(muted, orgs, ("muted",))
    for org, senders in muted.items():
        checks.check_among(senders, {*orgs, ANONYMOUS}, ("muted", org))


def _check_sides(letter: Letter, orgs: set[OrgId]) -> None:
    checks.check_among(filter(None, [letter.writer]), orgs, ("letter", "writer"))
    checks.check_among(letter.readers, orgs, ("letter", "readers"))
    if letter.without(()) is None:
        raise invalid(("letter",), "must have a writer and a reader")
