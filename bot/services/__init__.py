"""The coordinator, and the changes that it makes to a game."""
