"""Smugglers: crews run cargo in the open, and rob each other in secret."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import Field

from engine.api.aims import Option, Outlook, Pursuits
from engine.api.dice import Dice, Faces
from engine.api.facts import Event, Hostilities, OrgId, Weight, moved, private, public, told
from engine.api.forms import Form, Model, Move, Name, OrgRef, Pass, Text
from engine.api.org import Org
from engine.api.ruleset import Fortune, Orders, Outcome, Ruleset, Sheet
from engine.api.text import percent
from engine.api.wording import Narrator, Wording, Words
from engine.api.world import Known, World


class Rules(Model):
    haul: Annotated[int, Field(ge=1, le=9, description="The gold that a job brings in.")] = 2


class Crew(Org):
    booked = ("gold",)
    gold: Annotated[int, Field(ge=0)] = 5
    cunning: Annotated[int, Field(ge=1, le=5, description="A d6 at or under it succeeds.")] = 3
    den: Name = "A sea cave"

    def succeeds(self, face: int) -> bool:
        return face <= self.cunning


Coast = World[Rules, Crew]


class Run(Move):
    label, hint = "Run cargo", "Roll to land a haul. Everyone sees how it goes."
    action: Literal["run"] = "run"


class Rob(Move):
    label, hint = "Rob", "Roll to take a haul from a rival, who never learns by whom."
    is_attack = True
    action: Literal["rob"] = "rob"
    target: OrgRef
    plan: Annotated[Text, Field(description="For the GM to read.")] = ""


class Job(Event, kind="job"):
    face: int
    gold: int

    @property
    def dice(self) -> tuple[Faces, ...]:
        return ((self.face,),)

    @property
    def hostilities(self) -> Hostilities:
        return ((self.actor, self.target),) if self.target else ()


class Robbed(Event, kind="robbed", weight=Weight.HEADLINE):
    """All that the victim learns."""

    gold: int


def resolve(coast: Coast, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[Coast]:
    facts = []
    for org, filed in orders.items():
        crew, (face,) = coast.orgs[org], dice.roll(1, 6, coast.turn, org)
        haul = coast.rules.haul if crew.succeeds(face) else 0
        match filed.get("order"):
            case Run():
                coast = coast.gaining(org, {"gold": haul})
                run = Job(actor=org, action="run", face=face, gold=haul)
                facts.append(public(run, *moved(org, "landed", gold=haul)))
            case Rob(target=target) if mark := coast.orgs.get(target):  # it may have retired
                loot = min(haul, mark.gold)
                coast = coast.gaining(org, {"gold": loot}).gaining(target, {"gold": -loot})
                job = Job(actor=org, target=target, action="rob", face=face, gold=loot)
                loss = moved(target, "stolen", gold=-loot)
                facts.append(private(org, job, *moved(org, "stolen", gold=loot), *loss))
                if loot:
                    facts.append(told([target], Robbed(target=target, gold=loot), *loss))
    return Outcome(coast.next_turn(), facts)


WORDING = Wording()


@WORDING.of
def job(event: Job, say: Narrator) -> Words:
    deed = f"robs {say.org(event.target)}" if event.target else "runs cargo"
    line = f"{say.org(event.actor)} {deed}: 🎲 {event.face} → {event.gold} gold"
    return Words([line], phrase=f"{deed} for {event.gold} gold")


@WORDING.of
def robbed(event: Robbed, _say: Narrator) -> Words:
    return Words([f"Someone stole {event.gold} gold."])


def odds(known: Known[Rules, Crew], slot: str, orders: Orders) -> list[str]:
    chance = sum(known.own.succeeds(face) for face in range(1, 7)) / 6
    return [] if isinstance(orders[slot], Pass) else [f"{percent(chance)} to succeed"]


def options(outlook: Outlook[Known[Rules, Crew]], _slot: str, _orders: Orders) -> list[Option]:
    own, gold = outlook.known.own, {"gold": outlook.known.rules.haul}
    zeal = 1.5 if own.temperament == "aggressive" else 0.5
    jobs = (Option(Rob(target=mark), zeal, "it is bold", gold, gold) for mark in outlook.targets)
    return [Option(Run(), 1, "it needs the gold", raises=gold), *jobs]


def sheet(known: Known[Rules, Crew]) -> Sheet:
    own = known.own
    fortune = Fortune("Gold", own.gold, "Broke", fallen=own.gold == 0)
    return Sheet({"Gold": own.gold, "Cunning": own.cunning}, {"Den": [own.den]}, fortune=fortune)


RULESET = Ruleset(
    name="smugglers",
    title="Smugglers",
    blurb="Crews run cargo in the open, and rob each other in secret.",
    sample=files(__name__) / "sample.toml",
    rules=Rules,
    org=Crew,
    world=Coast,
    orders=[Run, Rob, Pass],
    order_forms=lambda *_: [Form(Run), Form(Rob), Form(Pass)],
    sheet=sheet,
    odds=odds,
    options=options,
    pursuits=Pursuits(raises=["gold"], takes=["gold"]),
    resolve=resolve,
    wording=WORDING,
)
