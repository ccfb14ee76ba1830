"""No test touches a player's saves, in CI none may be skipped, and the slowest files begin first."""

import gc
import os
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest

# Read when numpy is first imported. Small products are faster on one thread.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests read English, whatever this machine speaks.
os.environ["LANGUAGE"] = "en"
# The tests start hundreds of Pythons. With no bytecode kept, each would compile numpy, pyglet and the game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

SLOWEST = (
    "tests/betafite/window/test_night.py",
    "tests/plates/test_machine_campaign.py",
    "tests/betafite/editor/test_steady.py",
    "tests/betafite/window/",
    "tests/betafite/app/",
    "tests/betafite/",
)
"""In the order in which they begin. The rest are small files, which let the workers end together."""


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as a window test mostly waits. Each file runs in one process, so one file needs none."""
    cores = yield
    return 0 if len(config.args) == 1 and not Path(config.args[0]).is_dir() else cores + 1


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(each) for each in SLOWEST])


def pytest_collection_finish():
    """The tests and their modules stay to the end, and a build of a screen makes thousands of short-lived tuples."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _homes(tmp_path_factory):
    """The folder of all the homes. The first is for fixtures that outlive one test."""
    homes = tmp_path_factory.mktemp("homes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BETAFITE_HOME", mkdtemp(dir=homes))
        yield homes


@pytest.fixture(autouse=True)
def _own_home(_homes, monkeypatch):
    """Not by `mktemp`, which lists all the folders that it has made before."""
    monkeypatch.setenv("BETAFITE_HOME", mkdtemp(dir=_homes))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _with_skip_failed((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _with_skip_failed((yield))


def _with_skip_failed(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report
