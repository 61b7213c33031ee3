"""A merger in words."""

from engine.api.text import aside, bold
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..qualities import rated

WORDING = Wording()


@WORDING.of
def _proposed(event: events.Proposed, say: Narrator) -> Words:
    return Words(
        [
            f"🤝 {say.org(event.actor)} proposes to merge with {say.org(event.target)}",
            f"As {event.name or say.name(event.actor)}{', grudgingly' if event.grudging else ''}",
            "Both sides' players would share one sheet, for good",
            "It keeps the higher of each quality, +1 where they tie above 0",
            "If grudging, its Sovereignty is the higher less 1",
            f"{say.name(event.target)}'s orders, and its open requests to the GM, would lapse",
        ]
    )


@WORDING.of
def _called_off(event: events.CalledOff, say: Narrator) -> Words:
    return Words([f"🤝 {say.org(event.actor)} calls off the merger with {say.org(event.target)}"])


@WORDING.of
def _merged(event: events.Merged, say: Narrator) -> Words:
    union = say.name(event.actor)
    news = [
        f"🤝 {bold(event.once_called or union)} and {say.org(event.target)} merge",
        f"They are now {union}",
    ]
    # Said every time, so that it betrays no proposal.
    others = aside(f"Any other merger proposed with {say.name(event.target)} is off")
    return Words([*news, others], news)


@WORDING.of
def _combined(event: events.Combined, say: Narrator) -> Words:
    headline = f"📋 {say.org(event.actor)}, merged{' grudgingly' if event.grudging else ''}"
    joiner = say.name(event.target)
    lapsed = [
        f"{joiner}'s orders no longer stand",
        f"Anything that {joiner} had asked the GM must be asked again",
        *(f"Both had {asset}, and the stronger is kept" for asset in event.doubled),
    ]
    return Words(
        [headline, *rated(event.qualities), *lapsed],
        [headline, *lapsed],
        causes={"": f"in the merger with {joiner}"},
    )
