"""Help topics and terms. The GM's tracks and actions explain themselves."""

TOPICS = {
    "The turn": (
        "Each org plays one order in each round. An empty place passes.",
        "The order in which orgs act is drawn anew each turn.",
        "A cost is paid when the order's moment comes. If it cannot be, nothing happens.",
        "Some tracks move by themselves when the turn ends.",
    ),
    "Covert actions": (
        "To others, a covert action looks like a pass.",
        "Each rival makes the same roll from its own sheet. If it rolls higher, it finds out.",
        "A finder can expose the secret to the channel, share it or keep it. You are not told.",
        "If every rival finds out, it is posted at once.",
        "The target of a covert attack learns what it lost, but not to whom unless it finds out.",
    ),
    "What others see": (
        "Everyone reads an open action, its cost and what it changes, but never a hidden total.",
        "A roll is shown to everyone only if everyone can see all the tracks in it.",
        "A public track shows every change, even a covert one.",
    ),
}

TERMS = {
    "Covert": "Done in secret: it looks like a pass to any rival that fails to detect it.",
    "Fallback": "An order that takes another's place if you know that you were attacked earlier "
    "in the turn. Add one with If attacked…, on the receipt of an order for Round 2 or later.",
    "Score": "How well an org is doing: up to 10 for each good track, less up to 10 for each bad.",
    "Ruined": "Left with every good track at its lowest.",
}
