import csv
import gzip
import json
import threading
from dataclasses import replace

import pytest

from bot.export import format as export_format
from bot.export import parts as readable_parts
from bot.export.restoring import unpack
from bot.services import turns as service
from bot.store import games, journal
from engine.play import scenario, turns
from engine.rulesets import RULESETS
from tests.bot.border import SECRET, begin, plot, resolve, saved
from tests.bot.club import is_refusal
from tests.bot.export.files import RELEASED, edited, only_file, played
from tests.bot.store.freeze import discord_ids, serving
from tests.bot.store.test_released import thaw


async def saved_in(server, guild):
    async with server.database.read() as db:
        return await games.in_channel(db, guild.channel.id)


async def exported(gm):
    return only_file(await gm.slash("gm export"))


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_export_import_and_export_agree_in_mid_turn(server, ruleset):
    gm, ana = server.gm, server.person("ana")
    await gm.slash("campaign start", name="Ours", ruleset=ruleset, sample=True)
    first, second, *_ = (await saved(server)).campaign.world.orgs.values()
    for org in (first, second):
        await gm.slash("gm assign", org=org.name, player=ana)
    await resolve(gm)
    file = await exported(gm)

    other = server.add_guild("Elsewhere")
    await other.gm.slash("campaign start", name="Ours", file=file)
    assert await exported(other.gm) == file
    await other.gm.slash("gm assign", org=first.name, player=other.person("bo"))
    assert await exported(other.gm) == file, "Seating one org leaves the other's slots empty."
    assert "is resolved" in await resolve(other.gm)
    assert second.id in (await saved_in(server, other)).campaign.piloted


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_game_with_orders_and_prompts_waiting_is_restored_as_it_was(server, ruleset):
    data = played(RULESETS[ruleset], 5)
    name = unpack(data).campaign.name
    await server.gm.slash("campaign start", name=name, file=("old.gz", data))
    assert (await exported(server.gm))[1] == data


async def test_an_export_has_the_secrets_but_no_seed_person_or_place(server):
    gm, ana, bo, cy = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    await plot(await ana.slash("declare"))
    game, file = await saved(server), await exported(gm)
    text = gzip.decompress(file[1]).decode()
    assert SECRET in text
    for hidden in (game.seed, game.id, *(x.id for x in (gm, ana, bo, cy, server, server.channel))):
        assert str(hidden) not in text

    other = server.add_guild("Elsewhere")
    await other.gm.slash("campaign start", name="Border", file=file)
    restored = await saved_in(server, other)
    assert restored.seed != game.seed
    assert restored.seating.people == {other.gm.id}
    assert restored.campaign.orders_of("org_1") == game.campaign.orders_of("org_1")
    assert SECRET in await other.gm.slash("history", turn=1)
    assert SECRET not in await other.person("dee").slash("history", turn=1)


async def test_the_public_chronicle_has_no_secret_and_the_ratings_follow_the_turns(server):
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    screen = await gm.slash("gm export")
    public = only_file(await screen.press("Public chronicle"))[1].decode()
    assert "## Month 1" in public
    assert SECRET not in public
    assert SECRET in only_file(await screen.press("GM's chronicle"))[1].decode()

    text = only_file(await screen.press("Ratings"))[1].decode("utf-8-sig")
    rows = [row for row in csv.DictReader(text.splitlines()) if row["Org"] == "Iron Pact"]
    now = (await saved(server)).campaign.sheet("org_1").ratings
    assert [row["Turn"] for row in rows] == ["1", "2"]
    assert rows[0]["Territory"] == "6"
    assert {name: int(rows[1][name]) for name in now} == now

    assert is_refusal(await ana.slash("gm export"), "GM")
    assert not (await screen.press("GM's chronicle", by=ana)).files


async def test_a_broken_export_starts_nothing(club):
    name, data = await exported(club.gm)
    broken = edited(data, (1, "state", "world", "orgs", "org_2", "human"), -1)
    there = club.gm.at(club.server.add_channel("new"))
    async with club.unchanged():
        answer = await there.slash("campaign start", name="S", file=(name, broken))
        other = await there.slash("campaign start", name="S", ruleset="reign", file=(name, data))
    assert is_refusal(answer, "line 2", "org_2 › human")
    assert is_refusal(other, "That file is for")


async def test_what_an_undo_left_is_exported_unsigned_and_can_be_undone_further(server):
    gm, ana, *_ = await begin(server)
    for _ in range(3):
        await plot(await ana.slash("declare"))
        await resolve(gm)
    await (await gm.slash("gm undo")).press("same dice")
    await (await gm.slash("gm undo")).press("same dice")
    assert (await saved(server)).campaign.deferred
    file = await exported(gm)
    assert str(ana.id) not in gzip.decompress(file[1]).decode()

    other = server.add_guild("Elsewhere")
    await other.gm.slash("campaign start", name="Border", file=file)
    restored, original = (unpack(data) for _, data in (await exported(other.gm), file))
    assert restored == replace(original, campaign=original.campaign.but(locks=()))
    await (await other.gm.slash("gm undo")).press("Undo and reroll")
    assert (await saved_in(server, other)).campaign.world.turn == 1


