from bot.model.address import Address
from tests.bot.club import is_refusal
from tests.bot.guessing import KINDS, guess


async def test_a_player_or_an_admin_cannot_use_a_gm_command(club):
    admin = club.server.person("admin", administrator=True)
    commands = {
        "assign": {"org": "Red Sails", "player": club.ana},
        "unassign": {"player": club.bo},
        "cogm": {"person": club.ana},
        **{name: {} for name in ("edit", "status", "resolve", "settings")},
    }
    async with club.unchanged():
        for asker in (club.ana, club.ana.dm, admin):
            for name, options in commands.items():
                assert is_refusal(await asker.slash(f"gm {name}", **options), "GM", "/declare")


async def test_no_request_works_for_a_seat_that_is_not_yours(club):
    game, panel = await club.game(), club.bo.dm.last
    async with club.unchanged():
        for verb in KINDS.keys() - {"privacy", "forget"}:  # these are about the person, not a seat
            for person, seat in [(club.bo, "gm"), (club.bo, "org_1"), (club.cy, "public")]:
                forged = Address(game.id, seat, guess(KINDS[verb], "org_1"))
                answer = await panel.press_id(str(forged), by=person)
                assert is_refusal(answer, "seat"), (verb, seat)


async def test_a_gms_request_does_not_work_from_a_players_own_seat(club):
    game, panel = await club.game(), club.bo.dm.last
    async with club.unchanged():
        for request in (f"resolve:{{}}:{game.revision}", f"cogm:{{}}:{club.bo.id}", "ready:{}"):
            assert is_refusal(await panel.press_id(request.format(f"{game.id}:org_2")), "seat")


async def test_a_stranger_cannot_use_someones_buttons(club):
    receipt = await club.file(club.ana, "Extract", {"Narration": "Dig deep"})
    async with club.unchanged():
        for stranger in (club.bo, club.cy):
            for button in receipt.buttons:
                answer = await receipt.press(button, by=stranger)
                assert is_refusal(answer, "seat")
                assert "Iron Pact" not in answer


async def test_an_unseated_player_loses_their_panel_and_the_org_keeps_their_order(club):
    await club.file(club.ana, "Recruit", {"Narration": "Drums"})
    form = await club.ana.dm.last.press("Extract")
    await club.gm.slash("gm unassign", player=club.ana)
    async with club.unchanged():
        assert is_refusal(await form.submit(), "seat")
        assert is_refusal(await club.ana.slash("declare"), "no seat")
    first, _by_autopilot = await club.orders()
    assert first.narration == "Drums"


async def test_a_player_of_a_retired_org_can_be_unseated(club):
    await (await club.ruling("Retire")).submit({"Org": "Iron Pact"})
    await club.gm.slash("gm unassign", player=club.ana, org="Iron Pact")
    assert club.ana.id not in (await club.game()).seating.people


async def test_seating_mistakes_change_nothing(club):
    gm, bot = club.gm, club.server.bot.user
    async with club.unchanged():
        unknown = await gm.slash("gm assign", org="Blue", player=club.cy)
        assert is_refusal(unknown, "Blue", "Iron Pact", "Red Sails")
        assert is_refusal(await gm.slash("gm assign", org="Iron", player=bot), "bot")
        form = await (await gm.slash("gm status")).press("Seat a player")
        assert is_refusal(await form.submit({"Org": "Red Sails", "Players": [bot]}), "bot")
        assert is_refusal(await gm.slash("gm unassign", player=club.cy), "seat")
        assert is_refusal(await gm.slash("gm unassign", player=club.bo, org="Iron"), "seat")
        assert is_refusal(await gm.slash("gm cogm", person=gm), "already")
        assert is_refusal(await gm.slash("gm cogm", person=gm, remove=True), "needs a GM")


async def test_an_ambiguous_name_asks_which(club):
    async with club.unchanged():
        which = await club.gm.slash("gm assign", org="red", player=club.cy)
    assert which.options == ["Red Hand", "Red Sails"]
    await which.choose("Red Sails")
    assert "Red Sails" in club.cy.dm.last.text


async def test_a_co_gm_sees_everything_until_removed(club):
    await club.file(club.ana, "Extract", {"Covert": True})
    await club.gm.slash("gm cogm", person=club.cy)
    status = await club.cy.dm.slash("gm status")
    assert "Covert" in status.text
    await club.gm.slash("gm cogm", person=club.cy, remove=True)
    assert is_refusal(await status.press("History"), "seat")


async def test_status_as_an_org_shows_only_its_panel(club):
    view = await club.gm.slash("gm status", **{"as": "Red Hand"})
    assert "Knives" in view.text
    assert "Forge" not in view


async def test_resolve_names_who_is_missing_and_its_button_works_once(club):
    await club.file(club.ana, "Extract")
    await club.file(club.ana, "Recruit")
    async with club.unchanged():
        ready = await club.gm.slash("gm resolve")
    assert "Red Hand" in ready.text
    assert "Iron Pact" not in ready.text
    await ready.press("Resolve")
    async with club.unchanged():
        assert is_refusal(await ready.press("Resolve"), "Month 2")


async def test_a_button_for_one_round_never_resolves_a_whole_month(club):
    settings = await club.gm.slash("gm settings")
    await (await settings.press("Name and pace")).submit({"Pace": "One step"})
    ready = await club.gm.slash("gm resolve")
    await (await settings.press("Name and pace")).submit({"Pace": "A whole turn"})
    async with club.unchanged():
        assert is_refusal(await ready.press("Round 1"))


async def test_two_open_settings_forms_do_not_undo_each_other(club):
    settings = await club.gm.slash("gm settings")
    one, two = await settings.press("Name and pace"), await settings.press("Name and pace")
    await one.submit({"Pace": "One step"})
    assert "Brinewater" in await two.submit({"Name": "Brinewater"})
    assert (await club.game()).campaign.pace == "step"


async def test_house_rules_are_checked_announced_and_shown_in_help(club):
    draft = await (await club.gm.slash("gm settings")).press("House rules")
    draft = await draft.press("Change the options")
    draft = await (await draft.press("Success on")).submit({"Success on": 7})
    assert is_refusal(await draft.press("Save"), "d6")
    draft = await (await draft.press("Success on")).submit({"Die": 10})
    draft = await (await draft.press("Economy")).submit({"Desertion": True})
    await draft.press("Save")

    rules = (await club.game()).campaign.world.rules
    assert (rules.die, rules.success_on, rules.desertion) == (10, 7, True)
    assert "Die: 10" in club.channel.last.text
    assert "Die: 10" in await club.ana.slash("help", topic="house")
