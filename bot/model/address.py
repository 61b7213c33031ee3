"""A request from one seat of one game, and the custom id that carries it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from pydantic import ValidationError

from bot.model.requests import Home, Request
from engine.api.facts import Seat
from engine.base.model import Refusal

_HOME = Home()


@dataclass(frozen=True)
class Address:
    """Anyone may hold one, so rights are checked at every press."""

    game: str = ""
    seat: Seat = ""
    request: Request = _HOME

    def __str__(self) -> str:
        """As `verb:game:seat`, then the request's fields. One that has its default is empty."""
        defaults = _defaults(type(self.request))
        values = ("" if each == defaults[key] else each for key, each in vars(self.request).items())
        fields = "".join(f":{1 if each is True else each}" for each in values).rstrip(":")
        return f"{self.request.verb}:{self.game}:{self.seat}{fields}"

    @classmethod
    def parse(cls, custom_id: str, kinds: Mapping[str, type[Request]]) -> "Address":
        # A "~" at the end only tells apart two controls of one message.
        verb, game, seat, *words = [*custom_id.rstrip("~").split(":"), "", ""]
        try:
            given = zip(kinds[verb].model_fields, words, strict=False)
            request = kinds[verb].model_validate({key: word for key, word in given if word})
        except (KeyError, ValidationError):
            raise Refusal(
                "That button no longer does anything. Use /declare or /gm status."
            ) from None
        return cls(game, seat, request)

    def to(self, request: Request) -> "Address":
        """Another request of the same seat."""
        return Address(self.game, self.seat, request)

    def at_page(self, page: int) -> "Address":
        return self.to(type(self.request).model_validate(vars(self.request) | {"page": page}))


@cache
def _defaults(kind: type[Request]) -> dict[str, object]:
    return {key: field.default for key, field in kind.model_fields.items()}
