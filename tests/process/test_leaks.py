"""Marker words in secret orders, letters, sheets and tracks reach no outsider and no log."""

import json
import re
from dataclasses import replace

import pytest

from bot.model.address import Address
from bot.model.requests import (
    Chart,
    Epilogue,
    Help,
    History,
    Home,
    Letters,
    Prompts,
    Sheet,
    ShowRules,
    Standings,
)
from engine.base.names import digest
from engine.play import scenario
from engine.rulesets import RULESETS
from tests.bot.border import SCENARIO
from tests.bot.guessing import KINDS, guess
from tests.bot.writing import blank

MARKER = "xyzzyplugh"
GMS_MARKER = "frobozz"
# A track's value moves, so all but its last digit is the marker.
SECRETS = re.compile(rf"{MARKER}|862,?53\d".encode())
GMS_SECRETS = re.compile(rf"{GMS_MARKER}|731,?94\d".encode())

TRACKS = f"""
[[track]]
name = "{GMS_MARKER} doom"
seen_by = "gm"
start = 731940
max = 731941
each_turn = 1
when_full = "{GMS_MARKER} wakes."

[[track]]
name = "{GMS_MARKER} comet"
owner = "world"
seen_by = "gm"
start = 731940
max = 999999
each_turn = 1

[[track]]
name = "{MARKER} scheme"
owner = "PLOTTER"
start = 862530
max = 862531
each_turn = 1
when_full = "{GMS_MARKER} smiles."

[[track]]
name = "Hoard"
max = 999999
each_turn = 1
"""
# Every roll is a tie, so nobody detects it.
ACTION = f"""
[[action]]
name = "Connive"
covert = "always"
repeats = true
cost = {{ Hoard = 1 }}
roll = {{ dice = 1, sides = 1 }}
outcomes = [{{ own = {{ Hoard = 2, "{MARKER} scheme" = -1, "{GMS_MARKER} comet" = 1 }} }}]
"""

# By ruleset, what a player presses and types to order something in secret.
PLOTS = {
    "etherole": [
        ["Extract", {"Covert": True, "Narration": MARKER}],
        ["Pass", "If attacked…", "Something else", {"What you do": MARKER}],
    ],
    "ledger": [
        ["Propose a founding", {"Name": f"{MARKER} mint"}],
        ["Budget", "Build", "Add", {"Name": MARKER, "Max health": 4}, "File the order"],
    ],
    "reign": [["Spy", {"Target": "Ash Riders", "Question": MARKER}]],
    "operations": [
        [
            "Long work 1",
            "Audit",
            {"Target": "Bronze Company", "Who audits": "Ilsa", "Question": MARKER},
        ]
    ],
    "mandate": [["Grow Asset", {"What it secures": MARKER, "Secret": True}, "File the order"]],
    "custom": [
        ["Connive", {"Narration": MARKER}],
        ["Pass", "If attacked…", "Connive", {"Narration": MARKER}],
    ],
}
# A word on the plotter's sheet that no rival may know.
PRIVATE = {
    "etherole": b"Warden",
    "ledger": b"Lumber",
    "reign": b"Defending the valley",
    "operations": b"Shun bloodshed",
    "mandate": b"The salt monopoly",
}
# A finished building is public by the rules.
WITHDRAWN_BEFORE_RESOLVING = {"ledger"}


def with_tracks(source, plotter, ruleset):
    """Two that only the GM sees, one that only the plotter has, and one that every org has."""
    hoard, named = "Hoard = 862530", f'name = "{plotter}"'
    if ruleset.name == "custom":  # its rivals must not see the sheet by fair means
        source = source.replace("tracks = { ", f"tracks = {{ {hoard}, ", 1)
        source = source.replace(", learns = true", "")
    else:
        source = source.replace(named, f"{named}\ntracks = {{ {hoard} }}", 1)
    return source + TRACKS.replace("PLOTTER", plotter) + ACTION * ruleset.has_house_actions


def telling(secrets, requests):
    """Discord's ids are left out, since any digits may turn up in them."""
    return [each.json for each in requests if secrets.search(re.sub(rb"\d{15,}", b"", each.body))]


