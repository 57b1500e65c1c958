"""Gives a network any kit game's positions and moves.

It looks at a copy of the state in which all that the seat cannot know has been drawn anew, so nothing hidden can reach
it. A move is described by its kind and target, and by how it changes the inputs when it is made in that copy.
"""

import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Annotated, Any

from ..jit.primitives import clear, copy_into, has, jit
from ..jit.records import F64, MAX_SEATS, Record, fields_of
from ..jit.streams import Stream, derive
from ..jit.templates import bind, written
from ..model.forward_model import Moves
from ..model.network_support import NetworkSupport, Objective, Prior
from ..model.search_support import SearchConfig
from ..network.records import MAX_INPUTS, MAX_MOVE_INPUTS
from .design import Design, Nothing
from .fields import SEATS, enum_of, fields_in, ids_of
from .moves import TARGET, Kinds, for_each_kind, kind_of, target_of
from .observation import Observer
from .piles import NONE, Pile, top

LARGEST_INPUT = 500.0
"""A number is squashed to stay within this, which the network's 16 bits can hold."""
GUESS_STREAM = MAX_SEATS + 1
"""Below a game's key, this stream follows the seats' and the set-up's."""
TRIAL_KEY = 1
"""Every move is tried with the same luck, which has nothing to do with the game's."""
MAX_NAMING = 64
"""So many of a move's inputs, at most, say which move it is."""
LEAST_NUMBERS = 8
SLOWNESS = 30
SHARP, AS_LEARNED = 0.2, 1.0
"""These are temperatures. Where seats choose at the same time, the best play is a mixture."""
SEARCH = SearchConfig(
    simulations=200,
    max_candidates=5,
    window=6.0,
    turns=4,
    prior_slope=0.01,
    prior_variance=0.002,
    noise_variance=0.02,
    prune_z=2.5,
    tolerance=0.003,
)


@jit
def add_number(seen: Any, at: int, number: float) -> None:
    """Inputs beyond the network's room start again at the first, and share it."""
    seen.inputs[at % ROOM] += number * LARGEST_INPUT / (abs(number) + LARGEST_INPUT)


@jit
def add_one(seen: Any, at: int, place: int, width: int) -> None:
    if 0 <= place < width:
        seen.inputs[(at + place) % ROOM] += 1.0


@jit
def add_cards(seen: Any, at: int, pile: Pile) -> None:
    for place in range(pile.size):
        seen.inputs[(at + pile.cards[place]) % ROOM] += 1.0


@jit
def _look(state: Any, rules: Any, notes: Any, seat: int, players: int, seen: Any) -> None:
    clear(notes.own)
    inputs(state, rules, seat, notes.own)
    describe(state, rules, notes.own, seat, players, seen)


@jit
def prepare_moves(world: Any, rules: Any, weights: Any, notes: Any, moves: Moves) -> bool:
    for index in range(moves.count):
        moves.scores[index] = 0.0
    return True


@jit
def observe(world: Any, rules: Any, weights: Any, notes: Any, seat: int) -> None:
    """The guess is drawn by a key that the network cannot learn, or it could learn to undo a shuffle."""
    copy_into(notes.guessed, world.state)
    notes.chance.key, notes.chance.drawn = derive(derive(world.key, GUESS_STREAM), world.steps), 0
    guess(notes.guessed, seat, notes.chance)
    _look(notes.guessed, rules, notes, seat, world.players, notes.observation)
    notes.observation.is_to_move = seat == world.mover


@jit
def _name_move(world: Any, described: Any, move: int) -> None:
    kind, target = kind_of(move), target_of(move)
    if KINDS == 0:
        described.move[move % NAMING] = 1.0
    else:
        described.move[kind % NAMING] = 1.0
        if has(SEAT_KINDS, kind):
            target = (target - world.mover) % world.players
        if TARGET_WIDTHS[kind] > 0:
            described.move[(TARGET_STARTS[kind] + target % TARGET_WIDTHS[kind]) % NAMING] += 1.0
    if KINDS == 0 or has(NUMBER_KINDS, kind):
        number = move if KINDS == 0 else target
        described.number = number * LARGEST_INPUT / (abs(number) + LARGEST_INPUT)


@jit
def describe_move(world: Any, rules: Any, weights: Any, notes: Any, move: int) -> None:
    described, after = notes.move_inputs, notes.after
    _name_move(world, described, move)
    if not world.is_together:
        copy_into(notes.tried, notes.guessed)
        notes.chance.key, notes.chance.drawn = TRIAL_KEY, 0
        apply(notes.tried, rules, move, notes.chance)
        clear(after)
        _look(notes.tried, rules, notes, world.mover, world.players, after)
        for first in range(0, ROOM, CHANGES):
            for place in range(min(CHANGES, ROOM - first)):
                described.changes[place] += after.inputs[first + place] - notes.observation.inputs[first + place]


