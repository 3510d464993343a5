"""The `plan` command."""

import typer

commands = typer.Typer()
