"""Checks that what a kit game marks as hidden is drawn anew, and that none of the author's code for bots reads it."""

from itertools import islice
from typing import Any

from ..jit.primitives import copy_into
from ..jit.records import values_of
from ..play.engine import Build
from ..study.resolved import ResolvedStudy
from .conformance import decisions_of, require
from .design import Design
from .faults import field_fault, think
from .fields import Field, SeenBy

GUESSES = 3
"""Each decision is drawn anew so many times, as one guess may happen to agree with the truth."""
THOUGHT_EVERY = 10
SECRET_SET_UPS = 24
"""So many games are begun, since a secret may have the same value in the few that are played out."""


def _view(field: Field, state: Any, place: tuple[int, ...], is_seen: bool) -> Any:
    value = field.value(state, place)
    return (value.cards[: value.size] if is_seen else value.size) if field.is_pile else value


def _own_inputs(design: Design, state: Any, rules: Any, seat: int) -> dict[str, Any]:
    if "inputs" not in design.functions:
        return {}
    design.functions["inputs"](state, rules, seat, filled := design.records["Inputs"]())
    return dict(zip(vars(filled), values_of(filled), strict=True))


def secrets_are_kept(design: Design, study: ResolvedStudy, games: int) -> None:
    """A game that marks nothing as hidden may redeal any field. One that marks some must redeal just those."""
    engine, hidden = study.engine(0, Build.PLAIN), [one for one in design.fields if one.seen_by is not SeenBy.ALL]
    model, rules = engine.forward_model, engine.rules
    guess: Any = model.state()
    notes, truths, redrawn = model.notes(), {one.name: set[Any]() for one in hidden if not one.is_pile}, set[str]()
    for number in range(SECRET_SET_UPS if truths else games):
        for step, (world, moves) in enumerate(islice(decisions_of(engine, number), None if number < games else 1)):
            before, own = values_of(world), _own_inputs(design, world.state, rules, moves.seat)
            if step % THOUGHT_EVERY == 0:
                think(model, world, rules, notes, moves)
            require(values_of(world) == before, "`inputs` changes the state.")
            for key in range(GUESSES if hidden or own else 0):
                copy_into(guess, world)
                model.determinize(guess, moves.seat, GUESSES * step + key)
                for name, value in _own_inputs(design, guess.state, rules, moves.seat).items():
                    if value != own[name]:
                        problem = "changes with what the seat cannot see. Let `inputs` read only what it can."
                        raise field_fault(design.records["Inputs"], name, problem)
                for field in design.fields if hidden else ():
                    for place in field.places(world.players):
                        is_seen = bool(field.viewers(place) >> moves.seat & 1)
                        true, guessed = (_view(field, one.state, place, is_seen) for one in (world, guess))
                        require(
                            true == guessed or not (is_seen or field.is_pile),
                            f"`redeal` changes {field.name}, which the seat sees. Mark it with a SeenBy, or leave it.",
                        )
                        if not is_seen and not field.is_pile:
                            truths[field.name].add(true)
                            redrawn |= {field.name} if true != guessed else set()
    for name, values in truths.items():
        require(
            name in redrawn or len(values) < 2,
            f"{name} is hidden, and `redeal` never draws it anew, so a bot can see it.",
        )
