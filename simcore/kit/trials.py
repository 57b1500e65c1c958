"""Turns `fix=` into a kit game's plan: the factors that must come up, and a component that one seat goes without."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import InputError, advice, quoted
from ..game.game import SWAP, WITHOUT
from ..game.parameters import Part
from ..jit.records import Record
from ..model.forward_model import ForwardModel, Outcome
from .design import Design, names_of
from .faults import blaming
from .fields import ids_of
from .piles import NONE
from .tables import id_for
from .world import MAX_FIXED, NOT_FIXED, Fixed, Plan, Trial

MAX_SET_UPS, TRIED_SET_UPS = 200_000, 2000
"""What comes up in the few set-ups that are tried beforehand is all but sure to come up in each game's many."""
SAMPLED_SET_UPS = 24
Component = tuple[int, int]
"""It is a table's number in `Design.tables`, and a place in that table."""


def _chosen(typed: str, ids: Sequence[str], names: Sequence[str], what: str) -> int:
    for known in (ids, names):
        if id_for(typed) in (spelt := [id_for(name) for name in known]):
            return spelt.index(id_for(typed))
    raise InputError(f"`fix=`: there is no {what} {quoted(typed)}. {advice(typed, ids)}")


def _component(design: Design, components: Part, typed: str) -> Component:
    names = [name for keys in design.tables for name in names_of(keys, components)]
    return list(design.trial_names)[_chosen(typed, list(design.trial_names.values()), names, "component")]


def fixable(design: Design) -> list[str]:
    return [*design.factors, *([WITHOUT, SWAP] if design.tables else [])]


def tidy_value(design: Design, components: Part, column: str, typed: str) -> str:
    if column in design.factors:
        keys = design.factors[column].keys
        return ids_of(keys)[_chosen(typed, ids_of(keys), names_of(keys, components), column)]
    found = [_component(design, components, part) for part in typed.split(":", 1 if column == SWAP else 0)]
    if column == SWAP and (len(set(found)) != 2 or found[0][0] != found[1][0]):
        raise InputError(f"`fix=`: write {SWAP}=ONE:OTHER, with two components of one table, not {quoted(typed)}.")
    return ":".join(design.trial_names[one] for one in found)


def barred_kinds(design: Design, table: int) -> int:
    return sum(1 << number for number, kind in enumerate(design.kinds.each) if kind.keys is design.tables[table])


def _set_up(model: ForwardModel, rules: Record, plan: Plan, game: int) -> Any:
    world: Any = model.state()
    model.set_up(world, rules, plan, 0, game, Outcome())
    return world.state


def dealt(design: Design, model: ForwardModel, rules: Record, players: int) -> set[Component]:
    """Return the components that set-up puts in a seat's own piles, or in any pile of a co-operative game."""
    piles = [one for one in design.fields if one.is_pile and (design.is_cooperative or one.owner_axis is not None)]

    def held(state: Any) -> Iterator[Component]:
        for field in piles:
            for pile in (field.value(state, place) for place in field.places(players)):
                yield from ((pile.table, card) for card in pile.cards[: pile.size])

    with blaming():
        plan = Plan(players=players, set_ups=1)
        return {
            one for game in range(SAMPLED_SET_UPS if piles else 0) for one in held(_set_up(model, rules, plan, game))
        }


def _trial(design: Design, model: ForwardModel, components: Part, rules: Record, players: int, value: str) -> Trial:
    (table, card), *others = (_component(design, components, part) for part in value.split(":"))
    barred = 0 if others else barred_kinds(design, table)
    if not barred and (table, card) not in dealt(design, model, rules, players):
        whose = "any pile" if design.is_cooperative else "a seat's own piles"
        raise InputError(
            f"`fix=` {value} would change nothing, as set-up does not put {design.trial_names[table, card]} in {whose}"
            f"{'' if others else ' and no move names it'}. To change its numbers, use `evenkeel whatif`."
        )
    return Trial(is_on=True, table=table, card=card, other=others[0][1] if others else NONE, barred_kinds=barred)


def plan_for(
    design: Design, model: ForwardModel, components: Part, rules: Record, players: int, fix: Sequence[tuple[str, str]]
) -> Plan:
    """Raises `InputError` if `fix` cannot be met, or would do nothing."""
    factors, trials = list(design.factors), [value for column, value in fix if column not in design.factors]
    fixed = [
        Fixed(factor=factors.index(column), value=ids_of(design.factors[column].keys).index(value))
        for column, value in fix
        if column in factors
    ]
    if len(trials) > 1 or len(fixed) > MAX_FIXED:
        raise InputError(f"`fix=` takes one {WITHOUT} or {SWAP}, and at most {MAX_FIXED} other values.")
    plan = Plan(players=players, set_ups=TRIED_SET_UPS, fixed_count=len(fixed), fixed=fixed)
    with blaming():
        try:
            for game in range(2 if fixed else 0):
                _set_up(model, rules, plan, game)
        except AssertionError as error:
            if str(error) != NOT_FIXED:
                raise
            wanted = " and ".join(f"{column}={value}" for column, value in fix if column in factors)
            raise InputError(
                f"`fix=`: none of {TRIED_SET_UPS:,} set-ups for {players} players had {wanted}. Fix fewer, or others."
            ) from None
    plan.set_ups = MAX_SET_UPS
    if trials:
        plan.trial = _trial(design, model, components, rules, players, trials[0])
    return plan
