"""A form that someone is filling in, rebuilt from its custom id and its draft."""
