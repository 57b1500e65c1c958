"""Every command of the ready-made studies runs, at a small size."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from evenkeel.cli import main

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.slow
def test_every_ready_made_study_runs(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    commands = re.findall("^evenkeel ((?:run|whatif|compare|report) .*)", (EXAMPLES / "README.md").read_text(), re.M)
    assert len(commands) == 13
    for command in commands:
        small = [] if command.startswith(("compare", "report")) else ["--games", "144", "--no-report"]
        result = CliRunner().invoke(main, shlex.split(command) + small, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert "changes nothing" not in result.stderr
        assert "already has that value" not in result.stderr
