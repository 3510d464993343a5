import functools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from motecrypt.flow import jobs, process
from motecrypt.flow.errors import ToolError


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MOTECRYPT_CACHE", str(tmp_path / "cache"))


def shell(script):
    return jobs.Job(script, functools.partial(process.run, ["sh", "-c", script]))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid_file):
    try:
        return "(zombie)" in Path("/proc", pid_file.read_text().strip(), "status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_results_come_in_the_order_of_the_jobs():
    finished = []
    work = [shell("sleep 0.5; echo slow"), shell("echo quick")]
    results = jobs.run_all(work, workers=2, on_done=finished.append)
    assert [result.stdout for result in results] == [b"slow\n", b"quick\n"]
    assert sorted(job.label for job in finished) == sorted(job.label for job in work)


def test_a_failure_names_its_cause_and_stops_the_other_tools(tmp_path):
    pid = tmp_path / "pid"
    endless = shell(f"echo $$ > {pid}; exec sleep 600")
    failing = shell(f"until [ -s {pid} ]; do sleep 0.05; done; echo 'error: no luck'; exit 1")
    with pytest.raises(ToolError, match="sh failed: error: no luck"):
        jobs.run_all([endless, failing], workers=2)
    wait_for(lambda: has_ended(pid))


def test_ctrl_c_stops_the_workers_and_their_tools(tmp_path):
    pid = tmp_path / "pid"
    program = f"""
import functools, signal
from motecrypt.flow import jobs, process
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
work = functools.partial(process.run, ["sh", "-c", "echo $$ > {pid}; exec sleep 600"])
try:
    jobs.run_all([jobs.Job("", work)] * 3, workers=1)
except KeyboardInterrupt:
    print("stopped")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-c", program], start_new_session=True, **pipes) as run:
        wait_for(lambda: pid.exists() and pid.read_text())
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=60)[0] == b"stopped\n"
    wait_for(lambda: has_ended(pid))


def test_a_tool_that_hangs_is_stopped():
    with pytest.raises(ToolError, match=r"sleep did not finish in 0\.2 s"):
        process.run(["sleep", "600"], timeout=0.2)


def test_build_variables_do_not_reach_a_tool(monkeypatch):
    monkeypatch.setenv("OPT", "-broken")
    assert process.run(["sh", "-c", "echo ${OPT-unset}"]).stdout == b"unset\n"