async def begin(discord, name):
    """Ana plays the plotter and Bo its rival. Cy has no seat, and Dee is GM of another campaign."""
    gm, (ana, bo, cy) = discord.gm, map(discord.person, ["ana", "bo", "cy"])
    dee = discord.person("dee", manage_channels=True)
    source = RULESETS[name].sample.read_bytes()
    orgs = [org["name"] for org in scenario.parse(source).org]
    if name == "etherole":  # here nobody can detect Red Hand
        source, orgs = SCENARIO.read_bytes(), ["Red Hand", "Iron Pact"]
    if name in PRIVATE:
        source = source.replace(PRIVATE[name], MARKER.encode(), 1)
    planted = with_tracks(source.decode(), orgs[0], RULESETS[name]).encode()
    await gm.slash("campaign start", name="Ours", file=("ours.toml", planted))
    elsewhere = discord.add_channel("elsewhere")
    await dee.at(elsewhere).slash("campaign start", name="Theirs", ruleset=name, sample=True)
    for org, player in zip(orgs, (ana, bo), strict=False):
        await gm.slash("gm assign", org=org, player=player)
    return orgs[0], ana, [bo, cy, dee]


async def plot(player, steps):
    screen = await player.slash("declare")
    for step in steps:
        screen = await (screen.submit(step) if isinstance(step, dict) else screen.choose(step))
    assert MARKER in screen, screen
    return screen


def addresses(requests):
    """Every custom id and menu value that the bot has ever sent to anyone."""
    bodies = json.dumps([request.json for request in requests])
    found = dict.fromkeys(re.findall(r'"(?:custom_id|value)": "([^"]+)"', bodies))
    return [Address.parse(each, KINDS) for each in found if each.split(":")[0] in KINDS]


def commands(discord):
    """Each name, with its options, from what the bot registered."""
    (tree,) = [each.json for each in discord.requests if each.method == "PUT"]
    for top in tree:
        subs = [each for each in top.get("options", ()) if each["type"] == 1]
        for name, command in [(f"{top['name']} {s['name']}", s) for s in subs] or [
            (top["name"], top)
        ]:
            yield name, command.get("options", ())


def views_of(org):
    """Every screen that can show its tracks."""
    yield from (Home(), Home(page=1), Sheet(org=org), Sheet(org=org, page=1), Chart(org=org))
    yield from (Standings(), ShowRules(), History(), History(turn=1, about=org))
    yield from (History(turn=1, view=view) for view in ("", "rolls", "books"))
    yield from (Help(topic=digest(topic)) for topic in ("Tracks", "Actions"))


async def pry(discord, outsiders, plotter, everything):
    """Returns how many things were tried. Bo files no order of his own."""
    games = dict(await discord.sql("SELECT channel_id, id FROM campaigns"))
    ours, tried = games[discord.channel.id], 0
    known = [each for each in addresses(discord.requests) if each.game == ours]
    victim = next(each.seat for each in known if each.request.verb == "withdraw")
    guessed = [
        Address(ours, "gm", guess(KINDS[verb], victim)) for verb in KINDS if verb != "forget"
    ]
    looking = [
        Address(ours, "gm", request)
        for request in (
            *views_of(victim),
            *(Prompts(), Prompts(page=1), Epilogue(), Epilogue(turn="file")),
            *(Letters(), Letters(rival=victim), Letters(rival="anonymous")),
        )
    ]
    for person in outsiders:
        screen = await person.slash("privacy")
        seats = ["gm", victim, "public", "org_1", "org_2"]
        tries = [replace(to, seat=seat) for to in looking for seat in seats]
        if everything:
            tries += [
                *known,
                *guessed,
                *(replace(to, seat="public") for to in guessed if to.request.verb != "leave"),
            ]
        for to in dict.fromkeys(tries):
            own = person.name == "bo" and to.seat not in ("gm", victim, "public")
            if to.request.verb != "leave" and not (
                own and to.request.verb in ("open", "withdraw", "mute")
            ):
                await screen.press_id(str(to))
                tried += 1
        for name, options in commands(discord):
            if name.startswith("campaign"):
                continue
            for option in (each["name"] for each in options if each.get("autocomplete")):
                await person.suggestions(name, option, MARKER[:3])
            given = {each["name"]: plotter for each in options if each["name"] in ("org", "as")}
            given |= {
                each["name"]: person
                for each in options
                if each["type"] == 6 and each.get("required")
            }
            await person.slash(name, **given)
            tried += 1
    return tried


