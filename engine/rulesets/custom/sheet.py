"""An org's sheet, which has only its tracks, and how well it is doing by them."""

from engine.api.house_orders.options import score
from engine.api.ruleset import Fortune, Sheet

from .org import Known


def sheet(known: Known) -> Sheet:
    held = [(known.house.tracks[k], n) for k, n in known.tracks.get(known.own.id, {}).items()]
    good = [(track, value) for track, value in held if track.more_is == "good"]
    is_ruined = bool(good) and all(value == track.min for track, value in good)
    amount = round(sum(score(track, value) for track, value in held))
    return Sheet({}, {}, fortune=Fortune("Score", amount, "Ruined", is_ruined))
