"""NTRU."""
