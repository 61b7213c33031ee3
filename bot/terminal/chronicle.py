"""A campaign played from start to end, ready to be shown to any seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, seen_by
from engine.api.world import Profile
from engine.base.model import Refusal
from engine.base.names import fold, matches
from engine.base.text import listed, quoted
from engine.forms.answers import not_a_choice
from engine.forms.fields import Choice
from engine.play import autopilot, scenario, standings, turns
from engine.play.campaign import Campaign, Change
from engine.rulesets import RULESETS


@dataclass(frozen=True)
class Chronicle:
    start: Campaign
    turns: Sequence[tuple[str, Change]]
    on_autopilot: int = 0
    """How many of the last turns the autopilot played."""

    @property
    def end(self) -> Campaign:
        return self.turns[-1][1].campaign if self.turns else self.start

    def seen_by(self, seat: Seat) -> Iterator[tuple[str, list[Fact]]]:
        for name, change in self.turns:
            yield name, seen_by(seat, change.facts)

    def profile(self, org: OrgId, seat: Seat) -> Profile:
        """At the end, with the ratings that the seat last spied out."""
        played = [(turn, change.facts) for turn, (_, change) in enumerate(self.turns, 1)]
        standing = standings.standing(self.end, seat, org, played)
        return replace(standing.profile, seen=standing.sighting)

    def sheets_open_to(self, seat: Seat) -> list[OrgId]:
        return [org for org in self.end.world.orgs if seat in (GM, org)]

    def name_of(self, seat: Seat) -> str:
        return seat if seat in (GM, PUBLIC) else str(self.end.world.name_of(seat))

    def seat_named(self, typed: str) -> Seat:
        if fold(typed) in (GM, PUBLIC):
            return fold(typed)
        world = self.end.world
        # A name that has been used twice means the org that has it now.
        orgs = {fold(self.name_of(org)): org for org in (*world.retired, *world.orgs)}
        names = {org: self.name_of(org) for org in orgs.values()}
        found = matches(typed, names)
        if not found:
            choices = [Choice(seat, self.name_of(seat)) for seat in (GM, PUBLIC, *names)]
            raise Refusal(f"--as {not_a_choice(typed, choices)}.")
        if len(found) > 1:
            meant = listed((names[seat] for seat in found), "or")
            raise Refusal(f"--as {quoted(typed)} could mean {meant}. Give a name that fits one.")
        return str(found[0])


def of_file(path: Path, seed: int | None) -> Chronicle:
    return _played(_read(path, "Give the path of a scenario file."), seed)


def of_demo(source: str | None, length: int, seed: int | None) -> Chronicle:
    """A ruleset's sample or a file: its written turns, then more with every org on autopilot."""
    source = source or next(iter(RULESETS))
    try:
        written = scenario.sample(scenario.ruleset_named(source))
    except Refusal:
        advice = f"Give the path of a scenario file, or a ruleset: {listed(RULESETS, 'or')}."
        written = _read(Path(source), advice)
    so_far, dice = _played(written, seed), _dice(written, seed)
    campaign = autopilot.set_piloted(so_far.end.but(pace="turn"), so_far.end.world.orgs, dice)
    played = list(so_far.turns)
    for _ in range(length):
        change = turns.resolve(campaign, dice)
        played.append((campaign.phase.turn, change))
        campaign = change.campaign
    return Chronicle(so_far.start, played, on_autopilot=length)


def _read(path: Path, advice: str) -> scenario.Scenario:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough to have it refused.
            return scenario.parse(file.read(scenario.MAX_BYTES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {quoted(str(path))}: {error.strerror}. {advice}") from None


def _played(written: scenario.Scenario, seed: int | None) -> Chronicle:
    played = list(scenario.play(written, _dice(written, seed)))
    return Chronicle(scenario.found(written).campaign, played)


def _dice(written: scenario.Scenario, seed: int | None) -> Dice:
    return Dice(str(written.seed if seed is None else seed))
