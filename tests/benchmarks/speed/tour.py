"""Every command and the main buttons, as a GM and as a player, in a campaign of any ruleset."""

from bot.forms.refs import order_ref
from bot.model.address import Address
from bot.screens.report import EVERY_ROLL
from engine.forms.fields import MAX_TEXT
from engine.play import orders

STORY = "word " * (MAX_TEXT // 5)


async def everything(do, game, gm, player):
    """`do` is a `Watch`. The player has the first org, whose orders are still the autopilot's."""
    await file_an_order(do, game, player)
    await read(do, game, gm, player)
    await look_ahead(do, gm)
    await undo(do, gm, "undo of a ruling")
    await rule(do, game, gm)
    await change_the_house_rules(do, game, gm)
    await seat(do, game, gm)
    await set_the_clock(do, gm)
    ready = await do("/gm resolve", gm.slash("gm resolve"))
    await do("a resolve by button", ready.press(f"Resolve {game.campaign.now}"), "is resolved")
    await undo(do, gm, "undo of a resolve")
    await download(do, gm)
    await restore(do, await export(do, gm))
    await forget(do, player)
    await end(do, gm)


async def file_an_order(do, game, player):
    campaign, org = game.campaign, next(iter(game.campaign.world.orgs))
    slot = next(iter(campaign.filed(org)))
    ref = order_ref(campaign, org, slot, orders.filed_form(campaign, org, slot))
    panel = await do("/declare", player.slash("declare"))
    form = await do("opening a form", panel.press_id(str(Address(game.id, org, ref))))
    await do.finish("filing", form, "Filed")
    away = await do("standing orders", panel.choose("If you are away…"))
    await do("standing orders", away.press("Keep my filed orders"))


async def read(do, game, gm, player):
    rival = game.campaign.world.choices()[-1].label
    for person in gm, player:
        await do("/help", person.slash("help"))
        await person.suggestions("sheet", "org", "Org")
        await do("a sheet or dossier", person.slash("sheet", org=rival), "Standings")
        standings = await do("/standings", person.slash("standings"))
        if "Chart" in standings.buttons:
            assert (await do("a chart", standings.press("Chart"))).files
        news = await do("/history", person.slash("history"))
        await do("every roll", news.press(EVERY_ROLL))
        await do("the books", person.slash("history", org=rival, since=1))
    own = await do("a sheet or dossier", player.slash("sheet"))
    if "Chart" in own.buttons:
        assert (await do("a chart", own.press("Chart"))).files


async def look_ahead(do, gm):
    await do("/gm status", gm.slash("gm status"), "GM screen")
    await do("/gm preview", gm.slash("gm preview"), "Preview")
    await do("/gm settings", gm.slash("gm settings"))
    screen = await do("/gm status", gm.slash("gm status"))
    if any("To answer" in label for label in screen.buttons):
        await do("the questions that wait", screen.press("To answer"))


async def undo(do, gm, name):
    review = await do(name, gm.slash("gm undo"), "Undo?")
    button = next(label for label in review.buttons if label.startswith("Undo"))
    await do(name, review.press(button), "Undone")


async def rule(do, game, gm):
    name = game.campaign.world.choices()[0].label
    news = await do("/gm news", gm.slash("gm news"))
    await do("/gm news", news.submit({"News": STORY}), "from the GM")
    form = await do("a ruling", (await gm.slash("gm edit")).choose("Tell what happens"))
    told = await do(
        "a ruling", form.submit({"What happens": "A storm.", "Who is told": "Everyone"})
    )
    await do.finish("a ruling", told, "A storm.")
    editor = await do("an edit", gm.slash("gm edit", org=name))
    part = await do("an edit", editor.press(editor.buttons[0]))
    await do.finish("an edit", await do("an edit", part.submit({"Name": "Renamed"})), "Renamed")


async def change_the_house_rules(do, game, gm):
    """Each change has every rival on autopilot think again."""
    house = game.campaign.world.house
    await do("/gm rules", gm.slash("gm rules"), "House rules")
    for step, held in ("changing a track", house.tracks), ("changing an action", house.actions):
        for each in list(held.values())[:1]:
            rules = await do("/gm rules", gm.slash("gm rules"))
            form = await do(step, (await do(step, rules.choose(each.name))).press("Name"))
            draft = await do(step, form.submit({"Name": f"New {each.name[:9]}"}))
            await do.finish(step, await do(step, draft.press("Save")), f"New {each.name[:9]}")


async def seat(do, game, gm):
    discord, last = do.discord, game.campaign.world.choices()[-1]
    org, newcomer = last.label, discord.person("newcomer")
    if game.holders(last.value):  # it may be full
        leaving = discord.person(f"player{len(game.seating.players) - 1}")
        await do("seating", gm.slash("gm unassign", player=leaving), "no longer plays")
    await do("seating", gm.slash("gm assign", org=org, player=newcomer), "seated in")
    await do("/gm home", gm.slash("gm home", org=org), "by DM")
    await do("/gm remind", gm.slash("gm remind"))
    await do("seating", gm.slash("gm unassign", player=newcomer), "no longer plays")
    await do("/gm cogm", gm.slash("gm cogm", person=newcomer), "now a GM")
    await do("/gm move", gm.slash("gm move"))
    manager = discord.person("manager", manage_guild=True, manage_channels=True)
    await do("a handover", manager.slash("campaign handover", gm=manager), "72 hours")


async def set_the_clock(do, gm):
    await do("/gm schedule", gm.slash("gm schedule", zone="UTC", day="Sunday", time="20:00"), "Set")
    await do("/gm pause", gm.slash("gm pause"))
    await do("/gm resume", gm.slash("gm resume"))


async def download(do, gm):
    """Returns the bytes in the first file of the GM's chronicle."""
    offer = await do("the export", gm.slash("gm export"))
    assert (await do("the ratings", offer.press("Ratings"))).files
    [chronicle] = (await do("the chronicle", offer.press("GM's chronicle"))).files.values()
    return len(chronicle)


async def export(do, gm):
    """Returns its parts, each with its name."""
    screen = await do("the export", gm.slash("gm export"), "The whole campaign")
    parts = [*screen.files.items()]
    while (following := f"Part {len(parts) + 1}") in screen.buttons:
        screen = await do("the export", screen.press(following))
        parts += screen.files.items()
    return parts


async def restore(do, parts):
    """Returns the GM who has restored it, in another server."""
    gm = do.discord.add_guild("Elsewhere").gm
    files = {f"part{number}" if number > 1 else "file": p for number, p in enumerate(parts, 1)}
    await do("the restore", gm.slash("campaign start", name="Restored", **files), "has begun")
    return gm


async def forget(do, player):
    asked = await do("/privacy", (await player.slash("privacy")).press("Forget me…"))
    await do("Forget me", asked.press("Forget me"), "You are forgotten")


async def end(do, gm):
    await do("/gm forecast", gm.slash("gm forecast", turns=1))
    asked = await do("/gm end", (await gm.slash("gm end")).choose("Publish all secrets"))
    await do("/gm end", asked.press("Publish all secrets"), "is archived")
