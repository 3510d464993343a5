"""The formal jobs of the ntru core."""
