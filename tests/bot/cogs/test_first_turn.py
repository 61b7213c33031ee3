"""A new GM reaches a first result by doing only what each screen highlights."""

from itertools import count

import pytest

from bot.widgets.controls import Style
from tests.bot.border import saved
from tests.harness.screens import Modal


def highlighted(screen):
    lit = (Style.PRIMARY, Style.GO)
    buttons = (part for part in screen.components if part.get("label") in screen.buttons)
    return [button["label"] for button in buttons if button.get("style") in lit]


async def follow(server, screen, way, until):
    """Returns the last screen and the buttons pressed. `way` settles the one choice of two."""
    pressed, numbers = [], count(1)
    while until not in screen.text:
        assert len(pressed) < 20, pressed
        if isinstance(screen, Modal):
            answers = {"Name": f"Guild {next(numbers)}", "Players": [server.person("ana")]}
            answers |= {"Day": "Sunday", "Time zone": "Berlin"}
            if "Org" in screen.fields:
                answers["Org"] = screen.options("Org")[0]
            screen = await screen.submit({k: v for k, v in answers.items() if k in screen.fields})
        elif "Add an org" in screen.text:
            screen = await screen.choose([*highlighted(screen), *screen.options][0])
        else:
            lit = highlighted(screen)
            (label,) = [way] if way in lit else lit
            pressed.append(label)
            screen = await screen.press(label)
    return screen, pressed


def setting_up(sample):
    return [*([] if sample else ["Choose the rules", *["Add an org"] * 3]), "Seat a player"]


@pytest.mark.parametrize("sample", [False, True])
async def test_a_live_table_is_led_through_every_step_of_the_month(server, sample):
    screen = await server.gm.slash("campaign start", name="Ours", sample=sample)

    screen, pressed = await follow(server, screen, "Live table", until="Month 2")

    rounds = [each for n in (1, 2) for each in ("Resolve…", f"Resolve Month 1 · Round {n}")]
    assert pressed == [*setting_up(sample), "Live table", *rounds]
    assert (await saved(server)).campaign.world.turn == 2
    assert highlighted(screen) == ["Resolve…"]


@pytest.mark.parametrize("sample", [False, True])
async def test_play_by_post_is_led_to_a_deadline_that_resolves_the_month(server, sample):
    screen = await server.gm.slash("campaign start", name="Ours", sample=sample)

    _, pressed = await follow(server, screen, "Play-by-post", until="resolves by itself")
    await server.wait(days=7, minutes=1)

    assert pressed == [*setting_up(sample), "Play-by-post", "Set deadlines"]
    assert (await saved(server)).campaign.world.turn == 2


async def test_a_gm_who_was_named_by_someone_else_is_led_from_their_dm(server):
    dee = server.person("dee")
    await server.gm.slash("campaign start", name="Ours", sample=True, gm=dee)
    assert highlighted(dee.dm.last) == ["GM screen"]

    screen = await dee.dm.last.press("GM screen")
    assert "/gm status" in await screen.press("Seat a player")
