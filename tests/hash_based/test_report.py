"""The report's section, from a few real rows."""

import re

from motecrypt import measure
from motecrypt.report import hash_based, hash_rows, page
from motecrypt.report.results import Results


def test_the_section_holds_what_bench_gives():
    costs = [
        measure.bench(step.operation, step.params, target="msp430", recipe=step.recipe)
        for step in hash_rows.steps("hors-chain")
    ]
    results = Results("sample", None, None, None, builds=[], benchmarks=costs, misfits=[])
    html = (
        page.templates().get_template("hash_based.html").render(hash_based=hash_based.rows(results))
    )
    numbers = [float(text) for text in re.findall(r'data-value="(.+?)"', html)]
    sizes = [128, 128, 512 * 129, 528, 8219, 8255, 9247]
    assert numbers == [*sizes, *(c.cycles for c in costs), *(c.energy_uj for c in costs)]
    assert [cost.is_extrapolated for cost in costs] == [True, False, False]
    assert ">modelled</a>" in html
    # Its 9 KB of state, a signature and the call's own memory pass the part's 10 KB.
    assert "<td>verifier</td>" in html
