"""A few tracks and an action that any campaign can take, to see that they are kept."""

from engine.api.facts import GM
from engine.play import acts, orders
from engine.play.filed import SOMEONE

TRACKS = [
    {"name": "Clout", "max": 20, "start": 9, "each_turn": 1, "tradeable": True},
    {"name": "Doom", "max": 99, "each_turn": "Clout", "seen_by": "gm"},
    {"name": "Comet", "max": 2, "each_turn": 1, "owner": "world", "when_full": "It falls."},
]
ACTION = {
    "name": "Undermine",
    "target": True,
    "covert": "may",
    "cost": {"Clout": 1},
    "roll": {"dice": 2, "add": ["Clout"]},
    "against": {"dice": 1},
    "outcomes": [
        {"at_least": 1, "own": {"Doom": 1}, "theirs": {"Clout": -2}, "learns": True},
        {"text": "They are seen.", "ask_gm": True},
    ],
}


def additions(campaign, dice):
    """Each of the GM's acts that adds one, as far as the ruleset takes them."""
    added = [("add_track", each) for each in TRACKS]
    for act, answers in added + [("add_action", ACTION)] * campaign.ruleset.has_house_actions:
        change = acts.act(campaign, GM, act, answers, dice, gm=True)
        campaign = change.campaign
        yield change


def with_order(campaign, *, covert, by=SOMEONE):
    """The first org files the action against the second, if the campaign has it."""
    if not campaign.ruleset.has_house_actions:
        return campaign
    org, target, *_ = campaign.world.orgs
    answers = {"which": ACTION["name"], "target": target, "covert": covert}
    slot = orders.slots(campaign, org)[0].key
    return orders.file(campaign.with_orders(org, {}), org, slot, "house", answers, by=by, gm=False)
