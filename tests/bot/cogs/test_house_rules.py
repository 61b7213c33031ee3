"""A GM adds tracks and actions from the screens, and players use them."""

import csv
import io

import pytest


@pytest.fixture
async def table(server):
    """Etherole's sample in its second month, with two players."""
    gm, ana, bo = server.gm, server.person("ana"), server.person("bo")
    await gm.slash("campaign start", name="Saltmarch", sample=True)
    await gm.slash("gm assign", org="Night Ferry", player=ana)
    await gm.slash("gm assign", org="Lantern Guild", player=bo)
    await resolve(gm)
    return gm, ana, bo


async def resolve(gm):
    await (await gm.slash("gm resolve")).press("Resolve")


async def add_track(gm, name, kind="A rating", **answers):
    form = await (await gm.slash("gm rules")).choose(kind)
    given = {key.replace("_", " "): value for key, value in answers.items()}
    return await form.submit({"Name": name} | given)


async def sabotage_draft(gm):
    await add_track(gm, "Influence", Starts_at=3)
    form = await (await gm.slash("gm rules")).choose("Attack")
    return await form.submit(
        {"Name": "Sabotage", "It strikes at": "Material", "It is paid for with": "Influence"}
    )


async def add_sabotage(gm):
    return await (await sabotage_draft(gm)).press("Save")


async def file_sabotage(player, target="Lantern Guild"):
    form = await (await player.slash("declare")).choose("Sabotage")
    return await form.submit({"Target": target})


async def test_a_track_takes_three_interactions_and_shows_as_a_bar(server, table):
    gm, ana, _ = table
    rules = await gm.slash("gm rules")
    form = await rules.choose("A rating")
    saved = await form.submit({"Name": "Influence", "Highest value": 6, "Starts at": 2})

    assert "New track: Influence" in saved.text
    assert "New track: Influence" in server.channel.last.text
    assert "Influence ▰▰▱▱▱▱ 2/6" in (await ana.slash("sheet")).text
    assert "Influence" not in (await ana.slash("sheet", org="Lantern Guild")).text


async def test_a_ready_made_action_is_explained_with_its_odds_before_it_is_saved(table):
    gm, ana, _ = table
    draft = await sabotage_draft(gm)

    assert "Costs 1 Influence" in draft.text
    assert "Odds for Lantern Guild on Grey Company" in draft.text
    assert "%: target −1 Material Resources" in draft.text
    assert "Sabotage" not in await ana.slash("declare")
    await draft.press("Save")
    assert "Filed: Sabotage" in (await file_sabotage(ana)).text


async def test_a_month_with_a_house_action_reaches_the_channel_and_the_books(server, table):
    gm, ana, _ = table
    await add_sabotage(gm)
    await file_sabotage(ana)
    await resolve(gm)

    assert "Night Ferry uses Sabotage on Lantern Guild" in server.channel.last.text
    assert "Influence 3 → 2: −1 to pay for Sabotage" in ana.dm.last.text


async def test_the_roll_and_the_outcomes_of_a_draft_can_be_changed(table):
    gm, *_ = table
    roll = await (await sabotage_draft(gm)).press("✏️ Roll")
    changed = await roll.submit({"Number of dice": 2, "Add to the result": ["Influence"]})
    assert "You roll 2d6, and another for each point of Mental and Leadership" in changed.text

    outcomes = await (await changed.press("Back")).press("Outcomes")
    form = await (await outcomes.choose("1.")).press("Margin needed")
    row = await form.submit({"Changes to the target": "-3 material, Influence -1"})
    assert "target −3 Material Resources, −1 Influence" in row.text
    assert "target −3 Material Resources, −1 Influence" in (await row.press("Save")).text


async def test_a_mistyped_change_is_refused_with_its_cause_and_kept(table):
    gm, *_ = table
    outcomes = await (await sabotage_draft(gm)).press("Outcomes")
    form = await (await outcomes.choose("1.")).press("Margin needed")
    refused = await (await form.submit({"Changes to the target": "-3 Glory"})).press("Save")

    assert "cannot be “Glory”" in refused.text
    row = await (await refused.press("Outcomes")).choose("1.")
    assert "-3 Glory" in row.text


async def test_a_second_ready_made_action_leaves_the_first_draft_as_it_was(table):
    gm, *_ = table
    await sabotage_draft(gm)
    spy = await (await (await gm.slash("gm rules")).choose("Spy")).submit()
    await spy.press("Save")

    assert "Sabotage" in (await (await gm.slash("gm status")).choose("📝 Add an action")).text


