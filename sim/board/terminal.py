"""Puts a simulated board behind a pseudo-terminal, where it looks like a board on a serial port."""

import contextlib
import os
import select
import subprocess
import tty
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from motecrypt.flow import process
from motecrypt.sim.board import model
from motecrypt.soc.boards.catalog import Design


def serve(
    simulator: Path, design: Design, firmware: Path, ready: Callable[[str], None]
) -> NoReturn:
    """Runs until it is interrupted. `ready` gets the port's path once the firmware has started."""
    with contextlib.ExitStack() as stack:
        board_end, host_end = os.openpty()
        # While this end is open, the port outlives its users. When it closes, even by SIGKILL,
        # the simulator sees the end of its input.
        stack.callback(os.close, host_end)
        stack.callback(os.close, board_end)
        tty.setraw(host_end)
        child = stack.enter_context(
            subprocess.Popen(
                model.command(simulator, design, firmware),
                stdin=board_end,
                stdout=board_end,
                stderr=subprocess.PIPE,
                env=process.environment(),
                start_new_session=True,
            )
        )
        stack.callback(child.kill)
        assert child.stderr
        # The firmware greets with one byte. Standard error wakes us if the simulator ends instead.
        if host_end in select.select([host_end, child.stderr.fileno()], [], [])[0]:
            os.read(host_end, 1)
            ready(os.ttyname(host_end))
        errors = child.stderr.read()
        raise model.failure(design, child.wait(), errors)
