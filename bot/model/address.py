"""What a button asks for. It is only a request: rights are checked on every press."""

from dataclasses import dataclass

from engine.api.facts import Seat


@dataclass(frozen=True)
class Address:
    verb: str
    game: str = ""
    seat: Seat = ""
    args: tuple[str, ...] = ()

    @classmethod
    def parse(cls, custom_id: str) -> "Address":
        verb, game, seat, *args = [*custom_id.rstrip("~").split(":"), "", ""]
        return cls(verb, game, seat, tuple(args[:-2]))

    def __str__(self) -> str:
        return ":".join((self.verb, self.game, self.seat, *self.args))

    def to(self, verb: str, *args: object) -> "Address":
        """Another request of the same seat."""
        return Address(verb, self.game, self.seat, tuple(map(str, args)))

    def arg(self, index: int) -> str:
        return self.args[index] if index < len(self.args) else ""

    def number(self, index: int) -> int:
        return int(self.arg(index)) if self.arg(index).isdecimal() else 0
