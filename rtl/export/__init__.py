"""Writes a core out for someone else's design."""
