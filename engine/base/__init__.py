"""What all else is built from: stored values, names, numbers and text."""
