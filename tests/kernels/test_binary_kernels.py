"""Each target's binary-field kernels against Python's integers, in its simulator."""

import dataclasses
import itertools
from pathlib import Path
from random import Random

import pytest
from support.curves import Field
from support.probe import CONFIGURATIONS
from support.setting import FULL

from motecrypt.sim import runner, targets
from motecrypt.sw.catalog import operations

(PROBE,) = operations.read_table(Path(__file__).parent / "probes/gf2_ops.toml")
KARATSUBA = dataclasses.replace(PROBE, set_symbol="mc_gf2_karatsuba_of_{set.name}")
FIELDS = {entry.poly: entry for entry in reversed(PROBE.param_sets())}.values()
MOTES = ["avr", "msp430", "cortex-m0plus", "cortex-m3", "cortex-m4", "xscale"]

each_field = pytest.mark.parametrize("chosen", FIELDS, ids=lambda entry: entry.name)


def with_options(name, *flags):
    target = targets.get(name)

    def toolchain(options):
        usual = target.toolchain(options)
        return dataclasses.replace(usual, flags=[*usual.flags, *flags])

    return dataclasses.replace(target, toolchain=toolchain)


def operands(bits, count):
    """Edges, and random values whose low bytes differ, since those place the scratch."""
    random, ones = Random(bits), (1 << bits) - 1
    edges = [0, 1, 1 << bits - 1, ones, ones // 3, ones ^ ones // 3]
    drawn = [random.getrandbits(bits) & ~0xFF | 37 * i & 0xFF for i in range(count)]
    return edges, drawn


def run(target, row, chosen, cases):
    """Gives each call's outputs, and the distinct counts."""
    inputs = [{name: value.to_bytes(72) for name, value in case.items()} for case in cases]
    results = runner.run(target, row, chosen, inputs)
    assert {(result.status, result.reason) for result in results} == {("ok", None)}
    outputs = [{n: int.from_bytes(v) for n, v in result.outputs.items()} for result in results]
    return outputs, {result.cycles or result.instructions for result in results}


def check_kernels(target, chosen, count, probe=PROBE):
    field = Field(chosen.poly)
    edges, drawn = operands(chosen.m, count * (8 if FULL else 1))
    pairs = [*itertools.product(edges, edges), *zip(reversed(drawn), drawn, strict=True)]
    outputs, counts = run(target, probe, chosen, [{"a": a, "b": b} for a, b in pairs])
    for (a, b), got in zip(pairs, outputs, strict=True):
        got["root"] = field.sqr(got["root"])
        expected = {"product": field.mul(a, b), "square": field.sqr(a), "root": a, "sum": a ^ b}
        assert got == expected, f"a={a:#x} b={b:#x}"
    assert len(counts) == 1


@each_field
@pytest.mark.parametrize("target", MOTES)
def test_kernels(target, chosen):
    check_kernels(target, chosen, 64)


@each_field
@pytest.mark.parametrize("flags", CONFIGURATIONS.values(), ids=CONFIGURATIONS)
def test_portable_kernels(flags, chosen):
    check_kernels(with_options("host", *flags), chosen, 32)


@each_field
def test_karatsuba_on_msp430(chosen):
    check_kernels("msp430", chosen, 32, KARATSUBA)
