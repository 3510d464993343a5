"""Reads files of bounded size, and writes them whole or not at all."""

import contextlib
import errno
import io
import os
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from motecrypt.flow.errors import InputError

STANDARD_STREAM = Path("-")
NEEDS_PRIVATE_KEY = "it holds a public key, and a private key is needed"
_EXISTS = "it exists, and is never overwritten; choose another name"
_SECRET_MODE = 0o600
_PUBLIC_MODE = 0o666


class ContentError(InputError):
    """A fault in what a file holds, for `about` to name the file."""


@dataclass(frozen=True)
class NewFile:
    path: Path
    data: bytes = field(repr=False)
    secret: bool = False
    synced: bool = True


@contextlib.contextmanager
def about(path: Path) -> Iterator[None]:
    """Puts the file's name before any complaint of its contents, or of reaching it."""
    try:
        yield
    except ContentError as error:
        raise InputError(f"{str(path)!r}: {error}") from None
    except OSError as error:
        raise InputError(f"{str(path)!r}: {error.strerror}") from None


def open_input(path: Path) -> io.BufferedReader:
    """A file to read, or for `-` standard input."""
    return open(0, "rb", closefd=False) if path == STANDARD_STREAM else path.open("rb")


def read(path: Path, limit: int, kind: str) -> bytes:
    with path.open("rb") as stream:
        data = stream.read(limit + 1)
    check_size(data, limit, kind)
    if not data:
        raise ContentError(f"it is empty, and should hold {kind}")
    return data


def check_size(data: bytes, limit: int, kind: str) -> None:
    if len(data) > limit:
        raise ContentError(f"it is over {limit >> 10} KiB, which is too large for {kind}")


def check_new(path: Path) -> None:
    """Foresees the usual failures of `create`."""
    with about(path):
        if os.path.lexists(path):
            raise ContentError(_EXISTS)
    check_writable(path)


def check_writable(path: Path) -> None:
    """Foresees the usual failures of `replace`."""
    folder = Path(os.path.realpath(path)).parent
    with about(path):
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.is_file() or not path.exists():
            os.stat(os.path.join(folder, os.curdir))
            if not os.access(folder, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def same(first: Path, second: Path) -> bool:
    """Whether two names lead to one file, which need not exist."""
    with contextlib.suppress(OSError):
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


def create(new_files: Sequence[NewFile]) -> None:
    """Makes all of the files or none, and replaces nothing."""
    with contextlib.ExitStack() as undo:
        for new in new_files:
            with about(new.path):
                create_one(new, undo)
        undo.pop_all()


def replace(path: Path, data: bytes) -> None:
    """Writes a file that may exist. A failure leaves the old one as it was."""
    with about(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device
            return
        destination = Path(os.path.realpath(path))
        partial = destination.with_name(f".motecrypt-{secrets.token_hex(8)}")
        with contextlib.ExitStack() as undo:
            create_one(NewFile(partial, data), undo)
            partial.replace(destination)
            undo.pop_all()


def create_one(new: NewFile, undo: contextlib.ExitStack) -> None:
    """Leaves the file's removal to `undo`."""
    mode = _SECRET_MODE if new.secret else _PUBLIC_MODE
    try:
        descriptor = os.open(new.path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    except FileExistsError:
        raise ContentError(_EXISTS) from None
    undo.callback(new.path.unlink, missing_ok=True)
    with open(descriptor, "wb") as stream:
        stream.write(new.data)
        stream.flush()
        if new.synced:
            os.fsync(descriptor)
