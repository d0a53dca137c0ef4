import os
import signal

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# The tests start fifthcard hundreds of times, and compiling it is half of each start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# They already keep every core busy.
os.environ |= {"OPENCV_FOR_THREADS_NUM": "1", "OPENBLAS_NUM_THREADS": "1"}
# A run in the background ignores Ctrl-C, and would hand that down to the commands that it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def settings_file(tmp_path, monkeypatch):
    """No test reads or writes the settings of whoever runs it."""
    path = tmp_path / "config" / "settings.toml"
    path.parent.mkdir()
    monkeypatch.setenv("FIFTHCARD_CONFIG", str(path))
    return path


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--thorough", action="store_true", help="every hand, row and round")


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not allowed to skip: {report.longrepr}"
    return report


@pytest.fixture
def phone():
    from phone import streaming

    with streaming() as phone:
        yield phone
