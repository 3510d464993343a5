"""The `token` commands: a board's key slots."""

import typer

commands = typer.Typer()
