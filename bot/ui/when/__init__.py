"""A schedule in the words that people use: what to suggest, what they meant, and what to ask."""
