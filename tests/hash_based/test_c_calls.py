"""Runs calls.c: whole lives with cancels and failed stores, fuzzed parsers, and constant time."""

import dataclasses
import subprocess
from pathlib import Path

from support.setting import FULL

from motecrypt.flow import tools
from motecrypt.sim.host.target import HOST, SANITISED
from motecrypt.sim.target import Options
from motecrypt.sw.catalog import images, library


def passes(toolchain, folder, rounds, *watcher):
    sources = [Path(__file__).with_name("calls.c"), *images.library_objects(toolchain)]
    flags = [*toolchain.flags, *(f"-I{include}" for include in library.include_folders())]
    subprocess.run([tools.path("cc"), *flags, *sources, "-o", folder / "calls"], check=True)
    done = subprocess.run([*watcher, folder / "calls", str(rounds)], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr[:4000]) == (0, "")


def test_under_the_sanitisers(tmp_path):
    passes(SANITISED.toolchain(Options()), tmp_path, 5000 if FULL else 120)


def test_the_seed_steers_no_branch_and_no_address(tmp_path):
    toolchain = dataclasses.replace(HOST.toolchain(Options()), flags=["-DMC_VALGRIND", "-gdwarf-4"])
    passes(toolchain, tmp_path, 0, tools.path("valgrind"), "--quiet", "--error-exitcode=97")
