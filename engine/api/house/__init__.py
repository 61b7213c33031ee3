"""What a GM adds to the rules: tracks and actions. They are data, and nothing in them is run."""
