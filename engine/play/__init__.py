"""Playing a campaign, the same for every ruleset."""
