"""Follows each page of the manual in a folder of its own, at a small size. `test_docs.py` parses what is not run."""

import ast
import doctest
import importlib
import inspect
import re
import shutil
import textwrap
from itertools import pairwise
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

from evenkeel.cli import main
from evenkeel.simcore import InputError, Study, run

from .manual import PAGES, ROOT, code_in, commands_in, files_in, name_of

NOT_RUN = {
    r"^(test|lint)\b": "they are bootstrap.py's own, and steps of .ci/run",
    r"^wheel\b": "it is bootstrap.py's own, and tests/test_wheel.py builds the wheel",
    r"^(measure|limits)\b": "they are bootstrap.py's own, and write pages of the manual",
    r"^serve\b": "it runs until it is stopped; tests/cli/workbench drives it",
    r"^bench\b": "it takes minutes; .ci/run has a short one",
    r"^balance .* --out results/officers$": "docs/guide/changes.md has the same search",
    r"--varied": "it prepares sixty tables; tests/analysis/learning has a shorter training",
    r"tcp://HOST": "it needs the reader's own cluster; tests/cli/test_cluster.py starts one",
    r"\b(pig|ur|bazaar|levee|harbour)\b": "it needs a game's package; tests/simcore/kit installs them",
}
PYTHON_NOT_RUN = {
    "docs/guide/own-game.md": "it is quoted from the examples",
    "examples/pig/README.md": "it needs that package",
}
READERS_OWN = {
    "mine.txt": "deck show rush",
    "old.txt": "deck show vipers",
    "new.txt": "deck show fleet",
    "theirs.csv": "deck show control --format csv",
}
"""Files that a page takes its reader to have, and the commands that print a stand-in."""
READERS_BOT = "tuned.toml"
FIRST_STUDY = "results/first"
"""The README's, which any page may read."""
MEASUREMENTS = ROOT / "docs/dev/measurements.md"
"""Its commands are run when it is written."""

GAMES, SLOW_GAMES, ROLLOUTS = 144, 4, 2
ADAPT_MINUTES = 0.01
SLOW = re.compile(r"lookahead|search|--across-bots|ladder")
BUDGETS = ("--games", "--minutes", "--cpu-minutes", "--rollouts")
TOO_FEW = re.compile(r"games must be a whole number from ([\d,]+)")
NOT_A_FIGURE = re.compile(r"\b(?:nan|inf)\b", re.I)
TABLE = re.compile(r"^(\S.*)\n-{3,} [- ]+$", re.M)
IDLE = re.compile(r"changes nothing|already has that value")


