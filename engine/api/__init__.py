"""All that a ruleset may import."""
