import shlex

import pytest
from click.testing import CliRunner

from evenkeel.cli import main


@pytest.fixture
def evenkeel(tmp_path, monkeypatch):
    """Runs a command line in a new folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, code=0):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke
