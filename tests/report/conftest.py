"""Real reports, made by the command. Without FULL=1 they hold a sample of the default rows."""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from support.cell_library import ihp_file
from support.command import Outcome, motecrypt
from support.setting import FULL

from motecrypt.flow import tools
from motecrypt.report import fpga, matrix


@dataclass(frozen=True)
class Report:
    folder: Path
    outcome: Outcome
    on_reference: bool

    @property
    def results(self):
        return json.loads((self.folder / "results.json").read_text())


def sample(whole):
    def is_kept(row):
        if row.target.startswith("soc") and row.params == "sect163k1":
            return row.call in matrix.MAIN_CALLS
        if row.params == "secp256r1" and row.call == matrix.SIGN_WITH_NONCE:
            return row.target.startswith("soc")
        if row.params in ("rsa1024", "dsa1024", "secp160r1") and row.target == "cortex-m4":
            return row.call in (matrix.SIGN, matrix.VERIFY) or row.params != "secp160r1"
        return (row.params, row.call) == ("sect163k1", matrix.SIGN_WITH_NONCE)

    builds = [row for row in whole.cores if row.parameters in ({"D": 4}, {"D": 15}, {"W": 32})]
    calls, placed = list(filter(is_kept, whole.calls)), [fpga.Row("icebreaker", ("ntru",), False)]
    return dataclasses.replace(whole, cores=builds, calls=calls, fpgas=placed)


@pytest.fixture(scope="session", params=["reference", "fallback"])
def report(request, tmp_path_factory):
    on_reference = request.param == "reference"
    library = ihp_file() if on_reference else tools.path("osu018")
    folder = tmp_path_factory.mktemp("report") / "new folder"
    rows = matrix.default() if FULL else sample(matrix.default())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matrix, "default", lambda: rows)
        outcome = motecrypt("report", "--out", folder, "--liberty", library).succeeded()
    return Report(folder, outcome, on_reference)
