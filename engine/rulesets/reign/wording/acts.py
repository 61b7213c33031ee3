"""Standing choices, requests to the GM and the GM's rulings in words."""

from engine.api.text import quoted
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..phrases import deed_in_words, standing_in_words
from ..qualities import tally

WORDING = Wording()


@WORDING.of
def _defences_chosen(event: events.DefencesChosen, say: Narrator) -> Words:
    return Words([f"🛡️ {say.org(event.actor)}'s standing choices", standing_in_words(event.defends)])


@WORDING.of
def _asked_for_level(event: events.AskedForLevel, say: Narrator) -> Words:
    request = f"to raise {event.quality.title()} to {event.level}, for {event.cost:,} XP"
    return Words([f"🙋 {say.org(event.actor)} asks {request}"])


@WORDING.of
def _asked_for_asset(event: events.AskedForAsset, say: Narrator) -> Words:
    asset = event.asset
    request = f"to buy {quoted(asset.name)}, for {event.cost:,} XP"
    terms = f"{asset.bonus}: {asset.circumstance}"
    return Words([f"🙋 {say.org(event.actor)} asks {request}", terms])


@WORDING.of
def _asked_for_spoils(event: events.AskedForSpoils, say: Narrator) -> Words:
    return Words([f"🙋 {say.org(event.actor)} asks for {tally(event.gains)} as spoils"])


@WORDING.of
def _declined(event: events.Declined, say: Narrator) -> Words:
    return Words([f"🚫 The GM declines {say.org(event.target)}'s request: {event.request}"])


@WORDING.of
def _level_bought(event: events.LevelBought, say: Narrator) -> Words:
    return _bought(say.org(event.actor), f"{event.quality.title()} {event.level}", event.cost)


@WORDING.of
def _asset_bought(event: events.AssetBought, say: Narrator) -> Words:
    return _bought(say.org(event.actor), quoted(event.name), event.cost)


def _bought(who: str, what: str, cost: int) -> Words:
    return Words(
        [f"⭐ {who} gains {what}", f"Its characters spend {cost:,} XP"],
        [f"⭐ {who} gains {what}, for {cost:,} XP"],
        f"buys {what}",
        causes={"": "bought with XP"},
    )


@WORDING.of
def _graded(event: events.Graded, say: Narrator) -> Words:
    return Words([f"⭐ {say.org(event.target)}: {event.deed.grade}", deed_in_words(event.deed)])


@WORDING.of
def _granted(event: events.Granted, say: Narrator) -> Words:
    gain = tally({event.quality: event.points})
    return Words([f"⭐ {say.org(event.target)} gets {gain} this month"])
