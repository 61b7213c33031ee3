"""An org's aims as the GM sets them, in a form or a scenario, and as the GM reads them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.api.aims import Aim, Aims, Pursuits, Stance
from engine.api.facts import OrgId
from engine.api.house.tracks import WORLD
from engine.base.model import Refusal, Values
from engine.base.names import fold
from engine.base.text import bold, listed
from engine.forms.answers import BadAnswer, choose, excerpt, not_a_choice
from engine.forms.fields import Choice, OrgRef, Rows, Text, questions
from engine.forms.form import Form, Move
from engine.play import stances
from engine.play.campaign import Campaign

KEYS = tuple(Aims.model_fields)
"""Those of a scenario's org that are no part of its sheet."""
_STANCES = [Choice(each, each) for each in ("friend", "neutral", "enemy")]
_CAUSES_SHOWN = 2


class SetAims(Move):
    label = "Aims and notes"
    hint = "What a rival wants, its friends and enemies, and your notes. No player sees them."
    gm_only = True
    action: Literal["aims"] = "aims"
    org: OrgRef
    friends: Annotated[
        tuple[OrgRef, ...], Field(description="It never attacks them, and keeps their secrets.")
    ] = ()
    enemies: Annotated[
        tuple[OrgRef, ...], Field(description="It looks to harm them, and exposes their secrets.")
    ] = ()
    notes: Annotated[Text, Field(description="For you alone. The autopilot ignores them.")] = ""
    agenda: Annotated[Rows[Aim], Field(description="What it wants on autopilot, in order.")] = ()

    @model_validator(mode="after")
    def _one_stance_each(self) -> Self:
        if set(self.friends) & set(self.enemies):
            raise ValueError("An org cannot be both a friend and an enemy. Keep it in one list")
        return self


def form(campaign: Campaign) -> Form:
    return Form(SetAims, first="org", then=lambda org: _form_of(campaign, org))


def apply(campaign: Campaign, act: SetAims) -> Campaign:
    """Where the GM changes a stance, the org forgets what had moved it."""
    org, was = act.org, campaign.aims_of(act.org)
    _check_agenda(campaign, org, act.agenda)
    wanted: dict[OrgId, Stance] = dict.fromkeys(now := _stances(campaign, org), "neutral")
    wanted.update(dict.fromkeys(act.friends, "friend"))
    wanted.update(dict.fromkeys(act.enemies, "enemy"))
    changed = {rival: each for rival, each in wanted.items() if each != now.get(rival)}
    aims = Aims(notes=act.notes, stances=was.stances | changed, agenda=act.agenda)
    if aims == was and not changed:
        raise Refusal("That would change nothing. Change something first, or discard it.")
    kept = tuple(each for each in campaign.memories.get(org, ()) if each.actor not in changed)
    memories = {seat: each for seat, each in (campaign.memories | {org: kept}).items() if each}
    return campaign.with_aims(org, aims).but(memories=memories)


def read(campaign: Campaign, org: OrgId, written: Values) -> Aims:
    """From the `KEYS` of a scenario's org."""
    answers = {key: written[key] for key in ("notes", "agenda") if key in written}
    _check_kinds(campaign, org, answers.get("agenda"))
    act = _form_of(campaign, org).fill(answers | {"org": org})
    assert isinstance(act, SetAims)
    _check_agenda(campaign, org, act.agenda)
    set_by_gm = _read_stances(written.get("stances", {}), campaign.rivals(org))
    return Aims(notes=act.notes, stances=set_by_gm, agenda=act.agenda)


def record(campaign: Campaign, org: OrgId) -> Values:
    """For the GM alone: those of its `KEYS` that it has, with its stances as they are now."""
    aims, name = campaign.aims_of(org), campaign.world.name_of
    rating = campaign.world.house.name
    named = (aim.but(raises=rating(aim.raises), take=rating(aim.take)) for aim in aims.agenda)
    agenda = [aim.model_dump(exclude_defaults=True) for aim in named]
    written = {
        "notes": aims.notes,
        "stances": {name(rival): each for rival, each in _stances(campaign, org).items()},
        "agenda": [aim | {"from": name(aim["from"])} if "from" in aim else aim for aim in agenda],
    }
    return {key: value for key, value in written.items() if value}


def summary(campaign: Campaign, org: OrgId) -> list[str]:
    """For the GM alone: a line for each aim, and for each rival of which it has an opinion."""
    aims = campaign.aims_of(org)
    own = campaign.world.orgs[org]
    built = set(map(fold, own.built))
    unmet = [
        aim for aim in campaign.unmet_aims(org) if not (aim.build and fold(aim.build) in built)
    ]
    lines = [
        f"🎯 To {in_words(campaign, aim)}{'' if aim in unmet else ' (met)'}" for aim in aims.agenda
    ]
    for rival, attitude in stances.attitudes(campaign, org).items():
        if attitude.stance != "neutral" or attitude.causes:
            deeds = [stances.recalled(campaign, each) for each in attitude.causes[:_CAUSES_SHOWN]]
            who = f"{attitude.stance.capitalize()}: {bold(campaign.world.name_of(rival))}"
            lines.append(f"{who}, which {listed(deeds)}" if deeds else who)
    return lines


