"""Everything that a button, a menu, a modal or a command can ask for.

A request's verb and the order of its fields are in the custom ids of buttons already sent. So
neither may change, and a new field goes last, with an empty default.
"""

from enum import Flag, auto
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt

from engine.api.facts import OrgId, Seat
from engine.base.model import Model

Count = NonNegativeInt
Yes = Annotated[bool, BeforeValidator(lambda word: word not in ("0", False))]
"""Buttons have said yes with 1, "yes", "sure" and "reroll"."""
Way = Literal["archive", "reveal", "delete"]
PROMPT, LETTER = "?", "@"
ANONYMOUS = "anonymous"
"""Stands for all anonymous writers together, where a rival's id would."""


class Seats(Flag):
    GM = auto()
    ORG = auto()
    PUBLIC = auto()
    ACTORS = GM | ORG
    ANY = GM | ORG | PUBLIC


class Request(Model):
    verb: ClassVar[str] = ""
    seats: ClassVar[Seats] = Seats.GM
    """The kinds of seat that may make it."""
    archives: ClassVar[bool] = False
    """Whether it still works once the campaign has ended."""

    def __init_subclass__(
        cls, verb: str = "", seats: Seats | None = None, archives: bool = False, **config: Any
    ) -> None:
        super().__init_subclass__(**config)
        cls.verb, cls.seats, cls.archives = verb, seats or cls.seats, archives


# Reading


class Home(Request, verb="home", seats=Seats.ACTORS, archives=True):
    """An org's panel, or the GM screen."""

    slot: str = ""
    page: Count = 0


class Sheet(Request, verb="sheet", seats=Seats.ANY, archives=True):
    org: OrgId
    page: Count = 0


class History(Request, verb="history", seats=Seats.ANY, archives=True):
    turn: Count = 0
    about: OrgId = ""
    page: Count = 0
    view: Literal["", "rolls", "books"] = ""
    """By default, the turn's news."""
    since: Count = 0
    """For the books: the first turn of a span that ends with `turn`."""


class EveryRoll(Request, verb="rolls", seats=Seats.PUBLIC, archives=True):
    """A turn in full, as the seat of whoever presses it knows it."""

    turn: Count


class Standings(Request, verb="standings", seats=Seats.ANY, archives=True):
    page: Count = 0


class StandingsChart(Request, verb="trends", archives=True): ...


class Prompts(Request, verb="prompts", seats=Seats.ACTORS, archives=True):
    page: Count = 0


class Help(Request, verb="help", seats=Seats.ANY, archives=True):
    topic: str = ""
    page: Count = 0


class Chart(Request, verb="chart", seats=Seats.ANY, archives=True):
    org: OrgId


class Forecast(Request, verb="forecast", archives=True):
    turns: Count = 0


class Compare(Request, verb="compare", archives=True):
    turns: Count = 0
    rule: str = ""
    """A digest of a house rule's key."""


# Forms and drafts


class FormRef(Request, seats=Seats.ACTORS):
    """Where a person is in a form. It travels in a custom id, so it survives a restart."""

    slot: str = ""
    """An order's slot, `PROMPT` and a prompt's id, `LETTER` and an `addressee`, or nothing."""
    form: str = ""
    """A digest of the form's key, or the number of a prompt's answer.

    A draft that was set aside has a number after its digest.
    """
    picks: str = ""
    """Digests of the form's first choices."""
    stamp: str = ""
    """What the person was looking at, to notice when it has moved on."""
    mark: str = ""
    """For an order, a digest of the one it should replace. For an act, a single-use key."""
    at: str = ""
    """The part of the form."""

    @property
    def is_order(self) -> bool:
        return bool(self.slot) and not self.slot.startswith((PROMPT, LETTER))

    @property
    def is_letter(self) -> bool:
        return self.slot.startswith(LETTER)

    @property
    def addressee(self) -> str:
        """The org that a letter starts out addressed to, or the token of the one it answers."""
        return self.slot[1:] if self.is_letter else ""

    @property
    def prompt(self) -> str:
        return self.slot[1:] if self.slot.startswith(PROMPT) else ""

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.slot, self.form, self.picks

    def to(self, kind: type["FormRef"], *, mark: str | None = None, at: str = "") -> "FormRef":
        """Another request about the same form."""
        mark = self.mark if mark is None else mark
        return kind(
            slot=self.slot, form=self.form, picks=self.picks, stamp=self.stamp, mark=mark, at=at
        )


class Open(FormRef, verb="open"):
    """A form that asks nothing is submitted at once."""


class Submit(FormRef, verb="send"):
    """From a modal."""


class Confirm(FormRef, verb="file"):
    """From a screen that has shown the answers, and what they would replace."""


class ShowDraft(FormRef, verb="draft"): ...


class EditPart(FormRef, verb="ask"): ...


class KeepPart(FormRef, verb="keep"): ...


class MoveRowUp(FormRef, verb="up"): ...


class MoveRowDown(FormRef, verb="down"): ...


class RemoveRow(FormRef, verb="drop"): ...


class DiscardDraft(FormRef, verb="scrap"): ...


# Filed orders


class ShowOrder(Request, verb="order", seats=Seats.ORG, archives=True):
    slot: str
    moment: str


