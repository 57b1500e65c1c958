"""Gives an ability, an effect, an action or an objective another kind, whose numbers must then be given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...errors import InputError, choose, folded
from ...game.parameters import Part
from ..limits import MAX_PLAYERS
from ..terms import Objective, Structure
from .components import BasinsTile, ObjectiveTile
from .powers import BUILDING_ACTIONS, COMPANY_ABILITIES, OFFICER_ABILITIES, TILE_EFFECTS
from .tables import ADVANCED_TILES, BUILDINGS, COMPANIES, OBJECTIVES, OFFICERS

OFF = ("off", "false", "no")
_STARTING_VALUES: dict[str, Any] = {"reward": {}, "spaces": [{"engineers": 1, "fee": 0}], "choices": MAX_PLAYERS - 1}
"""The values that a new kind starts with. Any other number starts from 1."""


@dataclass(frozen=True)
class Kinds:
    holder: str
    """The component's key that holds the kind and its numbers; empty if the component holds them itself."""
    key: str
    noun: str
    models: Mapping[str, type[Part]]

    def is_named_by(self, path: str) -> bool:
        """Whether the path sets the kind. `ability = "none"` is short for `ability.kind = "none"`."""
        return path in (self.holder or self.key, f"{self.holder}.{self.key}")

    def chosen(self, value: Any) -> str:
        typed = folded(str(value)).strip("\"'")
        if typed in OFFICER_ABILITIES and typed not in self.models and self.models is COMPANY_ABILITIES:
            raise InputError(f"Only an officer can have the ability {typed}.")
        return choose("none" if typed in OFF else typed, self.models, self.noun)

    def switch(self, entry: dict[str, Any], kind: str) -> list[tuple[str, ...]] | None:
        """Set the kind, and return the paths that must now be given, one from each tuple; None if it is unchanged."""
        if (entry[self.holder] if self.holder else entry)[self.key] == kind:
            return None
        fields = self.models[kind].model_fields
        needed = [name for name, field in fields.items() if field.is_required() and name != self.key]
        values = {self.key: kind} | {name: _STARTING_VALUES.get(name, 1) for name in needed}
        if not self.holder:
            entry.pop("min_pieces", None)
            entry |= values
            return [(name,) for name in needed]
        entry[self.holder] = values
        if kind == "cost_modifier":
            return [tuple(f"{self.holder}.{structure.name.lower()}" for structure in Structure)]
        return [(f"{self.holder}.{name}",) for name in needed]


_OBJECTIVES = {kind.name.lower(): BasinsTile if kind == Objective.BASINS else ObjectiveTile for kind in Objective}
KINDS = {
    COMPANIES.path: Kinds("ability", "kind", "kind of ability", COMPANY_ABILITIES),
    OFFICERS.path: Kinds("ability", "kind", "kind of ability", OFFICER_ABILITIES),
    ADVANCED_TILES.path: Kinds("effect", "kind", "kind of effect", TILE_EFFECTS),
    BUILDINGS.path: Kinds("action", "kind", "kind of action", BUILDING_ACTIONS),
    OBJECTIVES.path: Kinds("", "counts", "kind of objective", _OBJECTIVES),
}


def kind_words() -> Iterator[tuple[str, str, str]]:
    """Yield each fixed kind, after what it is a kind of and before what it does and needs."""
    for holder, models in (("ability", OFFICER_ABILITIES), ("effect", TILE_EFFECTS), ("action", BUILDING_ACTIONS)):
        for name, model in models.items():
            numbers = ", ".join(key for key in model.model_fields if key != "kind")
            yield holder, name, f"{model.model_fields['kind'].description}{numbers and f'; with {numbers}'}"
