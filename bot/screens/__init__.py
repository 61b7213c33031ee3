"""Data in, screen out. Nothing here changes a game or reads the database."""
