"""What docs/reference/python.md promises is still there. `UPDATE_SURFACE=1` adds to the listing, and drops nothing."""

import inspect
import os
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

import click
import pytest

from evenkeel import analysis
from evenkeel.analysis.answers import Answer
from evenkeel.simcore import Match, ResultSet, Study, rules
from tests.cli.test_help import commands

LISTING = Path(__file__).with_name("surface.txt")
DOCS = Path(__file__).parent.parent / "docs"
PACKAGES = [
    f"evenkeel.{name}"
    for name in (
        "simcore",
        "simcore.kit",
        "analysis",
        "analysis.barrage",
        "analysis.bsg",
        "analysis.bsg.worth",
        "reports",
        "reports.barrage",
        "reports.bsg.worth",
    )
]
ONLY_RETURNED = {"Ladder", "Match", "Tables", "Tuning"}
"""With the answers, the classes whose constructors are not promised."""
ONLY_NAMED = {"Chosen", "Id", "Moves", "Part", "Pile", "Record", "SEATS", "SeenBy", "Stream"}
"""Classes of which no member is promised."""


def call_facts(name, function):
    """What a call must give is one fact, so a new required argument changes it. Each optional one is its own."""
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    needed = [one for one in parameters if one.default is one.empty]
    yield f"{name}({', '.join(str(one.replace(annotation=one.empty)) for one in needed)})"
    for place, one in enumerate(parameters):
        if one not in needed:
            default = "..." if callable(one.default) else repr(one.default)
            yield f"{name}({'*' if one.kind is one.KEYWORD_ONLY else place}, {one.name}={default})"


def class_facts(name, kind):
    """Of an answer, a match or a result set, only the attributes that the manual lists with it are promised."""
    page = (DOCS / "reference/python.md").read_text(encoding="utf-8")
    rows = [row for row in page.splitlines() if f"`{kind.__name__}" in row]
    promised = {"warnings", "command", *re.findall(r"`(\w+)", " ".join(rows))}
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:] if issubclass(base, Exception))
    if not issubclass(kind, Answer | Exception) and kind.__name__ not in ONLY_RETURNED:
        yield from call_facts(name, kind)
    for member in sorted({*vars(kind), *inspect.get_annotations(kind)}):
        value = getattr(kind, member, None)
        if not member.startswith("_") and (member in promised or not issubclass(kind, Answer | Match | ResultSet)):
            is_method = inspect.isroutine(value) and callable(value)
            yield from call_facts(f"{name}.{member}", value) if is_method else [f"{name}.{member}"]


def python_facts():
    for package in map(import_module, PACKAGES):
        for short in package.__all__:
            name, value = f"{package.__name__}.{short}", getattr(package, short)
            if inspect.isclass(value) and short not in ONLY_NAMED:
                yield from class_facts(name, value)
            else:
                yield from call_facts(name, value) if inspect.isfunction(value) else [name]


def command_facts():
    for name, command in commands():
        needed = [one for one in command.params if one.required]
        yield " ".join([name, *(one.opts[0] if isinstance(one, click.Option) else "ARGUMENT" for one in needed)])
        for one in command.params:
            if isinstance(one, click.Argument):
                yield from [f"{name} [ARGUMENT{'...' * (one.nargs != 1)}]"] * (not one.required)
                continue
            for flag in one.opts:
                yield f"{name} {flag}{'' if one.is_flag else ' VALUE'}"
                yield from [f"{name} {flag} repeats"] * one.multiple
                yield from [f"{name} {flag} is {one.default} by default"] * (type(one.default) in (str, int, float))
                yield from (f"{name} {flag} {choice}" for choice in getattr(one.type, "choices", ()))


def column_facts(results, folder):
    study, path = Study("bsg", games=8, decks="rush", bots="random"), "general.cards_drawn"
    compared = analysis.whatif(Study(**vars(study) | {"set": {path: 3}}), by="seat", out=folder / "whatif")
    swept = analysis.sweep(study, {path: [2, 3]}, by="seat", out=folder / "sweep")
    by_seat = ("win_rates", "means", "adjusted_effects", "head_to_head")
    tables = {
        "rules": rules("bsg", filter=path),
        "list_bots": analysis.list_bots(),
        **{name: getattr(analysis, name)(results, by="seat") for name in by_seat},
        **{name: getattr(analysis, name)(results) for name in ("ranked_findings", "closeness", "result_sources")},
        **{f"whatif.{name}": getattr(compared, name) for name in ("rates", "shape", "balance", "changes")},
        **{f"sweep.{name}": getattr(swept, name) for name in ("rates", "shape", "balance", "crossings")},
    }
    return [f"table {name} has {column}" for name, table in tables.items() for column in table.columns]


def is_relaxed(fact, found):
    """A call that needed some arguments by name still works if some of those are now optional."""
    name, _, needed = fact.removesuffix(")").partition("(")
    calls = [one.removesuffix(")").removeprefix(f"{name}(") for one in found if one.startswith(f"{name}(")]
    required = [set(call.split(", ")) for call in calls if "=" not in call]
    optional = {call.removeprefix("*, ").partition("=")[0] for call in calls if "=" in call}
    names = set(needed.split(", "))
    return "=" not in needed and any(one <= names <= one | optional for one in required)


def test_nothing_that_was_promised_has_gone_or_changed(bsg_results, tmp_path):
    promised = set(LISTING.read_text(encoding="utf-8").splitlines())
    found = {*python_facts(), *command_facts(), *column_facts(bsg_results, tmp_path)}
    if os.environ.get("UPDATE_SURFACE"):
        LISTING.write_text("".join(f"{fact}\n" for fact in sorted(promised | found)), encoding="utf-8")
    assert sorted(fact for fact in promised - found if not is_relaxed(fact, found)) == []


@pytest.mark.parametrize("package", PACKAGES)
def test_every_public_name_is_documented_and_is_no_module(package):
    module = import_module(package)
    documented = set(re.findall(r"`(\w+)", (DOCS / "reference/python.md").read_text(encoding="utf-8")))
    assert set(module.__all__) <= documented
    for _ in range(2):  # importing one name must not hide another
        assert not [name for name in module.__all__ if isinstance(getattr(module, name), ModuleType)]


def test_optional_arguments_are_keyword_only():
    assert [fact for fact in python_facts() if re.search(r"\(\d+, ", fact)] == []


def test_the_manual_and_the_notebooks_import_only_public_names():
    texts = [
        path.read_text(encoding="utf-8") for path in (*DOCS.rglob("*.md"), *DOCS.parent.glob("*/notebooks/*.ipynb"))
    ]
    imports = [found for text in texts for found in re.findall(r"from (evenkeel\.[\w.]+) import ([\w, ]+)", text)]
    assert imports
    for package, names in imports:
        assert package in PACKAGES
        assert set(names.split(", ")) <= set(import_module(package).__all__)
