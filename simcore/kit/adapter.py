"""An author's few functions are adapted here to a `ForwardModel`.

The author's state is one field of a `World`, and chance is another. Only the functions that change the state are handed
a stream, so no bot can read the dice to come, and a search's guess at them needs no help from the game.
"""

from collections.abc import Callable
from typing import Annotated, Any

from ..jit.primitives import bit, clear, copy_into, first_numbers, has, jit, size
from ..jit.records import I16, MAX_SEATS
from ..jit.streams import Stream, derive, nth_of
from ..jit.templates import bind, written
from ..model.forward_model import ForwardModel, Moves, Outcome
from ..play.context import NOBODY
from .code import SEATED_HEURISTIC, signature_of
from .design import Design, Nothing
from .faults import explain
from .hidden import pile_functions
from .inputs import network_support_of
from .moves import EVERYONE, Chosen, for_each_kind, kind_of, target_of
from .piles import NONE
from .world import NOT_FIXED, Plan, World

DEALS, BOTS = 0, 1
"""The deals and the bots' seats are drawn from separate streams below a study's key."""
SET_UP_STREAM = MAX_SEATS
"""Below a game's key, the lower numbers name the seats' streams."""
WON, LOST = 1, 2
"""These are the ranks of players who are all one team."""


@jit
def _reseed(world: Any, key: int) -> None:
    world.key, world.last_mover, world.chance.key, world.chance.drawn = key, NOBODY, derive(key, SET_UP_STREAM), 0
    for seat in range(MAX_SEATS):
        world.turns[seat] = 0


@jit
def _deal(world: Any, rules: Any, plan: Plan) -> bool:
    """Set up again and again until all that is fixed comes up, which leaves the rest as likely as it then is."""
    for _ in range(plan.set_ups):
        label_piles(world.state)
        set_up(world.state, rules, world.players, world.chance)
        found = 0
        for place in range(plan.fixed_count):
            found += holds(world.state, world.players, plan.fixed[place].factor, plan.fixed[place].value)
        if found == plan.fixed_count:
            return True
        clear(world.state)
    return False


