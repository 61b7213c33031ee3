"""The steps of `docs/your-own-system.md`, for its test and its picture."""

TRACKS = {
    "Money or goods": {"Name": "Coin", "Starts at": 4, "Added each turn": "1"},
    "A rating": {"Name": "Might", "Starts at": 2, "Who sees it": "Everyone"},
    "A clock for the world": {"Name": "The king's return", "Highest value": 12},
}
ACTIONS = {
    "Attack": {"Name": "Raid", "It strikes at": "Coin", "It rolls with": ["Might"]},
    "Earn": {"Name": "Trade", "It earns": "Coin"},
    "Build up": {"Name": "Hire guards", "It improves": "Might", "It is paid for with": "Coin"},
}


async def build(gm):
    """Returns the house rules, and Raid as it opens to be changed."""
    begun = await gm.slash("campaign start", name="Guilds", ruleset="custom")
    rules = await begun.press("House rules")
    for kind, answers in TRACKS.items():
        rules = await (await rules.choose(kind)).submit(answers)
    for template, answers in ACTIONS.items():
        rules = await (await (await rules.choose(template)).submit(answers)).press("Save")
    screen = await rules.press("GM screen")
    for name in "The Dyers", "The Masons":
        form = await (await screen.press("Add an org")).choose("Starting values")
        screen = await form.submit({"Name": name})
    return await gm.slash("gm rules"), await (await gm.slash("gm rules")).choose("Raid")
