"""The process: its settings, its start-up checks, and the client that wires the rest together."""
