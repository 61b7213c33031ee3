import pytest

from engine.play.scenario import MAX_BYTES
from tests.bot.club import SCENARIO, is_refusal


async def test_a_gm_sets_up_four_orgs_from_presets_in_thirteen_interactions(empty):
    screen = await empty.gm.slash("campaign start", name="Saltmarsh")
    for name, preset in [("Ash", "Peer"), ("Elm", "Peer"), ("Oak", "Giant"), ("Yew", "Small")]:
        form = await (await screen.press("Add an org")).choose(preset)
        screen = await form.submit({"Name": name, "Temperament": "Aggressive"})

    assert sum(each.path.endswith("/callback") for each in empty.server.requests) == 13
    orgs = (await empty.game()).campaign.world.orgs.values()
    assert [org.name for org in orgs] == ["Ash", "Elm", "Oak", "Yew"]
    assert all(org.departments and org.temperament == "aggressive" for org in orgs)
    assert len(empty.channel.messages) == 1

    form = await screen.press("Seat a player")
    await form.submit({"Org": "Elm", "Players": [empty.ana, empty.bo]})
    assert "Elm" in empty.ana.dm.last.text
    assert "Extract" in empty.bo.dm.last.buttons


async def test_the_sample_takes_the_name_that_the_gm_gives(empty):
    await empty.gm.slash("campaign start", name="Ours", ruleset="etherole", sample=True)
    campaign = (await empty.game()).campaign
    assert (campaign.name, len(campaign.world.orgs)) == ("Ours", 4)
    assert "Ours" in empty.channel.text


async def test_a_file_gives_its_orgs_and_rules_but_not_its_seed(empty):
    await empty.gm.slash("campaign start", name="Ours", file=("s.toml", b"seed = 7" + SCENARIO))
    game = await empty.game()
    assert game.campaign.world.rules.success_on == 1
    assert (await empty.org("Red Hand")).material == 9
    assert len(game.seed) == 64


async def test_whoever_starts_a_campaign_for_another_gm_sees_none_of_it(empty):
    answer = await empty.gm.slash("campaign start", name="S", file=("s", SCENARIO), gm=empty.ana)
    assert "Iron Pact" not in answer
    assert is_refusal(await empty.gm.slash("gm status"), "GM")
    assert "GM" in empty.ana.dm.text
    assert "Iron Pact" in await empty.ana.slash("gm status")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SCENARIO.replace(b"material = 9", b"material = 13"), ["Red Hand", "material", "12"]),
        (SCENARIO.replace(b"human = 4", b"humen = 4"), ["Red Hand", "humen"]),
        (SCENARIO.replace(b"success_on = 1", b"success_on = "), ["line 6"]),
        (SCENARIO.replace(b"Red Sails", b"red hand"), ["already", "Red Hand"]),
        (b"\x89PNG\r\n", ["UTF-8"]),
        (b"#" * (MAX_BYTES + 1), ["1 MiB"]),
    ],
    ids=["range", "key", "syntax", "twins", "picture", "huge"],
)
async def test_a_broken_file_is_refused_with_the_place_of_the_fault(empty, data, words):
    async with empty.unchanged():
        answer = await empty.gm.slash("campaign start", name="S", file=("s.toml", data))
    assert is_refusal(answer, *words), answer


async def test_a_start_that_makes_no_sense_is_refused(empty):
    start = empty.gm.slash
    async with empty.unchanged():
        both = await start("campaign start", name="S", sample=True, file=("s", SCENARIO))
        assert is_refusal(both, "not both")
        assert is_refusal(await start("campaign start", name="\u200b"), "Name")
        assert is_refusal(await start("campaign start", name="S", gm=empty.server.bot.user), "bot")


async def test_a_channel_holds_one_campaign(club):
    async with club.unchanged():
        assert is_refusal(await club.gm.slash("campaign start", name="Again"), "already")


@pytest.mark.parametrize(
    ("denied", "named", "in_thread"),
    [
        ("send_messages", "Send Messages", False),
        ("view_channel", "View Channel", False),
        ("read_message_history", "Read Message History", False),
        ("send_messages_in_threads", "Send Messages in Threads", True),
    ],
)
async def test_a_missing_permission_is_named(empty, denied, named, in_thread):
    place = empty.channel.add_thread("war") if in_thread else empty.channel
    empty.channel.deny(denied)
    async with empty.unchanged():
        assert is_refusal(await empty.gm.at(place).slash("campaign start", name="S"), named)

    empty.channel.deny()
    await empty.gm.at(place).slash("campaign start", name="Saltmarsh")
    assert "Saltmarsh" in place.text


async def test_a_thread_needs_no_right_to_post_in_its_channel(empty):
    thread = empty.channel.add_thread("war")
    empty.channel.deny("send_messages")
    await empty.gm.at(thread).slash("campaign start", name="Saltmarsh")
    assert "Saltmarsh" in thread.text


async def test_with_no_campaign_or_no_orgs_commands_say_what_to_do(empty):
    async with empty.unchanged():
        for command in ("declare", "sheet", "history", "gm status", "gm resolve"):
            assert is_refusal(await empty.gm.slash(command), "/campaign start")
    await empty.gm.slash("campaign start", name="S")
    async with empty.unchanged():
        assert "Add an org" in (await empty.gm.slash("declare")).buttons
        assert is_refusal(await empty.gm.slash("sheet"), "no orgs")
        assert is_refusal(await empty.gm.slash("gm resolve"), "no orgs")


async def test_rich_text_is_not_taken_for_an_export(server):
    answer = await server.gm.slash("campaign start", name="S", file=("s.toml", rb"{\rtf1\ansi }"))
    assert is_refusal(answer, "plain")
