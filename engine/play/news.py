"""The GM's news: told now, or kept as the preface of the next report."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from engine.api.facts import GM, PUBLIC, Fact, public, told
from engine.api.world import World
from engine.forms.fields import Choice, OrgRef, Text
from engine.forms.form import Form, Move
from engine.play.events import News, PrefaceKept

_EVERYONE = Choice(PUBLIC, "Everyone")
_NOBODY = Choice(GM, "Nobody: only my record")


class SendNews(Move):
    label = "Send news"
    hint = "News or a rumour in your own words, now or at the top of the next report."
    gm_only = True
    action: Literal["news"] = "news"
    text: Annotated[
        Text,
        Field(title="News", min_length=1, description="Emphasis, lists and links are kept."),
    ]
    to: Annotated[
        tuple[str, ...],
        Field(title="Who is told", min_length=1, description="No org learns who else is told."),
    ] = (PUBLIC,)
    about: Annotated[OrgRef, Field(description="The org that it is about, if any.")] = ""
    preface: Annotated[
        bool, Field(title="Preface", description="Keep it for the top of the next report.")
    ] = False
    rumour: Annotated[bool, Field(description="Mark it as hearsay.")] = False

    @model_validator(mode="after")
    def _one_audience(self) -> Self:
        for alone in (_EVERYONE, _NOBODY):
            if alone.value in self.to and len(set(self.to)) > 1:
                raise ValueError(f"Who is told has “{alone.label}” and more. Keep one or the other")
        return self


class Telling(NamedTuple):
    now: list[Fact]
    with_next_report: list[Fact]


def form(world: World[Any, Any]) -> Form:
    return Form(SendNews, {"to": [_EVERYONE, *world.choices(), _NOBODY]})


def tell(act: SendNews) -> Telling:
    news = News(
        action=act.action, target=act.about, text=act.text, rumour=act.rumour, preface=act.preface
    )
    if PUBLIC in act.to:
        facts = [public(news)]
    else:
        # Each org has a fact of its own, so that nothing in it names the others.
        orgs = tuple(seat for seat in dict.fromkeys(act.to) if seat != GM)
        facts = [*(told([org], news) for org in orgs), told([GM], news.but(readers=orgs))]
    if not act.preface:
        return Telling(facts, [])
    return Telling([told([GM], PrefaceKept.of(facts[-1].event))], facts)
