"""Filing and playing house actions, for any ruleset that lists `HouseOrder` among its orders."""
