"""The `bitstream` and `simulate` commands."""

import typer

commands = typer.Typer()
