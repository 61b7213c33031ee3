"""What every layer may use: the clock, the log and the shards."""
