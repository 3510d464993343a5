"""Every published figure in the data files, against the paper's own text."""

import re
from typing import NamedTuple

import pytest
from support.setting import shared

from motecrypt.report.papers import tables


class Place(NamedTuple):
    """A table's lines, from the first that starts so to the next blank one, and its columns.

    The columns left out hold times and gains, which follow from the cycles beside them.
    """

    start: str
    columns: tuple[int, ...]
    after: str = ""


PLACES = {
    "batina": {
        "2": Place("SHA-1\t", (2, 3)),
        "3": Place("communications\t", (1, 2, 3, 4, 5, 6)),
        "4": Place("LDM with Merkle\t", (1, 2, 3, 4)),
        "5": Place("131\t", (1, 2, 3, 4)),
        "6": Place("ECDSA-sign\t", (1, 2, 3, 4)),
        "7": Place("[7]\t", (2, 5, 6)),
    },
    "gouvea-lopez": {
        "1": Place("add @reg,reg\t", (2, 4)),
        **{str(n): Place("<i>", (1,), f"\nTable {n}. ") for n in (2, 3, 4, 6)},
        "5": Place("<i>", (2,), "\nTable 5. "),
        "7": Place("BN 256 bits", (1, 2)),
        "8": Place("<i>", (1, 3), "\nTable 8. "),
        "9": Place("Key Generation\t", (1, 3)),
        "10": Place("256 bits, Karatsuba", (1, 2)),
    },
    "oliveira": {
        "1": Place("Squaring\t", (1, 2)),
        "2": Place("Squaring\t", (1, 2), "\nTable 1 "),
        "3": Place("Squaring\t", (1, 2), "\nTable 2\n"),
        "4": Place("ATmega128L\t", (1, 2, 3)),
    },
    "cheng": {
        "3": Place("$A + B", (2,)),
        "6": Place("a_{opt}^{254}", (1, 2)),
        "7": Place("SK-KEM $_", (1, 2)),
    },
    "olthuis": {
        "4": Place("2.581\t", (0, 1, 2, 3)),
        **{str(n): Place("Configuration 1 [s]", (1, 2, 3, 4), f"\nTable {n}:") for n in (5, 6, 7)},
        **{str(n): Place("Input 1\t", (1, 2), f"\nTable {n}:") for n in (8, 9, 10)},
    },
}


def text_of(name):
    (path,) = shared("papers").glob(f"{name}-*.txt")
    return path.read_text(encoding="utf-8")


def numbers(cell):
    cell = re.sub(r"\(.*?\)", "", cell)
    cell = re.sub(r" ?(\\times|×) ?10\^\{?6\}?", "e6", cell)
    cell = re.sub(r"^0,", "0.", cell)  # a decimal comma
    cell = re.sub(r"\.(?=\d{3},)", "", cell)  # a point that separates thousands
    cell = re.sub(r"(?<=\d)[ ,](?=\d{3})", "", cell)
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?(?:e6)?", cell)]


def row_values(name, table, cells, columns):
    if (name, table) == ("gouvea-lopez", "1"):
        in_cycles = cells[0] in ("other", "Totals")
        return [float(cells[column + in_cycles] or 0) for column in columns]
    if (name, table) == ("gouvea-lopez", "8") and not cells[1]:
        columns = (2,)  # others' work, which has only a time
    if cells[0] == "Configuration 1 [%]":
        assert set(cells[1:]) == {"100"}
        return []
    return [
        number for column in columns if column < len(cells) for number in numbers(cells[column])
    ]


def printed(name, table):
    text = text_of(name)
    if (name, table) == ("olthuis", "5.3"):
        section = text[text.index("\n5.3.1 Barreto") : text.index("\n5.4 Communications")]
        return [float(joules) for joules in re.findall(r"on average ([\d.]+) Joule", section)]
    start, columns, after = PLACES[name][table]
    lines = text[text.index(f"\n{start}", text.index(after)) + 1 :].partition("\n\n")[0]
    rows = [line.split("\t") for line in lines.splitlines()]
    return [value for cells in rows for value in row_values(name, table, cells, columns)]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        pytest.param(paper.name, table, id=f"{paper.name} {table.heading}")
        for paper in tables.every()
        for table in paper.tables
    ],
)
def test_a_table_has_every_printed_figure_in_its_order(name, table):
    assert [cell.published for cell in table.cells] == printed(name, table.number)


@pytest.mark.parametrize("name", tables.NAMES)
def test_no_table_of_a_paper_is_missed(name):
    paper = tables.get(name)
    ours = {table.number for table in paper.tables if table.label.startswith("Table")}
    assert not ours & set(paper.unmeasured)
    assert ours | set(paper.unmeasured) == set(re.findall(r"\b[Tt]able (\d+)", text_of(name)))


def test_each_correction_is_in_the_errata():
    errata = shared("papers", "ERRATA.md").read_text(encoding="utf-8")
    cells = (cell for paper in tables.every() for table in paper.tables for cell in table.cells)
    corrected = {round(cell.corrected, 2) for cell in cells if cell.corrected}
    assert len(corrected) == 6
    assert all(f"{value:,}" in errata for value in corrected)