@pytest.mark.sqlite
async def test_a_released_database_with_an_undone_founding_in_its_locks_is_restored(tmp_path):
    dump = gzip.decompress((RELEASED / "0001-undone-founding.sql.gz").read_bytes()).decode()
    ids = json.loads(dump.partition("\n")[0].removeprefix("-- "))["ids"]
    path, thawed = tmp_path / "orgturn.db", tmp_path / "thawed.db"
    async with serving(path, lambda: thawed.exists() and thawed.replace(path)) as server:
        thaw(dump, dict(zip(map(str, ids), discord_ids(server), strict=True)), thawed)
        await server.restart()
        campaign = (await saved(server)).campaign
        assert campaign.locks[0].policies.keys() - campaign.world.orgs.keys()
        other = server.add_guild("Elsewhere")
        await other.gm.slash("campaign start", name=campaign.name, file=await exported(server.gm))
        assert (await saved_in(server, other)).campaign == campaign.but(locks=())
        assert "is resolved" in await resolve(other.gm)


async def parts_of(answer):
    files = [only_file(answer)]
    while (following := f"Part {len(files) + 1}") in answer.buttons:
        answer = await answer.press(following)
        files.append(only_file(answer))
    assert f"Part {len(files)} of {len(files)}" in answer
    assert len(dict(files)) == len(files)
    return [data for _, data in files]


@pytest.mark.parametrize(
    ("button", "limit"),
    [("Public chronicle", 400), ("GM's chronicle", 900), ("Ratings", 150), ("Download", 900)],
)
async def test_a_file_too_large_for_discord_comes_in_parts(server, monkeypatch, button, limit):
    gm, ana, *_ = await begin(server)
    for _ in range(2):
        await plot(await ana.slash("declare"))
        await resolve(gm)
    screen = await gm.slash("gm export")
    if button == "Download":
        asked = await (await gm.slash("gm end")).choose("Publish all secrets")
        await asked.press("Publish all secrets")
        screen = await server.channel.last.press("Read the epilogue", by=ana)
    whole = only_file(await screen.press(button))[1]
    monkeypatch.setattr(readable_parts, "MAX_PART", limit)
    parts = await parts_of(await screen.press(button))
    assert max(map(len, parts)) <= limit < len(whole)
    assert {line for part in parts for line in part.splitlines()} == set(whole.splitlines())


async def test_an_export_in_parts_is_restored_from_them_in_any_order(server, monkeypatch):
    gm, *_ = await begin(server)
    for _ in range(3):
        await resolve(gm)
    whole = await exported(gm)
    with monkeypatch.context() as small:
        small.setattr(export_format, "MAX_WORK", 1)
        screen = await gm.slash("gm export")
        assert "Download all 4 parts" in screen
        one, two, three, four = (("a.gz", data) for data in await parts_of(screen))
        await resolve(gm)
        assert is_refusal(await screen.press("Part 2"), "moved on")
        later = await exported(gm)

    there = server.add_guild("Elsewhere").gm
    lacking = await there.slash("campaign start", name="Border", file=one, part2=three)
    assert is_refusal(lacking, "lacks part 2 and part 4", "file, part2, part3 and part4")
    mixed = await there.slash("campaign start", name="Border", file=later, part2=two)
    assert is_refusal(mixed, "different exports")
    await there.slash("campaign start", name="Border", file=three, part2=one, part3=four, part4=two)
    assert await exported(there) == whole


async def test_files_are_worked_on_off_the_event_loop(server, monkeypatch):
    threads = {}

    def watch(module, name):
        work = getattr(module, name)

        def watched(*args, **keywords):
            threads[name] = threading.current_thread()
            return work(*args, **keywords)

        monkeypatch.setattr(module, name, watched)

    for each in [
        (scenario, "found"),
        (service, "new_game"),
        (turns, "resolve"),
        (journal, "as_chapters"),
    ]:
        watch(*each)
    gm, file = server.gm, ("a.toml", RULESETS["ledger"].sample.read_bytes())
    await gm.slash("campaign start", name="S", file=file)
    screen = await gm.slash("gm export")
    await gm.at(server.add_channel("new")).slash("campaign start", name="S", file=only_file(screen))
    await screen.press("GM's chronicle")
    assert len(threads) == 4
    assert threading.current_thread() not in threads.values()


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_another_gm_starts_from_the_set_up_with_or_without_its_secrets(server, ruleset):
    await server.gm.slash("campaign start", name="Ours", ruleset=ruleset, sample=True)
    ours = (await saved(server)).campaign
    for button, warning in ("Set-up to share", "Safe to share"), ("Set-up with secrets", "🔒"):
        screen = await (await server.gm.slash("gm export")).press(button)
        assert warning in screen.text
        other = server.add_guild(button)
        await other.gm.slash("campaign start", name="Theirs", file=only_file(screen))
        theirs = (await saved_in(server, other)).campaign
        assert theirs.world.choices() == ours.world.choices()
        assert (theirs.world.orgs == ours.world.orgs) == (warning == "🔒")


async def test_a_set_up_that_could_not_start_a_campaign_says_why(server, monkeypatch):
    await begin(server)
    monkeypatch.setattr(scenario, "MAX_BYTES", 100)
    screen = await (await server.gm.slash("gm export")).press("Set-up with secrets")
    assert "will refuse this file" in screen.text and "at most 1 MiB" in screen.text
