"""The report's section, from runs that have few of its rows."""

import re
from types import SimpleNamespace

from motecrypt.report import extracts, page
from motecrypt.report.papers import probes, rows, section
from motecrypt.report.results import Build, Results


def rendered(calls=(), builds=()):
    library = SimpleNamespace(comparable=True)
    results = Results("default", None, library, None, builds, calls, [])
    papers = section.of(results)
    return page.templates().get_template("papers.html").render(papers=papers, results=results)


def row(html, table, name):
    body = html[html.index(f'id="{table}"') :]
    found = re.search(rf"<tr><td>{re.escape(name)}</td>.*?</tr>", body, re.DOTALL)[0]
    return re.findall(r"<td.*?>(.*?)</td>", found)[2:-1]


def test_a_run_without_rows_still_has_the_papers_side():
    html = rendered()
    assert "<code>motecrypt reproduce</code>" in html
    assert row(html, "cheng-table-7", "BLMQ, 254 bits, AC4384") == [
        *("0.55", "–", "–"),
        "not run: blmq-sign cheng2 on soc",
    ]
    assert row(html, "cheng-table-7", "BLMQ, 254 bits, i7")[-1] == "cannot be measured"
    assert row(html, "batina-table-5", "m = 151, d = 2")[0] == "109,200 (read 130,500)"
    plots = extracts.plots(html)
    assert list(plots) == [f"batina-figure-{number}.svg" for number in range(1, 9)]
    assert not any("measured costs" in plot for plot in plots.values())
    names = re.findall(r' id="([^"]+)"', html)
    assert len(set(names)) == len(names)


def test_the_default_rows_give_our_side_of_every_figure():
    calls = [call.measure(None) for call in probes.ECDSA_CALLS]
    area, run = rows.default_builds()[-1].measure(None)
    html = rendered(calls, [Build(area, [run])])
    assert all("With our measured costs" in plot for plot in extracts.plots(html).values())
    assert "the cheapest broadcast is ECDSA" in html
    assert row(html, "batina-table-5", "m = 163, d = 4")[:2] == ["80,352", f"{run.busy_cycles:,}"]
    assert row(html, "batina-table-5", "m = 163, d = 3")[-1].startswith("not run")
    signing = row(html, "batina-table-4-with-our-measured-costs", "ECDSA, signing")
    assert signing[1] == f"{calls[0].energy_uj / 1e3:.3f}"
