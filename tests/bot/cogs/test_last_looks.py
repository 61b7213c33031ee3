"""Nothing irreversible happens on one tap without its consequence shown."""

from engine.api.facts import GM, told
from engine.play import consequences
from engine.play.campaign import Change
from engine.play.events import Recorded
from engine.rulesets.etherole.sales import Sell
from tests.bot.club import is_refusal


async def offer(club, buyer="Red Hand"):
    form = await club.ana.dm.last.choose("Sell Territory")
    return await form.submit({"Buyer": buyer, "Territory to sell": 2, "Price": 3})


async def impoverish(club):
    form = await club.ruling("Destroy assets")
    await form.submit({"Org": "Red Hand", "Asset": "Material Resources", "Points": 6})


async def test_an_offer_comes_by_dm_and_its_buttons_outlive_restarts(club):
    await offer(club)
    queued = club.bo.dm.last
    assert "2 Territory for 3" in queued.text and queued.buttons == ["Accept", "Decline"]
    assert "2 Territory" not in club.channel.text

    await club.server.restart()
    # A button that was sent without the consequences above it has no seal at its end.
    look = await queued.press_id(queued.custom_id("Accept").rpartition(":")[0])
    await club.server.restart()
    await look.press("Confirm")

    assert (await club.org("Red Hand")).territory == 6
    assert "2 Territory for 3" in club.channel.last.text
    async with club.unchanged():
        assert is_refusal(await look.press("Confirm"), "already")


async def test_an_offer_declined_after_a_restart_tells_the_seller_by_dm(club):
    made = await offer(club)
    await club.server.restart()
    assert "Decline: " in club.bo.dm.last.text and "Accept: " not in club.bo.dm.last.text
    await club.bo.dm.last.press("Decline")
    assert "calls off" in club.ana.dm.last.text
    assert is_refusal(await made.press("Withdraw"), "already")


async def test_a_ruinous_purchase_says_so_before_anything_happens(club):
    await offer(club)
    queued = club.bo.dm.last
    await impoverish(club)
    async with club.unchanged():
        look = await queued.press("Accept")
    assert "bankrupt" in look.text.lower() and look.buttons == ["Confirm", "Cancel"]


async def test_a_look_shows_nothing_that_only_others_would_be_told(club):
    campaign, seat = (await club.game()).campaign, (await club.org()).id
    readers = (seat, GM, (await club.org("Red Hand")).id)
    change = Change(campaign, [told([each], Recorded(lines=(each,))) for each in readers])
    assert consequences.of_act(campaign, seat, lambda _: change) == [[seat]]


async def test_a_confirmation_stops_if_the_consequence_has_changed(club):
    await offer(club)
    queued = club.bo.dm.last
    await club.grant("Territory", org="Red Hand")
    look = await queued.press("Accept")
    assert is_refusal(look, "changed since", "Territory 5 → 7")
    await impoverish(club)
    async with club.unchanged():
        again = await look.press("Confirm")
    assert is_refusal(again, "changed since") and "bankrupt" in again.text.lower()
    await again.press("Confirm")
    assert (await club.org("Red Hand")).territory == 7


async def test_a_modal_takes_one_confirmation_which_works_once(club, monkeypatch):
    monkeypatch.setattr(Sell, "look_first", True)
    look = await offer(club)
    assert "2 Territory for 3" in look.text and (await club.game()).campaign.prompts == {}
    await look.press("Confirm")
    assert "2 Territory for 3" in club.bo.dm.last.text
    async with club.unchanged():
        assert is_refusal(await look.press("Confirm"), "already")
    assert (await club.game()).seating.drafts == ()


async def test_a_look_never_shows_dice(club, monkeypatch):
    acts = (await club.game()).campaign.ruleset.acts
    monkeypatch.setattr(next(a for a in acts if a.label == "Worker roll"), "look_first", True)
    form = await (await club.ana.dm.last.choose("Worker roll")).choose("Forge")
    look = await form.submit({"First trait": "Mental", "Second trait": "Leadership"})
    assert "🎲" not in look.text
    assert "🎲" in (await look.press("Confirm")).text


async def test_dismissing_a_secret_asks_first(club):
    await club.file(club.bo, "Extract", {"Covert": True})
    await club.resolve()
    report = next(each for each in club.ana.dm.messages if "Expose" in each.buttons)
    assert "Expose: Post the secret" in report.text
    async with club.unchanged():
        question = await report.press("Dismiss")
    assert "give up Expose" in question.text
    await question.press("Dismiss it")
    assert is_refusal(await report.press("Expose"), "already")


async def test_the_gms_routine_question_goes_with_one_tap(club):
    await club.file(club.ana, "Something else", {"What you do": "Hold a fair"})
    await club.resolve()
    report = club.gm.dm.last
    await report.press("Dismiss")
    assert is_refusal(await report.press("Tell what happens"), "already")


async def test_a_sale_waits_for_the_buyer_and_happens_once(club):
    await offer(club)
    assert (await club.org()).territory == 5
    prompt = club.bo.dm.last
    async with club.unchanged():
        assert is_refusal(await prompt.press("Accept", by=club.ana), "seat")

    await prompt.press("Accept")
    async with club.unchanged():
        assert is_refusal(await prompt.press("Accept"), "already")
    seller, buyer = await club.org(), await club.org("Red Hand")
    assert (seller.territory, seller.material, buyer.territory, buyer.material) == (3, 10, 6, 6)
    assert "Red Hand" in club.channel.last.text


async def test_the_gm_answers_an_offer_to_an_org_on_autopilot(club):
    await offer(club, buyer="Red Sails")
    await club.gm.dm.last.press("Accept")
    assert (await club.org("Red Sails")).territory == 5
