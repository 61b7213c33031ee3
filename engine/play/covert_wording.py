"""Covert actions in words, as each seat comes to know them."""

from dataclasses import replace

from engine.api import covert
from engine.api.dice import Roll, rolled
from engine.api.wording import Narrator, Wording, Words
from engine.base.text import bold, listed

WORDING = Wording()


@WORDING.of
def _covert(event: covert.Covert, say: Narrator) -> Words:
    deed = say.words(event.deed)
    (first, *lines), (lead, *brief) = deed.lines, deed.brief
    return replace(
        deed, lines=[f"{first} 🔒 covertly", *lines], brief=[f"🔒 Covertly: {lead}", *brief]
    )


@WORDING.of
def _searched(event: covert.Searched, say: Narrator) -> Words:
    names, whose = listed(map(say.name, event.finders)), say.org(event.actor)
    return Words(
        [f"🔎 Detected by {names}" if names else "🔎 Nobody detects it"],
        [f"🔎 {whose}'s covert {say.action(event.label)} is detected by {names or 'nobody'}"],
        details=[
            f"{say.name(rival)} 🎲 {_contest(search, event.hiding)}"
            for rival, search in event.searches.items()
        ],
    )


@WORDING.of
def _uncovered(event: covert.Uncovered, say: Narrator) -> Words:
    deed = say.words(event.deed)
    found = f"🕵️ {say.org(event.finder)} uncovers a secret"
    told = [deed.lines[0], "The rest is posted for everyone"] if event.posted else deed.lines
    first, *rest = deed.brief
    return Words(
        [found, f"🔎 {_contest(event.search, event.hiding)}", *told],
        [f"{found}: {first}", *rest],
    )


@WORDING.of
def _secret_out(event: covert.SecretOut, say: Narrator) -> Words:
    deed, headline = say.words(event.deed), f"📣 {bold('A secret is out')}"
    first, *rest = deed.brief
    return Words([headline, *deed.lines], [f"{headline}: {first}", *rest])


def _contest(search: Roll, hiding: int | None) -> str:
    return rolled(search) + ("" if hiding is None else f", and it needed {hiding + 1}")
