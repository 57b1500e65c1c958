import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """Experiments look for stored games under `results/`."""
    monkeypatch.chdir(tmp_path)
