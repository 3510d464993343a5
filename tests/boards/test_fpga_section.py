"""The report's FPGA rows."""

import dataclasses
import re

import pytest
from support.setting import full_only

from motecrypt.report import fpga, page


def section(rows):
    return page.templates().get_template("fpga.html").render(fpga=rows)


def values(html):
    return re.findall(r'data-value="([^"]*)"', html)


@pytest.fixture(scope="module")
def ntru():
    return fpga.measure(fpga.Row("icebreaker", ("ntru",), whole=False))


def test_a_core_alone_is_counted_without_its_registers(ntru):
    # Sixteen lanes of eleven bits, each bit a flip-flop; and 13 kbit of RAM.
    assert 16 * 11 < ntru.luts < 1500
    assert ntru.ram_blocks >= 4
    assert (ntru.dsp_blocks, ntru.spram_blocks, ntru.board, ntru.clock_mhz) == (0, 0, None, None)
    assert ntru.fmax_mhz > 12


def test_the_section_shows_each_figure(ntru):
    board = dataclasses.replace(
        ntru, board="icebreaker", cpu="SERV", luts=2640, spram_blocks=4, dsp_blocks=1, clock_mhz=12
    )
    shown = ["2640", "50", str(ntru.ram_blocks), "4", "1", str(ntru.fmax_mhz), "12"]
    assert values(section([board])) == shown
    assert "icebreaker, with SERV" in section([board])
    assert "ntru N=509 Q_BITS=11 LANES=16" in section([ntru])
    assert "The full report adds" in section([ntru])
    assert "The full report adds" not in section([ntru, board])


@full_only
@pytest.mark.parametrize("row", fpga.full(), ids=lambda row: row.label)
def test_every_row_reaches_its_boards_clock(row):
    figures = fpga.measure(row)
    assert figures.fmax_mhz >= {"icebreaker": 12, "ulx3s": 48}[row.board]
    assert (figures.dsp_blocks > 0) == ("montmul" in row.cores)
