"""Well-formed requests of every kind, as someone who had read the source could forge them."""

from bot.model import requests
from engine.base.names import digest

KINDS = {
    kind.verb: kind
    for kind in vars(requests).values()
    if isinstance(kind, type) and issubclass(kind, requests.Request) and kind.verb
}
_WORDS = {"first": "20300101T2000", "option": "early", "way": "delete", "seat": "gm"}
_WORDS["template"] = digest("Attack")


def guess(kind, org):
    """With `org` in every field that takes any text, and 1 for each number that is required."""
    values = {
        key: _WORDS.get(key, org if field.annotation is str else 1)
        for key, field in kind.model_fields.items()
        if field.is_required() or key in ("org", "about", "slot")
    }
    return kind(**values)
