"""The two reference pages say what the code does."""

import re
import tomllib
from pathlib import Path

import pytest

from evenkeel.simcore.bsg.data.components import DATA_FOLDER, shipped_components
from evenkeel.simcore.bsg.data.packing import pack_rules
from evenkeel.simcore.bsg.effects import expressions, statements, words
from evenkeel.simcore.errors import InputError

from .positions import rules_with

ROOT = Path(__file__).parents[3]
EFFECTS = (ROOT / "docs/bsg/effects.md").read_text(encoding="utf-8")
RULES = (ROOT / "docs/bsg/rules.md").read_text(encoding="utf-8")
PATHS = {
    "event": "cards.BSG1-027.effect",
    "unit": "cards.BSG1-147.effect",
    "base": "bases.BSG1-004.effect",
    "mission": "cards.BSG1-089.effect",
    "Persistent": "cards.BSG1-061.effect",
    "Link": "cards.BSG2-048.effect",
    "red": "cards.BSG1-147.red_effect",
    "requirement": "cards.BSG1-089.resolve",
}
EXAMPLES = [
    example
    for table in re.findall(r"^\| On \| Effect.*\n.*\n((?:\|.*\n)+)", EFFECTS, re.MULTILINE)
    for example in re.findall(r"^\| (\w+) \| `(.+?)` \|", table, re.MULTILINE)
]


@pytest.mark.parametrize(("bearer", "effect"), EXAMPLES)
def test_each_example_compiles(bearer: str, effect: str) -> None:
    components = shipped_components()
    table, key, field = PATHS[bearer].split(".")
    rows = getattr(components, table)
    pack_rules(components.model_copy(update={table: rows | {key: rows[key].model_copy(update={field: effect})}}))


def test_the_examples_cover_every_bearer() -> None:
    assert {bearer for bearer, _ in EXAMPLES} == PATHS.keys()


def test_the_scenario_compiles_and_the_mistake_reads_as_shown() -> None:
    scenario = tomllib.loads(EFFECTS.split("```toml")[1].split("```")[0])
    rules_with(((PATHS["event"], scenario["cards"]["BSG1-027"]["effect"]),))
    with pytest.raises(InputError) as caught:
        rules_with(((PATHS["event"], "play: power(unit,+2)@phase"),))
    assert str(caught.value) in EFFECTS


def test_every_word_of_the_language_is_explained() -> None:
    vocabulary = {
        *(*words.KINDS, *words.REFERENCES, *words.SELECTORS, *words.OPERATIONS, *words.TIMINGS, *words.BANS),
        *(*words.ZONE_FILTERS, *words.STATE_FILTERS, *words.ARGUMENT_FILTERS, *words.DESTINATIONS, *words.PHASES),
        *(*words.TRIGGERS["on"], *words.TRIGGERS["would"], *words.DURATIONS, *words.RESOURCES),
        *(*statements.BLOCKS, *statements.OTHER_WORDS, *statements.ROUTINES),
        *(*expressions.MEASURES, *expressions.BARE_MEASURES, *expressions.CONTESTS),
    }
    quoted = " ".join(re.findall(r"`([^`\n]+)`", EFFECTS))
    assert not vocabulary - set(re.findall(r"\w+", quoted))


def test_the_options_table_has_the_shipped_and_published_values() -> None:
    rows = re.findall(r"^\| `(\w+)` \| G[\d.]+ \| `(\w+)` \| (.+?) \|", RULES, re.MULTILINE)
    published = tomllib.loads((DATA_FOLDER / "scenarios/published.toml").read_text(encoding="utf-8"))["options"]
    assert {name: default for name, default, _ in rows} == {
        name: str(value).lower() for name, value in shipped_components().options
    }
    assert {name: value for name, _, value in rows if "`" in value} == {
        name: f"`{str(value).lower()}`" for name, value in published.items()
    }


def test_every_rule_that_the_engine_cites_is_on_the_page() -> None:
    source = " ".join(file.read_text(encoding="utf-8") for file in DATA_FOLDER.parent.rglob("*.py"))
    assert not set(re.findall(r"\bG\d+\.\d+", source)) - set(re.findall(r"^- \*\*(G\d+\.\d+)", RULES, re.MULTILINE))