async def test_a_refused_track_keeps_what_was_typed(table):
    gm, *_ = table
    refused = await add_track(gm, "Territory", Highest_value=7)

    assert "already built into Etherole" in refused.text
    assert "Highest value: 10 → 7" in refused.text


async def test_changing_an_action_opens_on_it_in_words_and_warns_of_filed_orders(table):
    gm, ana, _ = table
    rules = await add_sabotage(gm)
    await file_sabotage(ana)
    opened = await rules.choose("Sabotage")
    assert "⚠️" not in opened.text

    changed = await (await opened.press("Name")).submit({"Cost": "2 Influence"})
    assert "⚠️" in changed.text and "Night Ferry" in changed.text.split("Costs 2")[0]
    before = len(ana.dm.messages)
    await changed.press("Save")
    assert any("Sabotage" in each.text for each in ana.dm.messages[before:])


async def test_removing_an_action_asks_first_and_its_history_keeps_its_name(table):
    gm, ana, _ = table
    await add_sabotage(gm)
    await file_sabotage(ana)
    await resolve(gm)
    await file_sabotage(ana)
    asking = await (await (await gm.slash("gm rules")).press("Remove")).choose("Sabotage")
    assert "Nothing has happened yet" in asking.text and "Night Ferry" in asking.text

    await asking.press("Confirm")
    assert "no longer in the house rules" in (await ana.slash("declare")).text
    assert "uses Sabotage on Lantern Guild" in (await ana.slash("history")).text


async def test_a_renamed_track_keeps_its_action_its_history_and_one_column(table):
    gm, ana, _ = table
    await add_sabotage(gm)
    await file_sabotage(ana)
    await resolve(gm)
    opened = await (await gm.slash("gm rules")).choose("Influence")
    await (await (await opened.press("Name")).submit({"Name": "Title"})).press("Save")

    assert "Costs 1 Title" in (await file_sabotage(ana)).text
    assert "Title −1 to pay for Sabotage" in (await ana.slash("history", show="books")).text
    [data] = (await (await gm.slash("gm export")).press("Ratings")).files.values()
    head, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert head[6:] == ["Title"]
    assert [row[1::5] for row in rows if row[2] == "Night Ferry"] == [
        ["Month 1", ""],
        ["Month 2", "3"],
        ["Month 3", "2"],
    ]


async def test_a_track_that_only_the_gm_sees_is_on_no_screen_of_a_players(server, table):
    gm, ana, _ = table
    await add_track(gm, "Treachery", Starts_at=4, Who_sees_it="Only the GM")
    ruling = await (await gm.slash("gm status")).choose("Tell what happens")
    story = {"What happens": "A quiet month.", "Who is told": "Everyone"}
    await ruling.submit(story | {"Changes": "Night Ferry +2 Treachery"})
    await resolve(gm)

    assert "Treachery ▰▰▰▰▱▱▱▱ 6/10" in (await gm.slash("sheet", org="Night Ferry")).text
    commands = "sheet", "declare", "standings", "history", "help"
    shown = [*[await ana.slash(each) for each in commands], server.channel.text, ana.dm.text]
    assert "A quiet month" in server.channel.text
    assert not any("Treachery" in each or "Tracks" in each for each in shown)


async def test_a_clock_of_the_worlds_moves_in_the_channel_and_asks_the_gm_when_full(server, table):
    gm, ana, _ = table
    await add_track(gm, "Comet", "A clock for the world", Highest_value=2, When_full="It falls.")
    await resolve(gm)
    assert "Comet ▰▱ 1/2" in server.channel.last.text
    assert "Comet ▰▱ 1/2" in (await ana.slash("standings")).text

    await resolve(gm)
    assert "Comet is full" in server.channel.last.text
    assert "It falls" in gm.dm.last.text and "Tell what happens" in gm.dm.last.buttons
    assert "It falls" not in server.channel.text + ana.dm.text


async def test_a_system_from_nothing_is_led_to_its_first_turn(server):
    gm, ana = server.gm, server.person("ana")
    begun = await gm.slash("campaign start", name="Guilds", ruleset="custom")
    assert "Next: add your tracks" in begun.text
    refused = await (await begun.press("House rules")).choose("Earn")
    assert "Add a track first" in refused.text

    rules = await add_track(gm, "Coin", "Money or goods", Starts_at=4, Added_each_turn="1")
    draft = await (await rules.choose("Earn")).submit({"It earns": "Coin"})
    screen = await (await draft.press("Save")).press("GM screen")
    assert "Next: add the players' org" in screen.text
    form = await (await screen.press("Add an org")).choose("Starting values")
    await form.submit({"Name": "Red"})
    await gm.slash("gm assign", org="Red", player=ana)
    receipt = await (await ana.dm.last.choose("Earn")).submit()
    assert "50%: you +1 Coin" in receipt.text

    await resolve(gm)
    assert "from Earn, +1 each turn" in ana.dm.last.text


