"""Random house systems, written as a GM would write them in a scenario."""

from random import Random

from engine.play import scenario

_ORGS = ("Amber", "Birch", "Cedar", "Damson")


def founded(ruleset, seed, *, secrets=None):
    """What players can know comes from `seed` alone, and the GM's hidden tracks from `secrets`."""
    random = Random(f"system {seed}")
    written = _start(ruleset, random)
    orgs = [org["name"] for org in written.org]
    built_in = list(ruleset.org.booked)
    tracks = _tracks(
        random, "Track", random.randint(2, 6), orgs, built_in, ("org", "org", "public")
    )
    count = random.randint(1, 4) if ruleset.has_house_actions else 0
    traits = list(ruleset.org.core_traits)
    actions = [_action(random, f"Deed {n}", tracks, built_in, traits) for n in range(count)]
    values = [_values(random, tracks, org) for org in orgs]
    # No cost or roll names it, so it is one org's secret.
    tracks.append({"name": "Scheme", "max": 6, "start": 3, "owner": random.choice(orgs)})
    actions = [_with_hidden_changes(random, each, tracks[-1:]) for each in actions]

    random = Random(f"secrets {seed if secrets is None else secrets}")
    sources = built_in + _names(each for each in tracks if each.get("owner") == "world")
    kind = random.choice(("Plot", "Omen", "Doom"))
    hidden = _tracks(random, kind, random.randint(0, 3), orgs, sources, ("gm",))
    for each in hidden:
        tracks.insert(random.randint(0, len(tracks)), each)
    return scenario.found(
        written.but(
            track=tracks,
            action=[_with_hidden_changes(random, each, hidden) for each in actions],
            org=[
                org | {"tracks": own | _values(random, hidden, org["name"])}
                for org, own in zip(written.org, values, strict=True)
            ],
        )
    ).campaign


def _start(ruleset, random):
    """The sample's sheets, with small traits so that the dice can be counted."""
    written = scenario.sample(ruleset).but(turn=(), track=(), action=())
    if not ruleset.has_house_actions:
        return written
    rules = {"reveals": random.choice(("finder", "finder", "public"))}
    orgs = [
        {"name": name, "temperament": random.choice(("cautious", "expansionist", "aggressive"))}
        for name in _ORGS[: random.randint(2, 4)]
    ]
    if ruleset.name == "custom":
        return written.but(rules=rules | {"orders": random.randint(1, 3)}, org=orgs)
    for org in orgs:
        org |= {key: random.randint(1, 12) for key in ruleset.org.booked}
        org["departments"] = [
            {"name": name}
            | {each.lower(): random.randint(0, 3) for each in ruleset.org.core_traits}
            for name in ("Office", "Guard")
        ]
    return written.but(
        rules=rules | {"sheets": random.choice(("hidden",) * 3 + ("open",))}, org=orgs
    )


def _tracks(random, kind, count, orgs, sources, audiences):
    tracks = []
    for number in range(count):
        low = random.choice((0, 0, 0, -3, 2))
        high = low + random.choice((1, 3, 6, 12))
        track = {
            "name": f"{kind} {number}",
            "min": low,
            "max": high,
            "start": random.randint(low, high),
            "seen_by": random.choice(audiences),
            "more_is": random.choice(("good", "good", "bad", "neither")),
            "when_full": random.choice(("", "It is full.")),
        }
        if number and (owner := random.choice(("", "", "", "world", random.choice(orgs)))):
            track["owner"] = owner
        elif track["seen_by"] != "gm":
            track["tradeable"] = random.random() < 0.5
        tracks.append(track)
    for track in tracks:
        feeding = sources + _names(tracks)
        if track.get("owner") == "world":
            feeding = _names(each for each in tracks if each.get("owner") == "world")
        track["each_turn"] = random.choice((0, 0, 1, -1, random.choice(feeding)))
    return tracks


def _values(random, tracks, org):
    own = (each for each in tracks if each.get("owner", org) == org)
    return {each["name"]: random.randint(each["min"], each["max"]) for each in own}


def _action(random, name, tracks, built_in, traits):
    ours, theirs = built_in + _names(tracks), built_in + _names(_of_orgs(tracks))
    is_aimed = random.random() < 0.7
    action = {"name": name, "target": is_aimed, "repeats": random.random() < 0.4}
    action["cost"] = {key: random.randint(0, 2) for key in _some(random, ours, 0, 0, 1, 2)}
    if random.random() < 0.85:
        roll = action["roll"] = _pool(random, ours + traits)
        if roll["dice"] or roll["pool"]:
            action["covert"] = random.choice(("never", "may", "may", "always"))
        if is_aimed and random.random() < 0.6:
            action["against"] = _pool(random, ours + traits)
    action["outcomes"] = [
        {
            "at_least": mark,
            "own": _changes(random, ours),
            "theirs": _changes(random, theirs) if is_aimed else {},
            "text": random.choice(("", "", "So it goes.")),
            "learns": is_aimed and random.random() < 0.2,
            "ask_gm": random.random() < 0.15,
            "per": random.choice((None, None, None, 1, 2)),
        }
        for mark in _some(random, [None, None, *range(-2, 8)], 0, 1, 2, 3, 3, 4)
    ]
    return action


def _pool(random, names):
    sides = random.choice((1, 2, 3, 4, 6, 6, 10, 100))
    pool = {
        "dice": random.choice((0, 1, 1, 2)),
        "sides": sides,
        "pool": _some(random, names, 0, 0, 1, 2),
        "add": _some(random, names, 0, 0, 1, 2),
        "bonus": random.choice((0, 0, -2, 1)),
        "read": random.choice(("sum", "highest", "successes")),
    }
    return pool | ({"success_on": random.randint(1, sides)} if pool["read"] == "successes" else {})


def _with_hidden_changes(random, action, hidden):
    """It gains outcomes that differ from the one below them only in these tracks."""
    outcomes = {each["at_least"]: each for each in action["outcomes"]}
    for mark in _some(random, [None, *range(-3, 9)], 0, 1, 2) if hidden else ():
        below = (n for n in outcomes if None not in (n, mark) and n <= mark)
        same = outcomes.get(max(below, default=None), {"per": random.choice((None, 2))})
        outcomes[mark] = same | {"at_least": mark}
    ours, theirs = _names(hidden), _names(_of_orgs(hidden)) if action["target"] else []
    changed = [
        each
        | {"own": each.get("own", {}) | _changes(random, ours)}
        | {"theirs": each.get("theirs", {}) | _changes(random, theirs)}
        for each in outcomes.values()
    ]
    return action | {"outcomes": random.sample(changed, len(changed))}


def _changes(random, names):
    return {
        key: random.choice((-9, -2, -1, -1, 1, 1, 2, 9)) for key in _some(random, names, 0, 1, 2)
    }


def _some(random, among, *counts):
    return list(dict.fromkeys(random.sample(among, min(random.choice(counts), len(among)))))


def _of_orgs(tracks):
    return (each for each in tracks if each.get("owner") != "world")


def _names(tracks):
    return [each["name"] for each in tracks]
