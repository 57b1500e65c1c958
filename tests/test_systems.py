"""A system that cannot run Evenkeel is told so before anything is installed."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def pretend(monkeypatch):
    """Stands in for a system, and returns a list of the steps of an installation that are started on it."""

    def to_be(system, machine, build):
        started = []
        monkeypatch.setattr("platform.system", lambda: system)
        monkeypatch.setattr("platform.machine", lambda: machine)
        monkeypatch.setattr("sysconfig.get_platform", lambda: build)
        monkeypatch.setattr("subprocess.call", lambda *words, **_: started.append(words))
        setuptools = SimpleNamespace(setup=lambda distclass: started.append("setup"), Distribution=object)
        monkeypatch.setitem(sys.modules, "setuptools", setuptools)
        monkeypatch.setattr(sys, "argv", ["script"])
        return started

    return to_be


@pytest.mark.parametrize("script", ["bootstrap.py", "setup.py"])
@pytest.mark.parametrize("system", [("Darwin", "x86_64", "macosx-10.9-universal2"), ("Windows", "ARM64", "win-arm64")])
def test_an_unsupported_system_is_told_what_is_supported(pretend, script, system):
    started = pretend(*system)
    with pytest.raises(SystemExit, match=r"Evenkeel runs on Linux .*Apple silicon"):
        runpy.run_path(str(ROOT / script), run_name="__main__")
    assert started == []


@pytest.mark.parametrize(
    "system",
    [
        ("Darwin", "arm64", "macosx-10.9-universal2"),
        ("Windows", "ARM64", "win-amd64"),
        ("Linux", "aarch64", "linux-aarch64"),
    ],
)
def test_a_supported_system_goes_on(pretend, system):
    started = pretend(*system)
    runpy.run_path(str(ROOT / "setup.py"), run_name="__main__")
    assert started == ["setup"]
