"""The chronicle as Markdown: the story turn by turn, then every roll and the letters."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from bot.export.parts import Parts, in_parts
from bot.model.game import Chapter
from bot.widgets.markdown import markdown
from bot.widgets.voice import is_voiced, quote
from engine.api.facts import GM, Seat
from engine.play import reports
from engine.play.campaign import Campaign
from engine.play.dealings.letters import Letter
from engine.play.dealings.letters_known import known_to

# What a Markdown viewer acts on and Discord does not: entities, maths, headings and lists.
_BEYOND_DISCORD = re.compile(r"[&$]|^=|#$|(?<=\d)[.)](?= )(?<!\\\.)")


def chronicle(
    campaign: Campaign, chapters: Iterable[Chapter], seat: Seat, letters: Sequence[Letter] = ()
) -> Parts:
    reader = "the GM" if seat == GM else "everyone"
    head = f"# {_escaped(campaign.name)}\n\n{campaign.ruleset.title}, as known to {reader}.\n"
    return in_parts(
        head, chain(_turns(campaign, chapters, seat), _letters(campaign, letters, seat))
    )


def _turns(campaign: Campaign, chapters: Iterable[Chapter], seat: Seat) -> Iterator[list[bytes]]:
    """Years of rolls can be hundreds of megabytes, so they wait compressed."""
    rolls = list[bytes]()
    for chapter in chapters:
        title = _escaped(chapter.title)
        yield [each.encode() for each in (f"\n## {title}\n", *_story(campaign, chapter, seat))]
        lines = "\0".join([f"\n### {title}\n", *_in_full(campaign, chapter)])
        rolls.append(zlib.compress(lines.encode(), zlib.Z_BEST_SPEED))
    if rolls:
        yield [b"\n## Appendix: every roll\n"]
    yield from (zlib.decompress(each).split(b"\0") for each in rolls)


def _letters(campaign: Campaign, letters: Sequence[Letter], seat: Seat) -> Iterator[list[bytes]]:
    if letters:
        yield [b"\n## Appendix: letters\n"]
    for turn, written in groupby(letters, lambda letter: letter.turn):
        facts = [fact for letter in written if (fact := known_to(campaign, seat, letter))]
        title = campaign.turn_name(turn)
        lines = _in_full(campaign, Chapter(turn, title, facts))
        yield [each.encode() for each in (f"\n### {_escaped(title)}\n", *lines)]


def _story(campaign: Campaign, chapter: Chapter, seat: Seat) -> Iterator[str]:
    for part in reports.story(campaign, seat, chapter.facts):
        if part.heading:
            lock = "🔒 " if part.heading == reports.IN_SECRET else ""
            yield f"\n### {lock}{_escaped(part.heading)}\n"
        for item in part.items:
            yield from _paragraph(item.lines)


def _in_full(campaign: Campaign, chapter: Chapter) -> Iterator[str]:
    section = ""
    for fact in chapter.facts:
        if fact.section not in ("", section):
            yield f"\n#### {_escaped(fact.section)}\n"
        section, words = fact.section, campaign.words(fact)
        yield from _paragraph([*words.lines, *words.details], "" if fact.public else "🔒 ")


def _paragraph(lines: Sequence[str], mark: str = "") -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        opening = "" if number > 1 else f"\n{mark}"
        shown = quote(line, _escaped_part) if is_voiced(line) else _escaped(line)
        yield opening + shown + ("\n" if number == len(lines) else "  \n")


def _escaped(text: str) -> str:
    return _escaped_part(text.strip())


def _escaped_part(text: str) -> str:
    return _BEYOND_DISCORD.sub(r"\\\g<0>", markdown(text))
