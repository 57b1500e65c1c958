"""`evenkeel deck build` and `evenkeel deck meta`."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from evenkeel.analysis.bsg.worth.deck_trials import DeckTrials

BUILD = "deck build --against fleet --against rush --lock '2 Stims' --games 2000"
META = "deck meta rush fleet --set cards.Stims.banned=true --rounds 1 --games 2200"


def decks_in(folder):
    return {file.relative_to(folder): file.read_text() for file in Path(folder).rglob("*.txt")}


@pytest.mark.slow
@pytest.mark.parametrize(("line", "heading"), [(BUILD, "How it was found"), (META, "Cards that moved")])
def test_a_stopped_command_goes_on_to_the_answer_of_one_that_was_not(evenkeel, monkeypatch, line, heading):
    rest, trials, real = "--workers 1 --format json --table rates", [], DeckTrials._trial
    whole = evenkeel(f"{line} {rest} --out whole --no-report")
    assert {row["bots"] for row in json.loads(whole.stdout)} == {"heuristic", "expert"}

    def stopped_once(*arguments):
        trials.append(arguments[-1])
        if len(trials) == 6:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(DeckTrials, "_trial", stopped_once)
    monkeypatch.setattr(os, "_exit", sys.exit)
    assert "run the same command to go on" in evenkeel(f"{line} {rest} --out parts", 130).stderr
    resumed = evenkeel(f"{line} {rest} --out parts --report parts.md --charts svg")
    assert "Going on from the 5 finished trials" in resumed.stderr
    assert resumed.stdout == whole.stdout
    assert decks_in("parts") == decks_in("whole") != {}
    assert "differs in: seed" in evenkeel(f"{line} {rest} --out parts --seed 2", 2).stderr

    page, played = Path("parts.md").read_text(encoding="utf-8"), len(trials)
    assert heading in page
    command = shlex.join(shlex.split(page[page.index("`evenkeel deck ") + 1 :].split("`")[0])[1:])
    assert "With expert bots" in evenkeel(f"{command} --out parts --workers 1 --no-report").stdout
    assert len(trials) == played

    edited = Path("parts", max(decks_in("parts")))
    evenkeel(f"deck check {edited}")
    edited.write_text("my own notes")
    assert "--force" in evenkeel(f"{line} {rest} --out parts", 2).stderr
    assert edited.read_text() == "my own notes"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("build --lock Stimms", "--lock: there is no card 'Stimms'. Did you mean"),
        ("build --owned binder.txt", "binder.txt"),
        ("build --games 10", "from 2,000"),
        ("meta --rounds 0", "rounds must be"),
        ("meta rsh", "Did you mean rush"),
        ("meta random:1..31", "at most 30 decks"),
        ("meta rush --set cards.Stimms.banned=true", "Stims"),
        ("meta rush --games 10", "from 2,060"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(evenkeel, tmp_path, line, reason):
    result = evenkeel(f"deck {line}", 2)
    assert reason in result.stderr
    assert (result.stdout, list(tmp_path.iterdir())) == ("", [])