@jit
def _seat_teams(world: Any, key: int, game: int, outcome: Outcome) -> None:
    """The listed bots alternate between teams. Each team of them stays together, and takes each side in turn."""
    teams = max(1, TEAMS)
    order = derive(derive(key, BOTS), game // teams)
    for seat in range(world.players):
        listed = nth_of(order, first_numbers(teams), (world.teams[seat] + game) % teams)
        place, members = game // teams, (world.players - listed + teams - 1) // teams
        for other in range(seat):
            place += world.teams[other] == world.teams[seat]
        outcome.bots[seat] = listed + teams * (place % members)


@jit
def _set_up(world: Any, rules: Any, plan: Plan, key: int, game: int, outcome: Outcome) -> None:
    """The bots take a random order, and move one seat on in each game until all have sat everywhere."""
    players = world.players = plan.players
    outcome.deal, order = game, derive(derive(key, BOTS), game // players)
    for seat in range(players):
        outcome.bots[seat] = nth_of(order, first_numbers(players), (seat + game) % players)
    _reseed(world, derive(derive(key, DEALS), game))
    is_dealt = _deal(world, rules, plan)
    assert is_dealt, NOT_FIXED
    for seat in range(players if TEAMS > 1 else 0):
        world.teams[seat] = team_of(world.state, rules, seat)
        assert 0 <= world.teams[seat] < TEAMS, "`team_of` must give a number from 0, below `teams`"
    if TEAMS > 1:
        _seat_teams(world, key, game, outcome)
    if plan.trial.is_on:
        trial, seat = plan.trial, NONE if TEAMS == 1 else game % players
        copy_into(world.trial, trial)
        world.tried_seats = first_numbers(players) if seat == NONE else bit(seat)
        if trial.barred_kinds == 0:
            replace_cards(world.state, seat, trial.table, trial.card, trial.other)


@jit
def _next_chooser(world: Any, rules: Any, moves: Moves) -> int:
    """List the moves of a seat that has yet to choose at the same time as the others, and return it, or `NONE`."""
    for step in range(world.players):
        seat: int = (world.first_chooser + step) % world.players
        if not has(world.choosers, seat):
            world.chosen.moves[seat] = NONE
            list_choices(world.state, rules, seat, moves)
            if moves.count > 0:
                return seat
    return NONE


@jit
def _drop_barred(world: Any, moves: Moves) -> None:
    """Take the moves that name the component on trial off the list, unless that would leave none."""
    allowed = 0
    for index in range(moves.count):
        move = moves.items[index]
        if not has(world.trial.barred_kinds, kind_of(move)) or target_of(move) != world.trial.card:
            moves.items[allowed] = move
            allowed += 1
    if allowed > 0:
        moves.count = allowed


@jit
def _advance(world: Any, rules: Any, moves: Moves) -> None:
    while True:
        moves.count = 0
        seat = list_moves(world.state, rules, moves)
        world.is_together = seat == EVERYONE and moves.count == 0
        if world.is_together:
            seat = _next_chooser(world, rules, moves)
        if moves.count > 0 or world.choosers == 0:
            break
        apply_choices(world.state, rules, world.chosen, world.chance)
        world.choosers = world.first_chooser = 0
    if 0 <= seat < world.players:
        world.mover = moves.seat = seat
        if has(world.tried_seats, seat):
            _drop_barred(world, moves)
    elif moves.count > 0:  # the game ends as a fault, before that seat can index anything
        moves.overflowed = True


@jit
def _count_use(world: Any, move: int) -> None:
    kind, uses = kind_of(move), world.uses[world.mover]
    assert kind < KINDS, "a listed move is of no kind that `moves` declares. Make it with `move_of(kind, target)`"
    uses[kind] += 1
    if USE_WIDTHS[kind] > 0:
        assert 0 <= target_of(move) < USE_WIDTHS[kind], "a listed move's target is not in the table that `moves` gives"
        uses[USE_STARTS[kind] + target_of(move)] += 1


@jit
def _apply(world: Any, rules: Any, move: int) -> None:
    """Each turn has a stream of its own, so two scenarios, or two moves in a search, meet the same luck afterwards."""
    seat = world.mover
    world.steps += 1
    if seat != world.last_mover:
        world.turns[seat] += 1
        world.last_mover = seat
        world.chance.key, world.chance.drawn = derive(derive(world.key, seat), world.turns[seat]), 0
    if KINDS > 0:
        _count_use(world, move)
    if world.is_together:
        world.chosen.moves[seat] = move
        world.choosers |= bit(seat)
    else:
        apply(world.state, rules, move, world.chance)


@jit
def _conclude(world: Any, rules: Any, outcome: Outcome) -> None:
    """A team stands as high as its best member."""
    for seat in range(world.players):
        outcome.scores[seat], outcome.mates[seat] = score(world.state, rules, seat), 0
        own = rank_by(world.state, rules, seat)
        for other in range(world.players if TEAMS > 0 else 0):
            if other != seat and world.teams[other] == world.teams[seat]:
                outcome.mates[seat] |= bit(other)
                own = max(own, rank_by(world.state, rules, other))
        ahead = 0
        for rival in range(world.players):
            if rank_by(world.state, rules, rival) > own:
                ahead |= bit(world.teams[rival] if TEAMS > 0 else rival)
        outcome.ranks[seat] = (WON if won(world.state, rules) else LOST) if TEAMS == 1 else 1 + size(ahead)


@jit
def guess(state: Any, seat: int, chance: Stream) -> None:
    """Draw anew all in the author's state that the seat cannot know."""
    redeal_piles(state, seat, chance)
    redeal(state, seat, chance)


@jit
def _determinize(world: Any, seat: int, key: int) -> None:
    """Those who have chosen at the same time as this seat must choose again, after it."""
    _reseed(world, key)
    if world.is_together:
        world.choosers, world.first_chooser = world.choosers & bit(seat), seat
    guess(world.state, seat, world.chance)


@jit
def _check(world: Any, rules: Any) -> None:
    check(world.state, rules)


@jit
def _score_moves(world: Any, rules: Any, weights: Any, notes: Any, moves: Moves) -> None:
    for index in range(moves.count):
        moves.scores[index] = judge(world.state, rules, weights, moves.seat, moves.items[index])


@jit
def _forget(notes: Any) -> None:
    """Nothing in the notes outlasts a decision."""


@jit
def _actions_of(world: Any, rules: Any, move: int) -> int:
    return bit(kind_of(move))


# `forward_model_of` binds a game's own to the names below. The functions with a body stand in if there is none.
TEAMS = KINDS = 0
USE_STARTS = USE_WIDTHS = for_each_kind([])
set_up: Any = None
list_moves: Any = None
holds: Any = None
rank_by: Any = None
judge: Any = None


@jit
def apply(state: Any, rules: Any, move: int, chance: Stream) -> None:
    raise AssertionError("`list_moves` offered a move, so the game needs `apply`")


@jit
def list_choices(state: Any, rules: Any, seat: int, moves: Moves) -> None:
    pass


@jit
def apply_choices(state: Any, rules: Any, chosen: Chosen, chance: Stream) -> None:
    pass


@jit
def score(state: Any, rules: Any, seat: int) -> int:
    return 0


@jit
def won(state: Any, rules: Any) -> bool:
    return False


@jit
def team_of(state: Any, rules: Any, seat: int) -> int:
    return seat % max(1, TEAMS)


@jit
def redeal(state: Any, seat: int, chance: Stream) -> None:
    pass


@jit
def check(state: Any, rules: Any) -> None:
    pass


@jit
def label_piles(state: Any) -> None:
    pass


@jit
def redeal_piles(state: Any, seat: int, chance: Stream) -> None:
    pass


@jit
def replace_cards(state: Any, owner: int, table: int, card: int, other: int) -> None:
    pass


def _holding(design: Design) -> list[str]:
    """Write the test of whether the game, or any seat in it, has this value of the factor with this number."""
    lines = ["for seat in range(players):", "    pass"]
    for number, field in enumerate(design.factors.values()):
        lines += [f"    if factor == {number} and {field.source('state', ['seat'])} == value:", "        return True"]
    return [*lines, "return False"]


def forward_model_of(name: str, design: Design, move_text: Callable[[Any, Any, Any, int, int], str]) -> ForwardModel:
    state, rules, kinds = design.records["State"], design.records["Rules"], design.kinds
    uses = Annotated[list[Annotated[list[I16], max(1, kinds.starts[-1])]], design.most]
    world = type("World", (World,), {"__annotations__": {"state": state, "uses": uses}})
    types = {"world": world, "state": state, "rules": rules, "weights": design.records.get("Weights", Nothing)}
    functions = {**design.functions, **pile_functions(state, design.fields, design.tables, design.most)}
    bound = bind(globals(), functions, types | {"notes": Nothing})
    signature = {"state": state, "players": int, "factor": int, "value": int, "return": bool}
    bound["holds"] = written("holds", signature, _holding(design), bound)
    if heuristic := functions.get("heuristic"):
        signature = SEATED_HEURISTIC | {name: types[name] for name in ("state", "rules", "weights")}
        call = f"return heuristic({', '.join(list(signature_of('heuristic', heuristic))[:-1])})"
        bound["judge"] = written("judge", signature, [call], bound)
    bound["rank_by"] = bound["rank_by"] or bound["score"]
    bound |= {"TEAMS": design.teams, "KINDS": len(kinds.each)}
    bound |= {"USE_STARTS": for_each_kind(kinds.starts), "USE_WIDTHS": for_each_kind(kinds.widths)}
    notes, support = network_support_of(design, {name: bound[name] for name in ("guess", "apply", "score")}, types)
    for template in ("_score_moves", "_forget"):
        bound[template].__annotations__["notes"] = notes
    model: ForwardModel = ForwardModel(
        name=name,
        state=world,
        rules=rules,
        plan=Plan,
        weights=types["weights"],
        notes=notes,
        set_up=bound["_set_up"],
        advance=bound["_advance"],
        apply=bound["_apply"],
        conclude=bound["_conclude"],
        determinize=bound["_determinize"],
        check=bound["_check"],
        score_moves=bound["_score_moves"] if "heuristic" in functions else None,
        forget=bound["_forget"],
        actions=kinds.actions,
        actions_of=bound["_actions_of"],
        network_support=support,
        move_text=move_text,
        explain=lambda *failure: explain(model, *failure),
    )
    return model
