"""Standard output as a real process meets it: redirected, full, closed, or read by a program that stops early."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

EVENKEEL = [sys.executable, "-m", "evenkeel.cli"]
LINES = ["--help", "cards --format csv", "bots list --format csv", "bots list"]


def test_redirected_output_is_utf_8_whatever_the_system_prefers(tmp_path):
    (tmp_path / "new.toml").write_text('cards.BSG1-098.title = "Łódź é"', encoding="utf-8")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "capture_output": True}
    table = subprocess.run([*EVENKEEL, "cards", "--format", "csv", "--scenario", "new.toml"], **options)
    assert "Łódź é" in table.stdout.decode()
    assert "Łódź" in subprocess.run([*EVENKEEL, "rules", "Łódź"], **options).stderr.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(("redirection", "reason"), [(">/dev/full", "No space left on device"), (">&-", "Bad file")])
def test_output_that_cannot_be_written_is_one_line_of_error(line, redirection, reason):
    ended = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *EVENKEEL, *line.split()], capture_output=True)
    assert ended.returncode == 1
    assert ended.stderr.decode().splitlines()[-1].startswith(f"Error: Cannot write the output: {reason}")
    assert b"Traceback" not in ended.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
@pytest.mark.parametrize("line", LINES)
def test_a_reader_that_has_gone_ends_the_command_quietly(line):
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*EVENKEEL, *line.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, b"Error" in ended.stderr) == (1, False)
