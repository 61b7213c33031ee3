"""Reading the zones, days, times and periods that people type."""