# `network_support_of` binds a game's own to the names below.
ROOM = CHANGES = NAMING = KINDS = SEAT_KINDS = NUMBER_KINDS = 0
TARGET_STARTS = TARGET_WIDTHS = for_each_kind([])
guess: Any = None
apply: Any = None
describe: Any = None


@jit
def inputs(state: Any, rules: Any, seat: int, own: Any) -> None:
    pass


def _named(names: Sequence[str], room: int) -> Any:
    """Return the type of an array of inputs. Those that share a place are known by a checksum of their names."""
    shared = [names[place::room] for place in range(min(room, len(names)))]
    labels = [one[0] if len(one) == 1 else f"{one[0]} and {zlib.crc32(' '.join(one).encode()):x}" for one in shared]
    return Annotated[list[F64], enum_of("Inputs", labels)]


def _record(name: str, **hints: Any) -> type[Record]:
    return type(name, (Record,), {"__annotations__": hints})


def _targets(kinds: Kinds, most: int) -> list[list[str]]:
    """Name the targets that each kind's inputs tell apart. Plain numbers share the room that the others leave."""
    named = [
        [*map(str, range(most))] if one.keys is SEATS else ids_of(one.keys) if one.keys else [] for one in kinds.each
    ]
    numbered = [not one.keys and TARGET in one.words for one in kinds.each]
    numbers = max(LEAST_NUMBERS, (MAX_NAMING - len(named) - sum(map(len, named))) // max(1, sum(numbered)))
    return [[*map(str, range(numbers))] if is_number else ids for ids, is_number in zip(named, numbered, strict=True)]


def network_support_of(
    design: Design, functions: Mapping[str, Any], types: Mapping[str, Any]
) -> tuple[type[Record], NetworkSupport]:
    """Return the game's notes too. `functions` are `guess`, `apply` and `score`, and `types` are the adapter's."""
    own, observer, kinds = design.records.get("Inputs", Nothing), Observer(design.most), design.kinds.each
    observer.add_table()
    for field in design.fields:
        observer.add("state", field)
    for field in fields_in(own) if own is not Nothing else ():
        observer.add("own", field)
    targets = _targets(design.kinds, design.most)
    naming = [kind.name for kind in kinds] or [*map(str, range(MAX_NAMING))]
    naming += [f"{kind.name}.{target}" for kind, each in zip(kinds, targets, strict=True) for target in each]

    room, named = min(len(observer.names), MAX_INPUTS - len(("lead", "is_to_move"))), min(len(naming), MAX_NAMING)
    changes = min(room, MAX_MOVE_INPUTS - len(fields_of(Prior)) - len(("number",)) - named)
    seen = _record("Observation", lead=F64, is_to_move=F64, inputs=_named(observer.names, room))
    changed = _named(observer.names[:room], changes)
    move = _record("MoveInputs", prior=Prior, number=F64, move=_named(naming, named), changes=changed)
    state = types["state"]
    notes = _record(
        "Notes", observation=seen, move_inputs=move, after=seen, own=own, guessed=state, tried=state, chance=Stream
    )

    given = {**functions, "inputs": design.functions.get("inputs"), "top": top, "NONE": NONE}
    bound = bind(globals(), given, {**types, "notes": notes, "seen": seen, "described": move, "own": own})
    widths = [len(each) for each in targets]
    bound |= {
        "ROOM": room,
        "CHANGES": changes,
        "NAMING": named,
        "KINDS": len(kinds),
        "SEAT_KINDS": sum(1 << place for place, kind in enumerate(kinds) if kind.keys is SEATS),
        "NUMBER_KINDS": sum(1 << place for place, kind in enumerate(kinds) if widths[place] and not kind.keys),
        "TARGET_STARTS": for_each_kind(list(accumulate(widths, initial=len(kinds)))),
        "TARGET_WIDTHS": for_each_kind(widths),
    }
    signature = {"state": state, "rules": types["rules"], "own": own, "seat": int, "players": int, "seen": seen}
    bound["describe"] = written("describe", signature | {"return": None}, observer.lines, bound)
    return notes, NetworkSupport(
        prepare_moves=bound["prepare_moves"],
        observe=bound["observe"],
        describe_move=bound["describe_move"],
        objective=Objective(win=2.0, prior_unit=1.0),
        slowness=SLOWNESS,
        expert=SearchConfig(),
        search=SEARCH,
        has_prior=False,
        temperature=AS_LEARNED if "list_choices" in design.functions else SHARP,
    )
