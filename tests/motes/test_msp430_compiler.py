"""clang 14 turns `*p++ - x` into `sub @p+, x`, which is `x - *p++`. It never uses that rightly."""

import re
import subprocess

from motecrypt.flow import tools
from motecrypt.sim import targets
from motecrypt.sim.target import Options
from motecrypt.sw.catalog import images, library

SWAPPED = re.compile(r"\bsub(?:\.b)?\s+@r\d+\+")


def test_no_subtraction_in_the_library_is_miscompiled(tmp_path):
    toolchain = targets.get("msp430").toolchain(Options())
    flags = [*images.compiler_flags(toolchain), *(f"-I{f}" for f in library.include_folders())]
    command = [tools.path(toolchain.compiler), *flags, "-S", *library.sources()]
    subprocess.run(command, cwd=tmp_path, check=True)
    listings = sorted(tmp_path.glob("*.s"))
    assert len(listings) == len(library.sources())
    assert [path.name for path in listings if SWAPPED.search(path.read_text())] == []
