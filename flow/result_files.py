"""Writes a command's results into the folder that `--out` names."""

import os
from collections.abc import Mapping
from pathlib import Path

from motecrypt.flow.errors import InputError

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def check_writable(folder: Path) -> None:
    """Fails before the measuring, not after it."""
    nearest = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    if not nearest.is_dir():
        raise InputError(f"{str(nearest)!r} is a file; give --out a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"cannot write in {str(nearest)!r}; give --out another folder")


def write_all(texts: Mapping[str, str], folder: Path) -> None:
    """Each file is whole or not there."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        partial = folder / f".{name}.{os.getpid()}"
        try:
            partial.write_text(text, encoding="utf-8", errors="replace", newline="")
            partial.replace(folder / name)
        finally:
            partial.unlink(missing_ok=True)


def csv_text(text: str) -> str:
    """A spreadsheet would run a user's name for something, such as `=1+1`."""
    return "'" + text if text.startswith(_FORMULA_STARTS) else text
