"""Help: how to play, and this campaign's own actions and house rules."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import bottom_row
from bot.widgets.controls import Option, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Screen, paragraph, title
from engine.api.facts import GM, Seat
from engine.base.names import digest
from engine.base.text import bold
from engine.forms.fields import questions
from engine.forms.form import worded
from engine.play.house import explaining
from engine.play.house.moves import HouseAct
from engine.play.rulings import SHARED_ACTS
from engine.rulesets import RULESETS

Topic = Sequence[Sequence[str]]
"""Paragraphs."""

_PLAYING: Topic = [
    [
        "Each turn, you give your org's orders in private.",
        "The GM resolves the turn, and the bot rolls and reports.",
    ],
    [
        bold("/declare"),
        "Your panel. Press an action to file it.",
        "An order counts once it is filed. You can change it until the turn resolves.",
        "Its Dealings menu has letters and deals.",
    ],
    [bold("/sheet"), "Your sheet, or what you know of a rival."],
    [bold("/standings"), "Every org in one list, as far as you know them."],
    [bold("/history"), "All that you have been told, missed DMs included."],
    [bold("/privacy"), "What the bot stores, and how to leave or be forgotten."],
    ["These work in this bot's DMs and in the server, where only you see the answers."],
]
_DEALINGS: Topic = [
    ["These are on your panel, unless the GM has turned them off. They cost no order."],
    ["The GM can read all of them."],
    [
        bold("Letters"),
        "Write to other orgs. An anonymous letter arrives with the next reports.",
        "Under Correspondence, you can read past letters and mute a sender.",
    ],
    [
        bold("Offers"),
        "Offer a pact or, where the rules have goods, a gift or a trade.",
        "The other org can accept, decline or counter it, until the next turn ends.",
        "Everyone is told of a deal that is made, unless it is secret.",
    ],
    [
        bold("Pacts"),
        "A pact is a promise of peace, and does not stop an attack.",
        "An open attack breaks it. So does a covert one, once the victim learns who made it.",
    ],
    [bold("Secrets"), "Share one that you found with one org. The bot confirms that it is true."],
]
GLOSSARY = "What the words mean"
_TERMS = {
    "Org": "An organization: a guild, company or realm that players or the autopilot run.",
    "Order": "Something that your org will do when the turn resolves. Until then it is private.",
    "Act": "Something that your org does at once, from Dealings or Other things to do.",
    "Letter": "Words from one org to others, signed or anonymous. The GM can read every one.",
    "Offer": "A gift, a trade or a pact that waits for the other org to accept it.",
    "Pact": "A promise of peace for some turns. It does not stop an attack.",
    "Resolve": "To play the turn: the bot rolls, keeps the books and reports.",
    "Draft": "A form that you have not finished. It does not count until you file it.",
    "Standing order": "An order that is filed for you whenever you leave its place empty.",
    "Track": "A number that the GM has added: a rating, a goal or a clock. It stays in its range.",
    "Margin": "For a house action: your roll, less the target's if it rolls too.",
    "Autopilot": "The bot, giving orders for an org from what that org knows.",
}
_RUNNING: Topic = [
    [bold("/campaign start"), "Starts one in this channel: empty, from a sample, or from a file."],
    [bold("/gm status"), "Every org and order, and what to do next."],
    [bold("/gm assign"), "Seats a player. An org with nobody seated plays itself."],
    [bold("/gm edit"), "Adds, changes or retires an org, or makes a ruling."],
    [bold("Rivals"), "Open one's panel from the GM screen, to swap an order or set its aims."],
    [bold("/gm news"), "Sends news or a rumour, now or at the top of the next report."],
    [bold("/gm rules"), "Changes the house rules, and adds tracks and actions of your own."],
    [bold("/gm resolve"), "Shows who is missing, then plays the turn."],
    [bold("/gm schedule"), "Sets deadlines and reminders, so that turns run themselves."],
    [bold("/gm preview"), "Shows only you what resolving would do."],
    [bold("/gm undo"), "Takes back a resolve or an act."],
    [bold("/gm forecast"), "Plays many futures, to balance rivals and compare house rules."],
    [bold("/gm home"), "Sends an org's reports to a channel in place of DMs."],
    [bold("/gm export"), "Gives you the campaign, its chronicle and its ratings as files."],
    [bold("/gm move"), "Moves the campaign to the channel where you use it."],
    [bold("/gm settings"), "The campaign's name, pace, dealings and pings."],
]


def topics(game: Game | None, seat: Seat) -> dict[str, Topic]:
    if game is None:
        systems = [[bold(each.title), each.blurb] for each in RULESETS.values()]
        return {"Playing": _PLAYING, "Running a campaign": _RUNNING, "Rulesets": systems}
    ruleset, rules = game.campaign.ruleset, game.house_rules
    house_rules = [
        [f"{each.label}: {bold(worded(each, rules[each.key]))}", each.hint]
        for each in questions(ruleset.rules)
    ]
    moves = (*ruleset.orders, *ruleset.acts)
    campaign, house = game.campaign, game.campaign.world.house
    house = house if seat == GM else house.known_to(seat)
    added = [[bold(e.name), *explaining.action(campaign, e)] for e in house.actions.values()]
    tracks = [[bold(e.name), *explaining.track(campaign, e, seat)] for e in house.tracks.values()]
    own = [[bold(move.label), move.hint] for move in moves if not (move.gm_only or move.named_by)]
    every: dict[str, Topic] = {
        "Playing": _PLAYING,
        "Actions": [*added, *own],
        **({"Tracks": tracks} if tracks else {}),
        "Dealings": _DEALINGS,
        **{name: [[line] for line in lines] for name, lines in ruleset.topics.items()},
        GLOSSARY: [[bold(term), meaning] for term, meaning in sorted(terms(game).items())],
        "House rules": house_rules or [["This ruleset has none."]],
    }
    if seat == GM:
        acts = (*SHARED_ACTS, *ruleset.acts)
        every["Rulings"] = [
            [bold(act.label), act.hint]
            for act in acts
            if act.gm_only and not issubclass(act, HouseAct)
        ]
    return every | {"Running a campaign": _RUNNING}


def terms(game: Game | None) -> dict[str, str]:
    return _TERMS | dict(game.campaign.ruleset.terms) if game else {}


def help_page(game: Game | None, here: Address, topic: str, page: int) -> Screen:
    """`topic` is the digest of a topic's name, or of a term."""

    def about(name: str) -> Address:
        return here.to(requests.Help(topic=digest(name)))

    every = topics(game, here.seat)
    pages = {term: [[meaning]] for term, meaning in terms(game).items()} | every
    name = next((name for name in pages if digest(name) == topic), "Playing")
    others = [Option(other, about(other)) for other in every if other != name]
    foot: list[Block] = [
        *menu("Read about…", others),
        *(bottom_row(game, here.seat) if game else []),
    ]
    groups = [paragraph(filter(None, lines)) for lines in pages[name]]
    return paged(Colour.PANEL, [title(name)], groups, foot, page, about(name))
