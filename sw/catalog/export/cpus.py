"""The CPUs that the library is exported for."""

import functools
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from motecrypt.flow.errors import unknown_name


@dataclass(frozen=True)
class Cpu:
    """One entry of `cpus.toml`, which explains the fields."""

    name: str
    compilers: Sequence[str] = ()
    flags: Sequence[str] = ()
    assembly: str = ""
    condition: str = ""
    runtime: Sequence[str] = ()
    options: Mapping[str, int] = field(default_factory=dict)

    def needs(self, file: str) -> bool:
        """False for assembly that would be empty on this CPU."""
        if not file.endswith(".S"):
            return True
        owners = {cpu.assembly for cpu in every().values()} & set(Path(file).stem.split("_"))
        return bool(self.assembly) and owners <= {self.assembly}


@functools.cache
def every() -> Mapping[str, Cpu]:
    entries = tomllib.loads(Path(__file__).with_name("cpus.toml").read_text())
    return {name: Cpu(name, **fields) for name, fields in entries.items()}


def get(name: str) -> Cpu:
    if name.lower() not in every():
        raise unknown_name("CPU", name, every())
    return every()[name.lower()]
