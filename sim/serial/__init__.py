"""A board on a serial port. docs/token.md has the protocol."""