@pytest.mark.parametrize("name", RULESETS)
async def test_no_outsider_and_no_log_gets_a_secret(discord, name):
    await discord.start()
    plotter, ana, outsiders = await begin(discord, name)
    start = len(discord.requests)
    sheet = await ana.slash("sheet")
    assert MARKER in sheet
    for steps in PLOTS[name]:
        receipt = await plot(ana, steps)
    for anonymous in False, True:  # to an org on autopilot
        form = await blank(ana)
        letter = {"To": form.options("To")[-1], "Letter": MARKER, "Anonymous": anonymous}
        assert MARKER in await form.submit(letter)
    own = discord.requests[start:]
    for command in ("gm status", "gm preview", "gm undo", "gm export", "gm settings"):
        await discord.gm.slash(command)
    await discord.delivered()
    insiders = tuple(f"/channels/{each.dm.id}/" for each in (ana, discord.gm))

    async def pried(everything):
        start = len(discord.requests)
        assert await pry(discord, outsiders, plotter, everything) > 200
        await discord.delivered()
        return [each for each in discord.requests[start:] if not each.path.startswith(insiders)]

    ours = f"SELECT state, seating FROM campaigns WHERE channel_id = {discord.channel.id}"
    before = await discord.sql(ours)
    exposed = await pried(everything=True)
    assert await discord.sql(ours) == before
    if name in WITHDRAWN_BEFORE_RESOLVING:
        await receipt.press("Withdraw")
    for _ in range(4):
        await (await discord.gm.slash("gm resolve")).press("Resolve")
    await discord.delivered()
    exposed += await pried(everything=False)

    start, here = len(discord.requests), Address.parse(sheet.custom_id("Standings"), KINDS)
    for request in views_of(here.seat):
        await sheet.press_id(str(here.to(request)))
    own += discord.requests[start:]

    mail = [each for each in discord.requests if each.path.startswith("/channels/")]
    exposed += [each for each in mail if not each.path.startswith(insiders)]
    own += [each for each in mail if each.path.startswith(insiders[0])]
    assert telling(re.compile(rb"Hoard[^H]*862,?53"), own)
    assert f"{GMS_MARKER} wakes" in discord.gm.dm.text
    assert telling(SECRETS, exposed) == []
    assert telling(GMS_SECRETS, [*exposed, *own]) == []
    assert MARKER not in discord.log and GMS_MARKER not in discord.log
    assert "ERROR" not in discord.log


async def test_a_rivals_aims_and_reasons_reach_no_player_and_no_published_page(discord):
    await discord.start()
    gm, (ana, bo, cy) = discord.gm, map(discord.person, ["ana", "bo", "cy"])
    aims = f'notes = "{MARKER}"\nstances = {{ "Iron Pact" = "enemy" }}\n'
    aims += 'agenda = [{ raise = "human", to = 9 }, { take = "material" }]'
    source = SCENARIO.read_text().replace('name = "Red Hand"', f'name = "Red Hand"\n{aims}', 1)
    await gm.slash("campaign start", name="Ours", file=("ours.toml", source.encode()))
    await gm.slash("gm assign", org="Iron Pact", player=ana)
    secrets = [each.encode() for each in (MARKER, "Why:", "Enemy:", "To raise", "it aims to")]
    panel = await gm.slash("gm status", **{"as": "Red Hand"})
    assert all(each.decode() in panel for each in secrets[:4])
    draft = await panel.press("Aims and notes")
    draft = await (await draft.press("Friends")).submit({"Notes": f"{MARKER} again"})
    await draft.press("Save")
    await (await gm.slash("gm resolve")).press("Resolve")
    await discord.delivered()

    await gm.slash("gm assign", org="Red Hand", player=bo)
    start = len(discord.requests)
    away = await (await bo.slash("declare")).choose("If you are away")
    await away.choose("autopilot")
    for person in (ana, bo):
        screen = await person.slash("declare")
        game = Address.parse(screen.custom_id("Help"), KINDS).game
        for seat in ("gm", "org_1", "org_2", "public"):
            for request in (Home(), Sheet(org="org_2"), History(turn=1), Prompts()):
                await screen.press_id(str(Address(game, seat, request)))
    await discord.delivered()
    exposed = discord.requests[start:]
    await (await gm.slash("gm resolve")).press("Resolve")
    asked = await (await gm.slash("gm end")).choose("Publish all secrets")
    await asked.press("Publish all secrets")
    await discord.delivered()

    start, screen = len(discord.requests), await cy.slash("privacy")
    for turn in (1, 2, "file"):
        await screen.press_id(str(Address(game, "public", Epilogue(turn=turn))))
    assert b"as known to the GM" in discord.requests[-1].body
    exposed += discord.requests[start:]
    exposed += [each for each in discord.requests if each.path.startswith("/channels/")]
    exposed = [each for each in exposed if not each.path.startswith(f"/channels/{gm.dm.id}/")]
    assert [each.json for each in exposed if any(word in each.body for word in secrets)] == []
    assert MARKER not in discord.log
