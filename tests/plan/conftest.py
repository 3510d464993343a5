import pytest
from support import plans
from support.command import motecrypt

from motecrypt.plan import meter


@pytest.fixture
def run_plan(tmp_path, monkeypatch):
    """Runs the command on costs that are passed in, with its files in `tmp_path / "out"`."""

    def run(path, *flags, ask=None):
        monkeypatch.setattr(meter.Meter, "ask", staticmethod(ask or plans.costs()))
        return motecrypt("plan", path, "--out", tmp_path / "out", *flags)

    return run
