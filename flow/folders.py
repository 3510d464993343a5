"""Writes a set of files for a user: all of them or none, and over nothing."""

import contextlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from motecrypt.flow.errors import InputError


def write_new(folder: Path, files: Mapping[str, str]) -> list[Path]:
    """`files` are texts by relative path, and `folder` must be new or empty."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty; choose a new folder")
        _write_all(folder, files)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from error
    return sorted(folder / name for name in files)


def _write_all(folder: Path, files: Mapping[str, str]) -> None:
    existed = folder.exists()
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    except BaseException:
        for top in {folder / Path(name).parts[0] for name in files}:
            with contextlib.suppress(OSError):
                shutil.rmtree(top) if top.is_dir() else top.unlink()
        if not existed:
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise
