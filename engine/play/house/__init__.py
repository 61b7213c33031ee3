"""Tracks and house actions in a campaign: defining them, and what follows from that."""
