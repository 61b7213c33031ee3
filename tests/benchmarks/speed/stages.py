"""`orgturn run` with a stopwatch on each stage of filing and resolving, printed as it stops."""

import atexit
import inspect
import time
from collections import defaultdict
from statistics import median

from discord.state import ConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cli import app
from bot.forms.open_form import OpenForm
from bot.screens import replies
from bot.services import filing, reporting
from bot.store import games, journal, messages
from engine.play import turns

STAGES = {
    "Loading the campaign": [(games, "load")],
    "The rules": [(OpenForm, "at"), (filing, "_file"), (turns, "resolve")],
    "Writing the receipt or the reports": [(replies, "order"), (reporting, "send")],
    "Saving": [(games, "save"), (journal, "append"), (messages, "queue")],
    "The commit": [(AsyncConnection, "commit")],
}
TOTAL = "All, from the event to the start of the reply"
VERBS = "send", "resolve"

current = {}
finished = defaultdict(list)


def watch(owner, name, stage):
    work = getattr(owner, name)

    def add(began):
        current[stage] = current.get(stage, 0) + time.perf_counter() - began

    def timed(*args, **options):
        began = time.perf_counter()
        result = work(*args, **options)
        add(began)
        return result

    async def awaited(*args, **options):
        began = time.perf_counter()
        result = await work(*args, **options)
        add(began)
        return result

    setattr(owner, name, awaited if inspect.iscoroutinefunction(work) else timed)


def before(owner, name, hook):
    work = getattr(owner, name)

    def hooked(*args, **options):
        hook(*args)
        return work(*args, **options)

    setattr(owner, name, hooked)


def begin(_, event):
    current.clear()
    current.update(verb=event["data"].get("custom_id", "").split(":")[0], at=time.perf_counter())


def end(*_):
    finished[current["verb"]].append(current | {TOTAL: time.perf_counter() - current["at"]})


def report():
    print("| Stage | Filing, ms | Resolving, ms |\n|---|---|---|")
    for stage in *STAGES, TOTAL:
        times = (median(each[stage] for each in finished[verb]) * 1000 for verb in VERBS)
        print("| {} | {:.1f} | {:.1f} |".format(stage, *times))


if __name__ == "__main__":
    for stage, places in STAGES.items():
        for place in places:
            watch(*place, stage)
    before(ConnectionState, "parse_interaction_create", begin)
    before(AsyncWebhookAdapter, "create_interaction_response", end)
    atexit.register(report)
    app(["run"])
