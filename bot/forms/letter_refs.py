"""The requests that open a letter's form, and the forms that they name."""

from bot.model.requests import LETTER, FormRef, Open
from engine.api.facts import OrgId, Seat
from engine.forms.form import Form
from engine.play.campaign import Campaign
from engine.play.dealings import letters
from engine.play.dealings.letters import Letter

_WRITE, _SIGNED, _REPLY = "write", "signed", "reply"


def write_ref(campaign: Campaign, to: OrgId = "") -> Open:
    """A form that has offered anonymity goes on offering it, even if the GM then turns that off.

    Its letter is then refused. If the box were dropped, it would go out signed.
    """
    return Open(slot=LETTER + to, form=_WRITE if campaign.allowed.anonymous_letters else _SIGNED)


def reply_ref(campaign: Campaign, letter: Letter) -> Open:
    if letter.hidden:
        return Open(slot=LETTER + letter.token, form=_REPLY)
    return write_ref(campaign, letter.writer)


def token_in(ref: FormRef) -> str:
    """That of the letter which is being answered, if it has a hidden side."""
    return ref.addressee if ref.form == _REPLY else ""


def letter_form(campaign: Campaign, seat: Seat, ref: FormRef) -> Form:
    if ref.form == _REPLY:
        return letters.reply_form(campaign, seat)
    return letters.form(campaign, seat, ref.addressee, signed=ref.form == _SIGNED)
