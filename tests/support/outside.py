"""Runs what a user would type, in a folder outside the checkout."""

import os
import sysconfig

from motecrypt.flow import process, tools
from support.command import motecrypt


def run(*command, cwd, stdin=b"", check=True):
    """With the installed tools and this Python's programs on PATH."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), process.search_path()])
    result = process.run(
        command, cwd=cwd, stdin=stdin, env={"PATH": path}, timeout=1800, check=False
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert result.returncode == 0 or not check, (result.stdout + result.stderr)[-3000:]
    return result


def export_core(folder, core, parameters=None, *flags):
    settings = [f"-P{name}={value}" for name, value in (parameters or {}).items()]
    motecrypt("export", core, *settings, *flags, "--out", folder).succeeded()
    return folder


def icarus(folder, top, *sources, flags=()):
    """Compiles as Verilog-2005, without Icarus's extensions and with no warning."""
    strict = ["-g2005", "-gno-xtypes", "-Wall", *flags, "-s", top, "-o", f"{top}.vvp"]
    assert run(tools.path("iverilog"), *strict, *sources, cwd=folder).stderr == ""
    return folder / f"{top}.vvp"


def run_bench(folder, top, *arguments):
    program = icarus(folder, f"{top}_tb", *sorted(folder.glob("rtl/*.v")), f"tb/{top}_tb.v")
    return run("vvp", program, *arguments, cwd=folder, check=False)
