"""Takes the manual's pictures: `python -m tests.manual.screenshots`.

Needs the `screenshots` extra, and chromium on PATH.
"""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from PIL import Image, ImageDraw, ImageFont

from bot.app.client import PERMISSIONS, Bot
from bot.store.database import Database
from tests.harness import serve
from tests.harness.camera import shoot
from tests.manual import tutorial

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SEED = "manual 0"
LABEL = "Simulated Discord"
GAP, CAPTION = 12, 44


async def play(server):
    """A month of the sample in which a covert raid is found out, and then the tutorial.

    Yields each picture's screens.
    """
    await server.bot.user.edit(username="orgturn")
    gm, ana, bo = server.gm, server.person("ana"), server.person("bo")
    await gm.slash("campaign start", name="Saltmarch", sample=True)
    await gm.slash("gm assign", org="Night Ferry", player=ana)
    await gm.slash("gm assign", org="Lantern Guild", player=bo)
    panel = ana.dm.last
    form = await (await panel.press("Warfare")).choose("Tide Temple")
    raid = {
        "Strike at": "Material",
        "Material Resources to risk": 4,
        "Covert": True,
        "Narration": "We rob the tithe barge.",
    }
    receipt = await form.submit(raid)
    yield "orders", {"The panel": panel, "The receipt": receipt}
    await (await receipt.press("Extract")).submit()
    second = await (await bo.dm.last.press("Extract")).submit()
    form = await (await second.press("Warfare")).choose("Grey Company")
    war = {"Strike at": "Territory", "Capture": True, "Narration": "We want the toll bridge."}
    await form.submit(war | {"Material Resources to risk": 2})
    news = await gm.slash("gm news")
    await news.submit({"News": "The spring tides are *late*, and tempers short.", "Preface": True})
    yield (
        "gm",
        {
            "The GM screen": await gm.slash("gm status"),
            "A sheet, being edited": await gm.slash("gm edit", org="Grey Company"),
        },
    )
    await (await gm.slash("gm resolve")).press("Resolve")
    if "Expose" not in bo.dm.last.buttons:
        raise SystemExit("With this seed the raid goes unnoticed. Choose another.")
    yield (
        "month",
        {
            "The channel": server.channel.last,
            "A player's DM": bo.dm.last,
            "The GM's DM": gm.dm.last,
        },
    )
    rules, raid = await tutorial.build(gm.at(server.add_channel("guilds")))
    yield "house", {"House rules": rules, "An action": raid}


def side_by_side(shots, path, *, tallest):
    columns = {caption: Image.open(file).convert("RGB") for caption, file in shots.items()}
    width = max(image.width for image in columns.values())
    height = min(max(image.height for image in columns.values()), tallest)
    sheet = Image.new("RGB", ((width + GAP) * len(columns) - GAP, height + CAPTION), "#1e1f22")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(16)
    for place, (caption, image) in enumerate(columns.items()):
        left = place * (width + GAP)
        draw.text((left + GAP, GAP), f"{caption} · {LABEL}", fill="#dbdee1", font=font)
        sheet.paste(image, (left, CAPTION))
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def main(folder):
    @asynccontextmanager
    async def launch():
        database = await Database.open(f"sqlite:///{folder / 'orgturn.db'}")
        try:
            yield Bot(database), database
        finally:
            await database.close()

    async with serve(launch, PERMISSIONS) as server:
        async for name, screens in play(server):
            shots = {caption: folder / f"{name}{n}.png" for n, caption in enumerate(screens)}
            for caption, screen in screens.items():
                await shoot(screen, shots[caption])
            side_by_side(shots, IMAGES / f"{name}.png", tallest=860 if name == "month" else 1000)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, mock.patch("bot.model.game.new_seed", lambda: SEED):
        asyncio.run(main(Path(scratch)))
