"""A chronicle as JSON."""

import json

from bot.terminal.chronicle import Chronicle
from bot.terminal.printing import disclosed
from engine.api.facts import GM, Fact, OrgId, Seat
from engine.base.model import Values
from engine.base.text import plain
from engine.play import aims, levels


def show(chronicle: Chronicle, seat: Seat) -> None:
    orgs = {chronicle.name_of(org): _org(chronicle, org, seat) for org in chronicle.end.world.orgs}
    log = [
        {"turn": turn, **_entry(chronicle, fact, seat)}
        for turn, facts in chronicle.seen_by(seat)
        for fact in facts
    ]
    tracks = levels.values(chronicle.end, "", seat)
    print(json.dumps({"orgs": orgs, "tracks": tracks, "log": log}, indent=2))


def _org(chronicle: Chronicle, org: OrgId, seat: Seat) -> Values:
    campaign = chronicle.end
    tracks = levels.values(campaign, org, seat)
    if org in chronicle.sheets_open_to(seat):
        sheet = campaign.ruleset.record(campaign.known(org)) | {"tracks": tracks}
        return sheet | aims.record(campaign, org) if seat == GM else sheet
    profile = chronicle.profile(org, seat)
    return {
        "name": profile.name,
        "description": profile.description,
        "ratings": dict(profile.ratings),
        "tracks": tracks,
        "lines": [plain(line) for line in disclosed(campaign, profile)],
    }


def _entry(chronicle: Chronicle, fact: Fact, seat: Seat) -> Values:
    words, named = chronicle.end.words(fact), chronicle.end.world.house.name
    entry: Values = {
        "section": plain(fact.section),
        "actor": fact.actor and chronicle.name_of(fact.actor),
        "lines": [plain(line) for line in words.lines],
        "details": [plain(line) for line in words.details],
        "dice": fact.dice,
        "public": fact.public,
        "event": fact.event.kind,
        "action": named(fact.event.action) or None,
        "about": [chronicle.name_of(org) for org in fact.about],
        "changes": [
            {
                "org": chronicle.name_of(each.org) if each.org else None,
                "rating": named(each.rating),
                "by": each.by,
            }
            for each in fact.changes
        ],
    }
    # Who else was told is itself a secret.
    if seat == GM:
        entry["audience"] = [chronicle.name_of(each) for each in fact.audience]
    return entry
