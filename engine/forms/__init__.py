"""One model gives a move's form, its scenario keys and its stored JSON."""
