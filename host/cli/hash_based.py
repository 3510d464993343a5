"""What the key commands show of a hash-based key: its making, and how much of it is left."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from motecrypt.cli import output
from motecrypt.flow.errors import InputError

if TYPE_CHECKING:
    from motecrypt.keys.base import Device
    from motecrypt.keys.hash_files import HashKeys
    from motecrypt.keys.hash_signing import Signed
    from motecrypt.sw.catalog.stateful import StatefulSet


def generate(param_set: "StatefulSet", device: "Device") -> "HashKeys":
    from motecrypt.keys import hash_signing

    steps = hash_signing.keygen_steps(param_set, device)
    with output.progress("Making the key", len(steps) if len(steps) > 1 else None) as advance:
        return hash_signing.generate(
            param_set, device, lambda done: advance(f"({100 * done // param_set.pieces}%)")
        )


def advice(param_set: "StatefulSet") -> str:
    return (
        f", {_signatures(param_set.capacity)}\n"
        "The key's file changes with each signature. Never sign with a copy or a backup of it."
    )


def release(signed: "Signed", out: Path, method: str) -> None:
    from motecrypt.keys import files

    left = f"{_signatures(signed.left)} left"
    method += "" if signed.epoch is None else f", epoch {signed.epoch}"
    if out == files.STANDARD_STREAM:
        sys.stdout.buffer.write(signed.signature)
        sys.stdout.flush()
        output.say(f"Signed: {method}; {left}")
        return
    try:
        files.replace(out, signed.signature)
    except InputError as error:
        raise InputError(f"{error}\nThat signature is lost; sign again: {left}.") from None
    output.say(f"Wrote {output.quoted(out)}: {method}; {left}")


def _signatures(count: int) -> str:
    return f"{count} signature{'s' * (count != 1)}"