def evenkeel(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def shrunk(command):
    """Its words without their sizes, and its flags."""
    words = command.words
    kept = [word for before, word in zip(["", *words], words, strict=False) if not {before, word} & set(BUDGETS)]
    flags = {flag for option in command.resolved()[0].params for flag in option.opts}
    kept = [ADAPT_MINUTES if before == "--adapt" else word for before, word in zip(["", *kept], kept, strict=False)]
    kept += ["--rollouts", ROLLOUTS] * ("--at" in words)
    kept += ["--players", 2] * (words[0] == "handicaps" and "--players" not in words)
    kept += ["--no-report"] * ("--no-report" in flags and not {"--report", "--charts"} & set(words))
    return kept, flags


def run_command(command):
    words, flags = shrunk(command)
    size = ["--games", SLOW_GAMES if SLOW.search(str(command)) else GAMES] * ("--games" in flags)
    result = evenkeel(*words, *size)
    if least := TOO_FEW.search(result.stderr):
        result = evenkeel(*words, "--games", least[1].replace(",", ""))
    assert result.exit_code == 0, f"evenkeel {command}\n{result.output}"
    assert not (words[0] == "whatif" and IDLE.search(result.stderr)), f"evenkeel {command}\n{result.stderr}"
    written = [after for flag, after in pairwise(words) if flag in ("--out", "--report")]
    assert result.stdout.strip() or written or result.stderr.strip(), f"evenkeel {command} did nothing"
    assert all(Path(path).exists() for path in written), f"evenkeel {command}"
    assert not NOT_A_FIGURE.search(result.stdout), f"evenkeel {command}\n{result.stdout}"
    if command.output:
        Path(command.output).write_bytes(result.stdout_bytes)
    return result.stdout


def call_small(function, /, *arguments, **named):
    """Whatever of ours takes a number of games gets few, or the least that it accepts."""
    is_ours = (getattr(function, "__module__", None) or "").startswith("evenkeel.")
    takes = inspect.signature(function).parameters if is_ours else {}
    named |= {"rollouts": ROLLOUTS} if "rollouts" in takes else {}
    if "games" not in takes:
        return function(*arguments, **named)
    named = {name: value for name, value in named.items() if name not in ("games", "minutes", "cpu_minutes")}
    is_slow = SLOW.search(f"{function.__module__} {arguments} {named}")
    try:
        return function(*arguments, **named, games=SLOW_GAMES if is_slow else GAMES)
    except InputError as error:
        if not (least := TOO_FEW.search(str(error))):
            raise
    return function(*arguments, **named, games=int(least[1].replace(",", "")))


def run_python(page, text, names):
    tree = ast.parse(textwrap.dedent(text))
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        call.func, call.args = ast.Name("call_small", ast.Load()), [call.func, *call.args]
    exec(compile(ast.fix_missing_locations(tree), f"a block of {name_of(page)}", "exec"), names)


def steps_of(page):
    """Commands, and the text of Python blocks."""
    for code in code_in(page):
        if code.language == "python" and name_of(page) not in PYTHON_NOT_RUN:
            yield code.text
        for command in commands_in(code):
            if command.is_whole and not any(re.search(pattern, str(command)) for pattern in NOT_RUN):
                yield command


def lay_out_files(page, steps):
    shutil.copytree(ROOT / "examples", "examples")
    typed = "\n".join(map(str, steps))
    for name, command in READERS_OWN.items():
        if name in typed:
            Path(name).write_bytes(evenkeel(*command.split()).stdout_bytes)
    for name, text in {READERS_BOT: 'extends = "heuristic"', **files_in(page)}.items():
        Path(name).write_text(text, encoding="utf-8")
    if FIRST_STUDY in typed and f"--out {FIRST_STUDY}" not in typed:
        evenkeel("run", "barrage", "--games", GAMES, "--out", FIRST_STUDY, "--no-report")


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if page != MEASUREMENTS and any(steps_of(page))], ids=name_of)
def test_a_page_can_be_followed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps, names = list(steps_of(page)), {"call_small": call_small}
    lay_out_files(page, steps)
    printed = [run_python(page, step, names) if isinstance(step, str) else run_command(step) for step in steps]
    headings = [heading.split() for text in printed for heading in TABLE.findall(text or "")]
    shown = [heading.split() for code in code_in(page) for heading in TABLE.findall(code.text)]
    assert [heading for heading in shown if heading not in headings] == [], "the page shows a table that none prints"


@pytest.mark.slow
def test_the_examples_in_docstrings_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out_files(PAGES[0], [FIRST_STUDY, "mine.txt"])
    run(Study("bsg", games=GAMES), out="results/decks")
    for players, name in enumerate(("two", "three", "four"), 2):
        run(Study("barrage", games=GAMES, players=players), out=f"results/{name}")
    sources = [file for top in ("simcore", "analysis", "reports") for file in sorted((ROOT / top).rglob("*.py"))]
    sources = [file for file in sources if ">>> " in file.read_text(encoding="utf-8")]
    assert len(sources) > 10
    for file in sources:
        module = importlib.import_module(".".join(("evenkeel", *file.relative_to(ROOT).with_suffix("").parts)))
        names = vars(module) | {"call_small": call_small, "pl": pl, "Study": Study, "run": run}
        for example in (one for test in doctest.DocTestFinder().find(module) for one in test.examples):
            run_python(file, example.source, names)