class Withdraw(Request, verb="withdraw", seats=Seats.ORG):
    slot: str
    moment: str
    fingerprint: str
    sure: Yes = False


class MoveEarlier(Request, verb="earlier", seats=Seats.ORG):
    slot: str
    moment: str
    fingerprint: str


class Swap(Request, verb="swap"):
    """Replaces a rival's order with another that its autopilot weighed."""

    org: OrgId
    slot: str
    moment: str
    fingerprint: str
    order: str
    """The fingerprint of the new order."""


class Absence(Request, verb="cover", seats=Seats.ORG):
    choice: Literal["", "standing", "autopilot", "defaults"] = ""
    moment: str = ""
    seal: str = ""
    """A digest of the standing orders that the person has agreed to lose."""
    page: Count = 0


# Letters


class Letters(Request, verb="letters", seats=Seats.ACTORS, archives=True):
    rival: str = ""
    skip: Annotated[int, Field(ge=0, lt=2**31)] = 0
    """How many of the seat's newest letters to pass over."""


class Mute(Request, verb="mute", seats=Seats.ORG):
    rival: str
    on: Yes = False


# Turns


class AskResolve(Request, verb="ready"):
    page: Count = 0


class Resolve(Request, verb="resolve"):
    revision: Count


class Preview(Request, verb="preview"):
    seat: Seat = ""
    page: Count = 0


class SendReports(Request, verb="release"):
    revision: Count
    """That of the resolve whose reports are held."""


class Rulings(Request, verb="rulings"): ...


class Redeliver(Request, verb="retry", archives=True): ...


class AskUndo(Request, verb="undo"):
    since: Count = 0
    page: Count = 0


class Undo(Request, verb="undone"):
    revision: Count
    since: Count
    reroll: Yes = False


class AskReroll(Request, verb="reroll"): ...


class Reroll(Request, verb="rerolled"):
    revision: Count


# Deadlines


class Deadlines(Request, verb="clock"): ...


class ScheduleWords(Request):
    """A schedule as it was typed."""

    zone: str = ""
    day: str = ""
    at: str = ""
    repeat: str = ""


class AskSchedule(ScheduleWords, verb="when"): ...


class ReadSchedule(ScheduleWords, verb="wish"): ...


class SetSchedule(Request, verb="schedule"):
    first: Annotated[str, Field(pattern=r"^\d{8}T\d{4}$")]
    zone: str
    days: Count = 0


class Pause(Request, verb="pause"): ...


class Resume(Request, verb="resume"): ...


class Extend(Request, verb="extend"):
    hours: Count
    due: Count


class Unschedule(Request, verb="unschedule"): ...


class SetTiming(Request, verb="timing"):
    option: Literal["resolves", "early", "reminds", "holds"]
    on: Yes = False


class Remind(Request, verb="remind"): ...


# Seats


class AskWhoPlays(Request, verb="seating"): ...


class SeatPlayer(Request, verb="seat"):
    """With no org, the modal names it and the players."""

    org: OrgId = ""
    user: Count = 0
    replacing: Count = 0
    sure: Yes = False


class Unseat(Request, verb="unseat"):
    org: OrgId
    user: Count


class CoGM(Request, verb="cogm"):
    user: Count
    remove: Yes = False


class ObjectToHandover(Request, verb="object", archives=True): ...


class SetHome(Request, verb="house"):
    org: OrgId
    channel: Count = 0
    sure: Yes = False


# The campaign


class Settings(Request, verb="settings", archives=True): ...


class ChooseRules(Request, verb="choose"): ...


class ShowRules(Request, verb="rules", archives=True):
    page: Count = 0


class StartAction(Request, verb="template"):
    template: str
    """A digest of a ready-made action's name."""


class EditSettings(Request, verb="set"): ...


class EditDealings(Request, verb="allow"): ...


class SetLive(Request, verb="live"):
    live: Yes = False


class Pings(Request, verb="pings"): ...


class SetPing(Request, verb="ping"):
    role: Count = 0


class AskMove(Request, verb="move"): ...


class Move(Request, verb="moved"): ...


class Export(Request, verb="export", archives=True):
    page: Count = 0
    revision: Count = 0
    """That of the parts already given, which the others must share."""
    letter: Count = 0
    """The number of their last letter, likewise."""


class Chronicle(Request, verb="chronicle", archives=True):
    seat: Literal["public", "gm"]
    page: Count = 0


class Ratings(Request, verb="ratings", archives=True):
    page: Count = 0


class SetUp(Request, verb="set-up-file", archives=True):
    secrets: bool = False


class AskEnd(Request, verb="end", archives=True):
    way: Way | None = None


class End(Request, verb="ended", archives=True):
    way: Way


class Epilogue(Request, verb="epilogue", seats=Seats.ANY, archives=True):
    turn: Count | Literal["file"] = 0
    page: Count = 0


# Privacy


class Privacy(Request, verb="privacy", seats=Seats.ANY):
    page: Count = 0


class Leave(Request, verb="leave", seats=Seats.ANY, archives=True):
    sure: Yes = False
    page: Count = 0


class Forget(Request, verb="forget", seats=Seats.ANY):
    sure: Yes = False
    page: Count = 0
