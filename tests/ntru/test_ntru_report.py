"""The report's section, from a few real rows."""

import re

import pytest

from motecrypt import measure
from motecrypt.report import key_transport, page, transport_rows
from motecrypt.report.results import Results


def test_the_section_adds_up_what_bench_gives():
    schemes = [s for s in transport_rows.SCHEMES if s.params in ("ntru167", "sect163k1")]
    steps = dict.fromkeys(step for s in schemes for step in (*s.sending, s.receiving))
    costs = [measure.bench(step.operation, step.params, target="cortex-m4") for step in steps]
    results = Results("sample", None, None, None, builds=[], benchmarks=costs, misfits=[])
    template = page.templates().get_template("key_transport.html")
    html = template.render(key_transport=key_transport.rows(results))

    def row(level, sender, receiver, bits, sent):
        cycles, energy = sum(c.cycles for c in sender), sum(c.energy_uj for c in sender)
        per_bit = 1000 * (energy + receiver.energy_uj) / bits
        return [level, cycles, receiver.cycles, energy, receiver.energy_uj, bits, per_bit, sent]

    encrypt, decrypt, keygen, agree = costs
    assert [float(text) for text in re.findall(r'data-value="(.+?)"', html)] == pytest.approx(
        row(32, [encrypt], decrypt, 160, 147) + row(77, [keygen, agree], agree, 163, 22)
    )
