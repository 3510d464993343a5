"""A user's own core, in `area` and `power`."""

import shutil

import pytest
from support import extending
from support.cell_library import ihp, ihp_file
from support.command import motecrypt, spawn
from support.extending import SAMPLES, edit
from support.setting import ROOT
from support.small_core import CORE, FACTOR, script

from motecrypt import measure
from motecrypt.power import core as core_flow

pytestmark = pytest.mark.usefixtures("outside")


def figures(*arguments):
    return motecrypt(*arguments, "--json").succeeded().json()


def test_the_manuals_core_is_measured():
    examples = extending.commands("mul16")
    size = spawn(*examples["area"], "--json").succeeded().json()
    assert size["flip_flops"] == 16 + 32 + 5 + 1
    assert "bus port" in size["blocks_ge"]
    run = figures(*examples["power"])
    assert (run["busy_cycles"], run["cycles"]) == (8 * 4, 8 * (4 + 2 * 2))
    assert (run["core"], run["params"], run["security_bits"]) == ("mul16", None, None)
    assert run["energy_nj_per_bit"] == pytest.approx(run["energy_uj"] * 1e3 / 128)
    assert "as written" in motecrypt(*examples["power"]).succeeded().out


def test_the_first_format_is_still_read():
    assert measure.power(SAMPLES / "core-1", parameters={"D": 4}).busy_cycles == 32


def test_a_folder_gets_the_figures_that_a_core_of_ours_would(outside):
    shutil.copy(ROOT / "tests/power/small_core.sv", outside)
    (outside / "core.toml").write_text(
        'format_version = 1\ntop = "small_core"\nsources = ["small_core.sv"]\nstimulus = "s.py"\n'
        'common = ["mc_clock_gate"]\nasic_parameter = true\nblocks = {u_sum = "sum"}\n'
    )
    (outside / "s.py").write_text(
        f"def stimulus(bus, parameters):\n    bus.write(4, {FACTOR})\n"
        f"    bus.write(8, {script(20)[1].value})\n    bus.write(0, 20)\n    bus.wait(21)\n"
        f"    bus.expect(12, {script(20)[-1].value})\n    return 32\n"
    )
    ours, theirs = (
        core_flow.power(CORE, {}, script(20), ihp()),
        measure.power(".", liberty=ihp_file()),
    )
    assert (theirs.energy_uj, theirs.blocks_uw) == (ours.energy_uj, ours.blocks_uw)
    assert "latches and gated clocks" in theirs.method


def test_clocks_are_gated_on_request(outside):
    plain = figures("power", "mul16", "-P", "D=4", "--liberty", ihp_file())
    edit(outside / "mul16/core.toml", "top =", "gate_clocks_from = 8\ntop =")
    gated = figures("power", "mul16", "-P", "D=4", "--liberty", ihp_file())
    assert gated["idle_pj_per_cycle"] < plain["idle_pj_per_cycle"] / 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_give_the_same(outside, encoding):
    clean = figures("power", "mul16", "-P", "D=4")
    for name in ("core.toml", "mul16.sv"):
        path = outside / "mul16" / name
        path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert figures("power", "mul16/core.toml", "-P", "d=4") == clean


def test_an_included_file_counts_and_errors_name_their_place(outside):
    (outside / "core.toml").write_text(
        'format_version = 1\ntop = "t"\nsources = ["t.v"]\n'
        "parameters.Rows = {default = 2, values = [2]}\n"
    )
    (outside / "t.v").write_text(
        '`ifdef SIM `include "absent.vh" `endif // $readmemh\n`include "width.vh"\n'
        "module t #(parameter Rows = 1) (input c, input [Rows*`W-1:0] d,\n"
        "  output reg [Rows*`W-1:0] q);\n  always @(posedge c) q <= d;\nendmodule\n"
    )
    for width in (1, 3):
        (outside / "width.vh").write_text(f"`define W {width}\n")
        assert figures("area", ".")["flip_flops"] == 2 * width
    motecrypt("area", ".", "-P", "rows=3").refused(2, "takes only 2")
    motecrypt("power", ".").refused(2, "names no stimulus")
    edit(outside / "core.toml", "top =", 'stimulus = "mul16/stimulus.py"\ntop =')
    edit(outside / "mul16/stimulus.py", 'parameters["D"]', 'parameters["Rows"]')
    motecrypt("power", ".").refused(2, "lacks the input clk_i", "irq_o")
    edit(outside / "t.v", "q <= d", "q <= <= d")
    motecrypt("area", ".").refused(2, "t.v:5:", "syntax error")


