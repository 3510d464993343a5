"""Batina's cost model, against what the paper prints and what our library does."""

import pytest

from motecrypt import measure
from motecrypt.report.papers import broadcast, comparing, figures, probes, tables
from motecrypt.report.papers.needs import Life

# What the paper's own formulas give for the cells that its errata name.
MISPRINTS = {
    "LDW, tree, signing": 126.6,
    "LDW, tree, verification": 12.72,
    "LDW, tree, total": 1090.9,
    "HORS-18, chains, verification": 4.96,
}


def under_the_papers_assumptions(number):
    (paper,) = tables.choose("batina", number)
    return comparing.compare(paper, {})[0].lines


@pytest.mark.parametrize(("number", "cells"), [("3", 18), ("4", 32)])
def test_the_model_gives_the_table_within_one_per_cent(number, cells):
    lines = under_the_papers_assumptions(number)
    assert len(lines) == cells
    apart = {
        line.cell.name: line.ours
        for line in lines
        if line.ours != pytest.approx(line.cell.published, rel=0.01)
    }
    assert apart == pytest.approx(MISPRINTS if number == "4" else {}, rel=0.001)


def test_the_model_finds_the_papers_best_scheme():
    """Section 5.5: HORS-18 on chains, at about 75 signatures, and five times cheaper than ECDSA."""
    (best,) = figures.winners({})
    assert (best.name, best.signatures) == ("HORS-18 on chains", 75)
    assert round(broadcast.PAPER_PRICES.ecdsa.broadcast / best.total) == 5


@pytest.mark.parametrize(
    ("name", "signatures", "capacity"),
    [("ldm80-merkle", 75, 64), ("hors18-merkle", 250, 256), ("hors18-chain", 75, 76)],
)
def test_a_real_key_has_the_nearest_size(name, signatures, capacity):
    assert Life(name, signatures).key.capacity == capacity


def test_counted_calls_at_the_measured_price_give_a_simulated_verification():
    """Under a tree an LDW verification's calls vary little, and hashing the message is 1% of it."""
    life = Life("ldw80-merkle", 16)
    found = {need: need.measure(None) for need in (*probes.PRICE_NEEDS, life)}
    probe = probes.Broadcast(costs="library", scheme=life.params, signatures=16, measure="verify")
    simulated = measure.bench(
        "merkle-verify", life.params, target="cortex-m3", parameters={"AES": 1, "HEIGHT": 4}
    )
    assert probe.value(found) == pytest.approx(simulated.energy_uj / 1e3, rel=0.03)
