"""A mote's time and energy: its simulated cycles at the operating point in `devices.toml`."""

import functools
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from motecrypt.flow.paths import source


@dataclass(frozen=True)
class Device:
    """One entry of `devices.toml`, which explains the fields."""

    part: str
    clock_mhz: float
    current_ma: float
    voltage_v: float
    conditions: str
    source: str
    evidence: Literal["first-hand", "second-hand", "unconfirmed"]
    process_nm: int | None = None
    assumed: Sequence[Literal["clock", "voltage"]] = ()

    @property
    def power_w(self) -> float:
        return self.current_ma * 1e-3 * self.voltage_v

    @property
    def cycle_s(self) -> float:
        return 1e-6 / self.clock_mhz

    @property
    def cycle_j(self) -> float:
        return self.power_w * self.cycle_s

    @property
    def method(self) -> str:
        """Where an energy comes from, to show beside it."""
        ours = f"; we assume the {' and '.join(self.assumed)}" if self.assumed else ""
        return (
            f"cycles times the {self.part}'s {self.current_ma:g} mA at {self.voltage_v:g} V and "
            f"{self.clock_mhz:g} MHz ({self.evidence}: {self.source}{ours})"
        )


@functools.cache
def every() -> Mapping[str, Device]:
    """By target name."""
    entries = tomllib.loads(source("power", "devices.toml").read_text(encoding="utf-8"))
    return {target: Device(**fields) for target, fields in entries.items()}


def find(target: str) -> Device | None:
    """None for a target whose energy does not come from a datasheet."""
    return every().get(target.lower())
