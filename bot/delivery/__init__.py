"""Sending queued messages to Discord, once each and in order."""
