"""From an interaction to its handler, and from its reply back to Discord in time."""
