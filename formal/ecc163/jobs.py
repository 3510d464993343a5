"""Which properties of ecc163 are checked, and at which sizes."""

from collections.abc import Mapping
from typing import Literal

from motecrypt.flow.paths import source
from motecrypt.formal.symbiyosys import Task
from motecrypt.rtl import cores
from motecrypt.rtl.ecc163 import model

CONTROL_JOBS = ("wishbone", "termination", "secrecy")

# The quickest build, in which a search from reset can reach a result.
TOY = {"M": 3, "D": 2, "SQUARER": 1, "X_ONLY": 1}
_MULTIPLIER_M = 7  # the field whose polynomial multiplier.sv states


def control_task(
    job: str, mode: Literal["prove", "bmc", "cover"], parameters: Mapping[str, int]
) -> Task:
    cycles = {
        "KOBLITZ_CYCLES": model.busy_cycles(parameters, koblitz=True),
        "RANDOM_CYCLES": model.busy_cycles(parameters, koblitz=False),
    }
    files = [source("formal", "common", "wishbone_rules.sv")]
    files += [source("formal", "ecc163", name) for name in ("harness.sv", "ports.svh", f"{job}.sv")]
    depth = 3 if mode == "prove" else cycles["KOBLITZ_CYCLES"] + 16
    return Task(job, mode, depth, {**parameters, **cycles}, files)


def multiplier_task(mode: Literal["prove", "cover"], digit_size: int) -> Task:
    files = [source("formal", "ecc163", "multiplier.sv")]
    return Task("multiplier", mode, _MULTIPLIER_M + 4, {"D": digit_size}, files)


def tasks(full: bool) -> list[Task]:
    """Control is proved at full size; arithmetic and reachability at the toy size."""
    shapes: list[dict[str, int]] = [{}, {"SQUARER": 0, "X_ONLY": 1}]
    if full:
        shapes += [{"D": 1}, {"M": 131, "D": 32}, {"M": 139, "D": 7}, {"M": 151, "SQUARER": 0}]
        shapes += [{"M": 233}, {"M": 283}]
    builds = [cores.get("ecc163").resolve(shape) for shape in shapes]
    return [
        *(control_task(job, "prove", build) for job in CONTROL_JOBS for build in builds),
        *(control_task(job, "cover", TOY) for job in CONTROL_JOBS),
        *(multiplier_task("prove", digit_size) for digit_size in range(1, _MULTIPLIER_M)),
        multiplier_task("cover", 3),
    ]
