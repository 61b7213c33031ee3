"""Short ways to make a move in the campaign of `every_feature`."""

from engine.api.facts import GM, seen_by
from engine.base.text import plain
from engine.play import acts, orders
from tests.engine.every_feature import BAKERS, DICE


def file(campaign, action, *, org=BAKERS, slot="day", gm=False, **answers):
    return orders.file(campaign, org, slot, action, answers, by=1, gm=gm)


def act(campaign, seat, action, **answers):
    return acts.act(campaign, seat, action, answers, DICE, gm=seat == GM)


def rule(campaign, action, **answers):
    return act(campaign, GM, action, **answers)


def told(seat, change):
    words = map(change.campaign.words, seen_by(seat, change.facts))
    return plain("\n".join(line for each in words for line in each.lines))
