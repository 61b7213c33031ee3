"""The line that a phone shows for a message.

Anyone may see a lock screen, so it gives only the campaign, the turn and the kind of news.
"""

from bot.model.game import Game
from bot.widgets.markdown import markdown
from bot.widgets.screen import Line, Screen


def about(game: Game, kind: str, when: str = "") -> str:
    return markdown(f"{game.campaign.name} · {when or game.campaign.now} · {kind}")


def of_private(game: Game) -> str:
    return about(game, "A message for you")


def of_public(game: Game, screen: Screen) -> str:
    """By its title, which the whole channel can read anyway."""
    name, first = game.campaign.name, screen.cards[0].blocks[0]
    if not isinstance(first, Line) or first.prefix != "## " or first.text == name:
        return about(game, "News")
    names_it = first.text.startswith((f"{name} ", f"{name}:"))
    return markdown(first.text) if names_it else about(game, first.text)


def of_results(game: Game, played: str) -> str:
    line = about(game, "The results are in", played)
    return ping(game.seating.role) + line if game.seating.role else line


def ping(role: int) -> str:
    """Opens a line. People's text is escaped, so cannot pass for it."""
    return f"<@&{role}> "
