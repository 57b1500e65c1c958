"""Says what these reports all say of how they were made."""

from importlib.metadata import version

from evenkeel.analysis.bsg.worth.setting import Setting
from evenkeel.analysis.experiments.comparison import value_text
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import NamedDeck, deck_cards

from ...core.document import Fact, Table
from ...core.facts import closing_facts
from ...experiments.tables import table_of


def lead_for(setting: Setting, games: int) -> str:
    field = setting.lineup.field
    against = f" against {field[0][0] if len(field) == 1 else f'a field of {len(field)} decks'}" if field else ""
    return (
        f"{games:,} games of {setting.study.players} players{against}, played by {setting.bots} bots "
        f"under {setting.study.editions}. "
        "The figures describe the bots as well as the cards: a card that they play badly will look weak."
    )


def deck_table(title: str, components: Components, named: NamedDeck, *, is_open: bool = False) -> Table:
    cards = deck_cards(components, named.deck).select("copies", "name", "type", "cost", "resource")
    return table_of(title, cards, {}, is_open=is_open)


def worth_facts(setting: Setting, command: str, method: str) -> list[Fact]:
    field, scenario = setting.lineup.field, setting.study.scenarios[0]
    whole = sum(weight for _, weight in field)
    changes = [f"{path} = {value_text(after)}" for path, (_, after) in scenario.changes.items()]
    played = [
        *([Fact("Field", ", ".join(f"{name} ({weight / whole:.0%})" for name, weight in field))] if field else []),
        Fact("Scenario", [scenario.name, *changes]),
    ]
    return closing_facts(
        command, played, setting.study, [scenario], f"Intervals are 95%. {method}", version("evenkeel")
    )
