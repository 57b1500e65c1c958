"""`evenkeel deck value` and `evenkeel deck improve`."""

import json
import os
import shlex
import sys

import pytest

from evenkeel.analysis.bsg.worth.deck_trials import DeckTrials
from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.decks import read_collection

from .test_deck import evenkeel

QUICK = ["--against", "fleet", "--workers", "1"]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_value_prints_a_row_for_each_card_of_a_file_named_like_a_deck_of_the_field(tmp_path):
    (tmp_path / "rush.txt").write_text(evenkeel("deck", "show", "rush", "--set", "decks.rush.Stims=Angry").stdout)
    result = evenkeel("deck", "value", "rush.txt", "--games", "200", "--workers", "1", "--out", "v", "--format", "json")
    rows = json.loads(result.stdout)
    assert sum(row["copies"] for row in rows) == 60
    assert "most of this ranking is chance" in result.stderr
    assert "Angry" in [row["card"] for row in rows]
    assert all(row["low"] < row["value"] < row["high"] and row["n"] == 10 for row in rows)
    assert "Value against the win rate when drawn" in (tmp_path / "v" / "report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_stopped_search_goes_on_to_the_answer_of_one_that_was_not(tmp_path, monkeypatch):
    (tmp_path / "own.csv").write_text("Card,Owned\nRaptor 227,4\nTom Zarek - Political Prisoner,4\nAngry,\n")
    search = ["deck", "improve", "rush", *QUICK, "--games", "6000", "--lock", "stims", "--owned", "own.csv"]
    search += ["--check-with", "none", "--set", "decks.rush.Mr. Gaeta, Brilliant Officer=blank", "--format", "json"]
    whole, trials, real = evenkeel(*search, "--out", "whole"), [], DeckTrials._trial

    def stopped_once(*arguments):
        trials.append(arguments[-1])
        if len(trials) == 4:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(DeckTrials, "_trial", stopped_once)
    monkeypatch.setattr(os, "_exit", sys.exit)
    assert "run the same command to go on" in evenkeel(*search, "--out", "parts").stderr
    resumed = evenkeel(*search, "--out", "parts", "--report", "parts.md")
    assert "Going on from the 3 finished trials" in resumed.stderr
    assert resumed.stdout == whole.stdout
    assert (tmp_path / "parts" / "deck.txt").read_text() == (tmp_path / "whole" / "deck.txt").read_text()
    rows = json.loads(whole.stdout)
    assert {row["add"] for row in rows} <= {"Raptor 227", "Tom Zarek, Political Prisoner"}
    assert rows[0]["total_gain"] > rows[0]["low"] > 0
    assert "differs in: seed" in evenkeel(*search, "--out", "parts", "--seed", "2").stderr

    page = (tmp_path / "parts.md").read_text(encoding="utf-8")
    command = shlex.split(page[page.index("`evenkeel deck improve") + 1 :].split("`")[0])
    assert evenkeel(*command[1:], "--out", "parts", "--format", "json", "--no-report").stdout == whole.stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["improve", "rush", "--set", "decks.rush.Stims=5"], "5 copies"),
        (["value", "rush", "--set", "decks.rush.Stims=0"], "needs at least 60"),
        (["improve", "rush", "--lock", "Stimms"], 'Did you mean "Stims"'),
        (["improve", "rush", "--owned", "binder.txt"], "binder.txt"),
        (["improve", "rush", "--swaps", "0"], "swaps must be"),
        (["improve", "rush", "--check-with", "lookahed"], "Did you mean lookahead"),
        (["improve", "builtin"], "one deck to improve, not 9"),
        (["improve", "rush", "--games", "5000", "--minutes", "1"], "not both"),
        (["improve", "rush", "--base", "Celestria"], "--base: there is no base"),
        (["value", "rush", "--games", "10"], "from 80"),
        (["value", "--band", "nan"], "band must be"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, words, reason):
    result = evenkeel("deck", *words, *QUICK)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_card_sheet_with_a_column_of_owned_copies_is_a_collection(tmp_path):
    header, *rows = evenkeel("cards", "--format", "csv").stdout.splitlines()
    counted = [f"{row},{'3' * row.startswith(('BSG1-007', 'BSG2-149'))}" for row in rows]
    (tmp_path / "own.csv").write_text("\n".join([f"{header},Owned", *counted]), encoding="utf-8")
    assert read_collection(shipped_components(), "own.csv").cards == {"BSG2-149": 3}
