"""Asking Discord who is in a server, and who can read or post in a channel."""