def in_words(campaign: Campaign, aim: Aim) -> str:
    """Such as "take Territory from Red Hand"."""
    if aim.build:
        return f"build {aim.build}"
    if aim.raises:
        goal = "" if aim.to is None else f" to {aim.to}"
        return f"raise {campaign.rating_name(aim.raises)}{goal}"
    rival = campaign.world.name_of(aim.rival) if aim.rival else "its rivals"
    return f"take {campaign.rating_name(aim.take)} from {rival}"


def pursuits_of(campaign: Campaign, org: OrgId) -> Pursuits:
    """The ruleset's, and the tracks that the org knows itself or its rivals to have."""
    own, tracks = campaign.ruleset.pursuits, campaign.world.house.known_to(org).tracks
    raises = (key for key, each in tracks.items() if each.holder_for(org) is not None)
    takes = (key for key, each in tracks.items() if each.owner not in (WORLD, org))
    return replace(own, raises=(*own.raises, *raises), takes=(*own.takes, *takes))


def _stances(campaign: Campaign, org: OrgId) -> dict[OrgId, Stance]:
    attitudes = stances.attitudes(campaign, org).items()
    return {rival: each.stance for rival, each in attitudes if each.stance != "neutral"}


def _form_of(campaign: Campaign, org: OrgId) -> Form:
    """A question with no choices is not asked."""
    pursuits, rivals = pursuits_of(campaign, org), campaign.rivals(org)
    choices: dict[str, Sequence[Choice]] = {
        "friends": rivals,
        "enemies": rivals,
        "agenda.raise": [Choice(key, campaign.rating_name(key)) for key in pursuits.raises],
        "agenda.take": [Choice(key, campaign.rating_name(key)) for key in pursuits.takes],
        "agenda.from": rivals if pursuits.takes else (),
    }
    if not pursuits.builds:
        choices |= {"agenda.build": (), "agenda.points": ()}
    now = _stances(campaign, org).items()
    values = campaign.aims_of(org).model_dump(mode="json", exclude={"stances"}) | {
        "friends": [rival for rival, stance in now if stance == "friend"],
        "enemies": [rival for rival, stance in now if stance == "enemy"],
    }
    hidden = () if pursuits.kinds else ("agenda",)
    return Form(SetAims, choices, values, hidden, orgs=campaign.world.choices())


def _check_kinds(campaign: Campaign, org: OrgId, written: object) -> None:
    kinds, title = pursuits_of(campaign, org).kinds, campaign.ruleset.title
    advice = f"Use {listed(kinds, 'or')}" if kinds else "Remove it"
    for place, aim in enumerate(written if isinstance(written, list) else ()):
        for kind in ("build", "raise", "take"):
            if isinstance(aim, dict) and kind in aim and kind not in kinds:
                problem = f"is not an aim that the autopilot can pursue in {title}. {advice}"
                raise BadAnswer(("agenda", place, kind), problem, ())


def _check_agenda(campaign: Campaign, org: OrgId, agenda: Sequence[Aim]) -> None:
    pursuits = pursuits_of(campaign, org)
    highest = {each.key: each.high for each in questions(campaign.ruleset.org)}
    highest |= {key: each.max for key, each in campaign.world.house.tracks.items()}
    rivals = [each.value for each in campaign.rivals(org)]
    for place, aim in enumerate(agenda):
        limits = ("points", aim.points, pursuits.points), ("to", aim.to, highest.get(aim.raises))
        for key, amount, most in limits:
            if amount and most and amount > most:
                problem = f"must be at most {most}"
                raise BadAnswer(("agenda", place, key), problem, questions(SetAims))
        # A form checks these under their scenario keys, but a model also takes its fields' names.
        if aim.raises not in ("", *pursuits.raises) or aim.rival not in ("", *rivals):
            raise BadAnswer(("agenda", place), "has an unknown key. Use raise and from", ())


def _read_stances(written: object, rivals: Sequence[Choice]) -> dict[OrgId, Stance]:
    if not isinstance(written, dict):
        raise Refusal('stances must be a table, such as { "Red Hand" = "enemy" }.')
    found = {}
    for name, typed in written.items():
        if not (rival := choose(name, rivals)):
            raise Refusal(f"A rival in stances {not_a_choice(name, rivals)}.")
        if not (stance := choose(typed, _STANCES)):
            raise Refusal(f"stances › {excerpt(name)} {not_a_choice(typed, _STANCES)}.")
        if rival.value in found:
            raise Refusal(f"stances has {rival.label} twice. Keep one of them.")
        found[rival.value] = stance.value
    return found