async def test_a_book_that_takes_no_house_actions_offers_only_tracks(server):
    await server.gm.slash("campaign start", name="Vale", ruleset="ledger", sample=True)
    rules = await server.gm.slash("gm rules")
    assert "A rating" in rules.options and "Attack" not in rules.options


async def test_a_player_cannot_open_the_house_rules(table):
    gm, ana, _ = table
    rules = await gm.slash("gm rules")
    refused = await rules.press_id(rules.custom_id("Change the options"), by=ana)
    assert "Economy" not in refused and "Economy" not in await ana.slash("gm rules")


async def test_a_track_and_an_action_of_one_name_are_told_apart_for_removal(table):
    gm, *_ = table
    await add_sabotage(gm)
    rules = await add_track(gm, "Sabotage")
    offered = (await rules.press("Remove")).options
    assert offered == ["Influence", "Sabotage (track)", "Sabotage (action)"]


async def test_choosing_to_count_successes_takes_the_upper_half_of_the_die(table):
    gm, *_ = table
    blank = await (await gm.slash("gm rules")).choose("Earn")
    draft = await blank.submit({"It earns": "Material"})
    summed = await (await draft.press("✏️ Roll")).submit({"How the dice are read": "Add them up"})
    assert "⚠️" not in summed.text and "counting" not in summed.text

    saved = await (await summed.press("Save")).press("Change an action")
    fresh = await saved.press("✏️ Roll")
    counted = await fresh.submit({"Sides on each die": 10, "How the dice are read": "Count"})
    assert "counting each 6 or more" in counted.text


async def test_the_gm_is_warned_of_an_action_that_nobody_can_pay_for_or_that_would_be_gutted(table):
    gm, *_ = table
    rules = await add_track(gm, "Influence")
    answers = {"It improves": "Influence", "It is paid for with": "Influence"}
    draft = await (await rules.choose("Build up")).submit(answers)
    assert "No org has enough Influence to pay for it yet" in draft.text

    asking = await (await (await draft.press("Save")).press("Remove")).choose("Influence")
    assert "Actions that will then do nothing: Build up" in asking.text


async def test_the_channel_is_told_which_part_of_an_action_changed(server, table):
    gm, *_ = table
    opened = await (await add_sabotage(gm)).choose("Sabotage")
    await (await (await opened.press("Name")).submit({"Cost": "2 Influence"})).press("Save")
    assert "The action Sabotage is changed: Cost" in server.channel.last.text


async def test_a_track_that_is_hidden_keeps_one_column_of_the_ratings(table):
    gm, *_ = table
    await add_track(gm, "Heat", Starts_at=3)
    await resolve(gm)
    opened = await (await gm.slash("gm rules")).choose("Heat")
    await (await (await opened.press("Who")).submit({"Who sees it": "Only the GM"})).press("Save")
    (file,) = (await (await gm.slash("gm export")).press("Ratings")).files.values()
    assert file.decode().splitlines()[0].count("Heat") == 1


async def test_drafts_of_actions_are_named_and_their_outcomes_read_plainly(table):
    gm, *_ = table
    first = await sabotage_draft(gm)
    assert "Otherwise: you −1 Material Resources" in await first.press("Outcomes")
    await (await (await gm.slash("gm rules")).choose("Spy")).submit({"Name": "Pry"})

    drafts = [each for each in (await gm.slash("gm status")).options if "📝" in each]
    assert sorted(drafts) == ["📝 Add an action · Pry", "📝 Add an action · Sabotage"]
    assert "that screen showed an earlier draft" in await first.press("Save")


async def test_a_form_says_when_it_opens_on_an_earlier_draft(table):
    gm, *_ = table
    form = await (await gm.slash("gm status")).choose("Tell what happens")
    assert "earlier draft" not in form.text
    await form.submit({"What happens": "Fog", "Changes": "nonsense", "Who is told": "Everyone"})
    assert "earlier draft" in (await (await gm.slash("gm edit")).choose("Tell what happens")).text


async def test_with_one_good_an_org_can_ask_for_it_but_is_offered_no_trade(server):
    gm, ana = server.gm, server.person("ana")
    await gm.slash("campaign start", name="Coast", ruleset="custom", sample=True)
    await gm.slash("gm assign", org="Red Gulls", player=ana)
    offered = (await ana.slash("declare")).options
    assert "Ask for a gift" in offered and "Offer a trade" not in offered
    assert "Offer a pact – Promise each other peace" in str(await ana.slash("declare"))
