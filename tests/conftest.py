"""No test touches a player's saves, and in CI none may be skipped."""

import os

import pytest

# Read when numpy is first imported. Small products are faster on one thread.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests read English, whatever this machine speaks.
os.environ["LANGUAGE"] = "en"


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """For fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BETAFITE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BETAFITE_HOME", str(tmp_path_factory.mktemp("home")))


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
