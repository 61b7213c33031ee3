"""The dice and calendar that the rulesets written for Exalted share."""
