"""The cocotb benches of ntru, and the model that judges them."""

import random

import numpy as np
import pytest
from support.benches import run_benches

from motecrypt.rtl import cores
from motecrypt.rtl.ntru import model

SHAPES = [(167, 7, 1, 1), (167, 7, 14, 1), (509, 11, 32, 0), (1024, 16, 40, 0), (5, 2, 9, 1)]
BUILDS = [dict(zip(("N", "Q_BITS", "LANES", "ASIC"), shape, strict=True)) for shape in SHAPES]
BENCHES = [
    "computes_at_every_length",
    "extreme_operands_take_the_same_time",
    "only_the_stated_bits_of_an_operand_count",
    "identifies_itself",
    "a_refused_access_disturbs_nothing",
    "clear_stops_a_command_and_zeroes_every_polynomial",
    "the_interrupt_is_a_maskable_level",
]


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_core_matches_model(build, tmp_path):
    run_benches("ntru", BUILDS, build, BENCHES, tmp_path)


@pytest.mark.parametrize(("n", "q_bits"), [(1, 2), (167, 7), (509, 11)])
def test_the_model_agrees_with_numpy(n, q_bits):
    rng = random.Random(n)
    a = [rng.getrandbits(q_bits) for _ in range(n)]
    b, addend = (rng.choices((-1, 0, 1), k=n) for _ in range(2))
    folded = np.append(np.convolve(a, b), 0).reshape(2, n).sum(axis=0)
    assert model.convolve(a, b, addend, q_bits) == list((folded + addend) % 2**q_bits)


@pytest.mark.parametrize(
    ("chosen", "q_bits"), [({}, 11), ({"n": 167}, 7), ({"Q_BITS": 11, "N": 167}, 11)]
)
def test_the_modulus_follows_the_length_unless_it_is_chosen(chosen, q_bits):
    assert cores.get("ntru").resolve(chosen)["Q_BITS"] == q_bits
