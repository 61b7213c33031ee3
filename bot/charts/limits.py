"""How much a forecast plays."""

FUTURES = 300
TURNS = 12
MAX_TURNS = 24
SECONDS = 180
"""A forecast stops playing after this long. Discord lets an answer be edited for 15 minutes."""
