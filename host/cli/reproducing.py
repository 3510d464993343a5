"""The `reproduce` command."""

import typer

commands = typer.Typer()
