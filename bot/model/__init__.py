"""A game, its seating and its schedule, and what a button can ask for."""
