"""Which properties of ntru are checked, and at which sizes."""

from collections.abc import Mapping
from typing import Literal

from motecrypt.flow.paths import source
from motecrypt.formal.symbiyosys import Task
from motecrypt.rtl.ntru import model

CONTROL_JOBS = ("wishbone", "termination", "secrecy")
TOY = {"N": 5, "Q_BITS": 3, "LANES": 2}

_FULL_SIZES = ({"N": 167, "Q_BITS": 7, "LANES": 1}, {"N": 509, "Q_BITS": 11, "LANES": 32})
# From reset, this is long enough for two passes of the toy, or to clear it in the middle of one.
_SEARCH_DEPTH = 18


def task(
    job: str,
    mode: Literal["prove", "bmc", "cover"],
    sizes: Mapping[str, int] = TOY,
    depth: int = _SEARCH_DEPTH,
) -> Task:
    files = [source("formal", "common", "wishbone_rules.sv")]
    files += [source("formal", "ntru", name) for name in ("harness.sv", "ports.svh", f"{job}.sv")]
    # ABC propagates the schedule's constants, and so takes a second where Yices takes many minutes.
    engine = "abc bmc3" if (job, mode) == ("arithmetic", "bmc") else Task.engine
    return Task(job, mode, 3 if mode == "prove" else depth, sizes, files, engine)


def arithmetic_task(mode: Literal["bmc", "cover"], n: int, q_bits: int, lanes: int) -> Task:
    """The search spans the whole command, so it leaves no case out."""
    cycles = model.busy_cycles(n, lanes)
    sizes = {"N": 7, "Q_BITS": q_bits, "LANES": lanes, "LENGTH": n, "CYCLES": cycles}
    return task("arithmetic", mode, sizes, cycles + 3)


def tasks(full: bool) -> list[Task]:
    """Control is proved at full size. Arithmetic has a short last pass, or lanes to spare."""
    shapes = [(7, 3, 3), (5, 3, 1), (3, 3, 4), *([(7, 4, 2), (6, 4, 2), (1, 4, 2)] * full)]
    return [
        *(task(job, "prove", sizes) for job in CONTROL_JOBS for sizes in _FULL_SIZES),
        *(task(job, "cover") for job in (*CONTROL_JOBS, "erasure")),
        task("erasure", "bmc"),
        *(arithmetic_task("bmc", *shape) for shape in shapes),
        arithmetic_task("cover", 3, 3, 2),
    ]
