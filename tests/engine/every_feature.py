"""For the core's tests: a ruleset with steps, acts, prompts, links and fields of the GM's."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from engine.api.aims import Option
from engine.api.dice import Dice
from engine.api.facts import DISMISS, EXPOSE, GM, Answer, Event, Prompt, public, told
from engine.api.org import Org
from engine.api.ruleset import Note, Outcome, Phase, Preset, Ruleset, Sheet, Slot
from engine.api.rulings import rulings_on
from engine.api.wording import Wording, Words
from engine.api.world import World
from engine.base.model import Model, Refusal
from engine.forms.fields import Mark, OrgRef
from engine.forms.form import Form, Move, Pass
from engine.play import scenario

DICE = Dice("guilds")
BAKERS, MASONS, TANNERS = "org_1", "org_2", "org_3"
WATCHES = ("day", "night")


class Rules(Model):
    wage: Annotated[int, Field(ge=0, le=5)] = 1
    curfew: bool = False
    """Hands the night's order to the GM."""


class Guild(Org):
    coins: Annotated[int, Field(ge=0, le=99)] = 0
    hands: Annotated[int, Field(ge=0, le=2)] = 2
    """How many watches it works."""
    patron: OrgRef | None = None


class Town(World[Rules, Guild]):
    pass


class Work(Move):
    label, hint = "Work", "Earn the wage."
    action: Literal["work"] = "work"
    bonus: Annotated[int, Mark.GM] = 0


class Steal(Move):
    label, hint = "Steal", "Take a coin, for a bribe. The target finds out."
    action: Literal["steal"] = "steal"
    target: OrgRef
    bribe: Annotated[int, Field(ge=0)] = 0
    bonus: Annotated[int, Mark.GM] = 0


class Offer(Move):
    label, hint = "Offer", "Offer coins."
    action: Literal["offer"] = "offer"
    to: OrgRef
    coins: int
    tax: Annotated[int, Mark.GM] = 0


class Accept(Move):
    label, hint = "Accept", "Take what was offered."
    action: Literal["accept"] = "accept"
    giver: OrgRef
    coins: int


class Pray(Move):
    label, hint = "Pray", "Roll, and ask the GM what comes of it."
    action: Literal["pray"] = "pray"


class Said(Event, kind="said"):
    text: str
    faces: tuple[int, ...] = ()

    @property
    def dice(self):
        return (self.faces,) if self.faces else ()


WORDING = Wording()


@WORDING.of
def _said(event: Said, say):
    return Words([f"{say.name(event.actor)} {event.text}" if event.actor else event.text])


def _paid(town, org, coins):
    return town.with_org(town.orgs[org].but(coins=town.orgs[org].coins + coins))


def _slots(known, _orders):
    return [
        Slot(key, key.title(), "rests", due=n == known.step, gm_only=n > 0 and known.rules.curfew)
        for n, key in enumerate(WATCHES[: known.own.hands])
        if n >= known.step
    ]


def _review(known, slot, orders):
    bribe = getattr(orders[slot], "bribe", 0)
    if bribe > known.own.coins:
        raise Refusal(f"You have only {known.own.coins} coins.")
    return [Note(f"Leaves {known.own.coins - bribe} coins.")] if bribe else []


def _options(outlook, _slot, _orders):
    return [Option(Work() if outlook.known.own.coins < 10 else Pass(), 1, "it counts its coins")]


def _resolve(town, orders, _dice):
    facts = []
    for org, filed in orders.items():
        match filed.get(WATCHES[town.step]):
            case Work(bonus=bonus):
                town = _paid(town, org, town.rules.wage + bonus)
                facts.append(public(Said(actor=org, text="works")))
            case Steal(target=target):
                town = _paid(_paid(town, org, 1), target, -1)
                theft, answers = Said(actor=org, text="steals"), (EXPOSE.but(label="Tell"), DISMISS)
                prompt = Prompt(seat=target, answers=answers, lasts=1, secret=theft)
                facts.append(told([target], theft, prompt=prompt))
    return Outcome(town.next_turn() if town.step else town.next_step(), facts)


def _offer(town, seat, act, _dice):
    take = Answer(label="Take", action="accept", values={"giver": seat, "coins": act.coins})
    prompt = Prompt(seat=act.to, answers=(take, DISMISS), topic=f"gift of {seat}")
    return Outcome(town, [told([seat, act.to], Said(text="A gift"), prompt=prompt)])


def _accept(town, seat, act, _dice):
    if act.coins > town.orgs[act.giver].coins:
        raise Refusal("The gift has been spent.")
    return Outcome(_paid(_paid(town, act.giver, -act.coins), seat, act.coins))


def _pray(town, seat, _act, dice):
    prompt = Prompt(seat=GM, answers=rulings_on(seat), lasts=None)
    prayer = Said(text="A prayer", faces=dice.roll(8, 100))
    return Outcome(town, [told([GM], prayer, prompt=prompt)])


EVERY_FEATURE = Ruleset(
    name="guilds",
    title="Guilds",
    blurb="Guilds and coins.",
    sample=Path(__file__).with_suffix(".toml"),
    presets=[Preset("Rich", "Has plenty.", {"coins": 50})],
    rules=Rules,
    org=Guild,
    world=Town,
    orders=[Work, Steal, Pass],
    acts={Offer: _offer, Accept: _accept, Pray: _pray},
    wording=WORDING,
    phase=lambda town: Phase(f"Day {town.turn}", WATCHES[town.step]),
    sheet=lambda known: Sheet({"Coins": known.own.coins}, {}),
    slots=_slots,
    order_forms=lambda *_: [Form(Work), Form(Steal, first="target"), Form(Pass)],
    review=_review,
    options=_options,
    resolve=_resolve,
    act_forms=lambda _: [Form(Offer), Form(Pray)],
)


def founded():
    return scenario.found(scenario.sample(EVERY_FEATURE)).campaign


def coins(campaign):
    return [guild.coins for guild in campaign.world.orgs.values()]