def test_a_stimulus_may_print_and_take_a_parameter_set(outside):
    motecrypt("power", "mul16", "--params", "K-163").refused(2, "leave out --params")
    stimulus = outside / "mul16/stimulus.py"
    edit(stimulus, "parameters):", "parameters, params):\n    print(params)")
    edit(stimulus, "return 8 * 16", 'return params["p"].bit_length()')
    motecrypt("power", "mul16").refused(2, "give --params")
    run = spawn("power", "mul16", "-P", "D=4", "--params", "brainpool.toml", "--json").json()
    assert (run["params"], run["security_bits"]) == ("brainpoolP256r1", 128)
    assert run["energy_nj_per_bit"] == pytest.approx(run["energy_uj"] * 1e3 / 256)


@pytest.mark.parametrize(
    ("name", "old", "new", "status", "words"),
    [
        ("stimulus.py", "a * b", "a * b ^ 1", 3, "at 0x0, not 0x"),
        ("stimulus.py", '16 // parameters["D"] + 1', "2", 3, "no interrupt in 2 cycles"),
        ("stimulus.py", "bus.expect(0, a * b)", "pass", 2, "expect a result"),
        ("stimulus.py", "expect(0", "expect(8", 2, "counts only 2 words"),
        ("stimulus.py", "write(0", "write(1", 2, "line 7: the offset 0x1"),
        ("stimulus.py", "a << 16", "a << 40", 2, "does not fit 32 bits"),
        ("stimulus.py", '"D"', '"E"', 2, "line 8: KeyError"),
        ("stimulus.py", "return 8 * 16", "return", 2, "number of bits"),
        ("stimulus.py", "return 8 * 16", "raise SystemExit(0)", 2, "ended its process"),
        ("stimulus.py", "def stimulus", "def", 2, "SyntaxError"),
        ("mul16.sv", "endmodule", 'initial $readmemh("f", x); endmodule', 2, "$readmemh"),
        ("core.toml", "format_version = 1", "format_version = 2", 2, "only `format_version = 1`"),
        ("core.toml", "format_version = 1", "", 2, "begins with `format_version = 1`"),
        ("core.toml", "sources", "source", 2, "did you mean sources"),
        ("core.toml", '"mul16"', '"mul16; stat"', 2, "top: string should match"),
        ("core.toml", "mul16.sv", "absent.sv", 2, "cannot read the Verilog file"),
        ("core.toml", "stimulus.py", "absent.py", 2, "does not exist"),
        ("core.toml", "_slave", "", 2, "did you mean mc_wishbone_slave"),
        ("core.toml", "default = 2", "default = 9", 2, "not one of its values"),
        ("core.toml", "default", "defualt", 2, "key of parameters.D"),
        ("core.toml", "range = [1, 8]", "", 2, "either values"),
        ("core.toml", "[blocks]", "[blocks", 2, "not TOML"),
    ],
)
def test_a_mistake_is_named(outside, name, old, new, status, words):
    edit(outside / "mul16" / name, old, new)
    motecrypt("power", "mul16", "-P", "D=4").refused(status, words)


def test_a_name_that_is_neither_core_nor_folder(outside):
    motecrypt("area", "ecc136").refused(2, "did you mean ecc163")
    motecrypt("area", "./absent").refused(2, "cannot read the core manifest")
    (outside / "ntru").mkdir()
    motecrypt("area", "ntru", "-P", "N=1").refused(2, "ntru takes 2 to 1024")
