"""Reads the cores' manifests: sources, parameters and registers."""

import functools
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from motecrypt.flow.errors import InputError, unknown_name
from motecrypt.flow.paths import source
from motecrypt.rtl.registers import Register, read_registers


@dataclass(frozen=True)
class Parameter:
    summary: str
    default: int
    allowed: Sequence[int]
    # Each replaces the default while the other parameters have the values that it names.
    other_defaults: Sequence[tuple[Mapping[str, int], int]] = ()

    def default_beside(self, others: Mapping[str, int]) -> int:
        fitting = (value for when, value in self.other_defaults if when.items() <= others.items())
        return next(fitting, self.default)

    def describe_allowed(self) -> str:
        if isinstance(self.allowed, range):
            return f"{self.allowed[0]} to {self.allowed[-1]}"
        *others, last = map(str, self.allowed)
        return f"{', '.join(others)} or {last}" if others else f"only {last}"


@dataclass(frozen=True)
class Core:
    """One `core.toml`. Every core has the same ports, and an `ASIC` parameter for its form."""

    name: str
    summary: str
    top: str
    sources: Sequence[Path]
    address_bits: int
    blocks: Mapping[str, str]
    macros: Sequence[str]
    parameters: Mapping[str, Parameter]
    registers: Mapping[str, Register]

    def resolve(self, chosen: Mapping[str, int] | None = None) -> dict[str, int]:
        """Every parameter's value: the chosen one, checked, or else the default."""
        given = {}
        for typed, value in (chosen or {}).items():
            name = typed.upper()
            if name not in self.parameters:
                raise unknown_name(f"parameter of {self.name}", typed, self.parameters)
            if value not in self.parameters[name].allowed:
                allowed = self.parameters[name].describe_allowed()
                raise InputError(f"{name}={value} is out of range: {self.name} takes {allowed}")
            given[name] = value
        return {name: each.default_beside(given) for name, each in self.parameters.items()} | given


@dataclass(frozen=True)
class UserCore(Core):
    """A core from a user's folder. It is built as written, unless its manifest says otherwise."""

    spellings: Mapping[str, str]  # each parameter's name in the Verilog, by its upper-case name
    asic_parameter: bool
    gate_clocks_from: int

    def spelled(self, values: Mapping[str, int]) -> dict[str, int]:
        return {self.spellings[name]: value for name, value in values.items()}


def _read_parameter(entry: Mapping[str, Any]) -> Parameter:
    allowed: Sequence[int] = tuple(entry.get("values", ()))
    if "range" in entry:
        lowest, highest = entry["range"]
        allowed = range(lowest, highest + 1)
    others = tuple((other["when"], other["default"]) for other in entry.get("other_defaults", ()))
    return Parameter(entry["summary"], entry["default"], allowed, others)


def _read_core(manifest: Path) -> Core:
    entry = tomllib.loads(manifest.read_text())
    return Core(
        name=manifest.parent.name,
        summary=entry["summary"],
        top=entry["top"],
        sources=tuple(source("rtl", name) for name in entry["sources"]),
        address_bits=entry["address_bits"],
        blocks=entry["blocks"],
        macros=tuple(entry.get("macros", ())),
        parameters={name: _read_parameter(fields) for name, fields in entry["parameters"].items()},
        registers=read_registers(entry["registers"]),
    )


@functools.cache
def every() -> Sequence[Core]:
    return tuple(_read_core(manifest) for manifest in sorted(source("rtl").glob("*/core.toml")))


def get(name: str) -> Core:
    for core in every():
        if core.name == name.lower():
            return core
    raise unknown_name("core", name, [core.name for core in every()])
