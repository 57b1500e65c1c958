"""Adds to the student's scores what a scenario pays above or below the default rules.

A tiny network cannot be trusted with rewards unlike those that it trained on. So it judges by the default ones, and the
difference is priced by hand. With no change that adds nothing, and a small change moves few decisions.
"""

from ....jit.primitives import has, jit, members
from ....jit.vectors import LARGEST, NUMBER_SCALE
from ....model.forward_model import Moves
from ....network.student import Option
from ...construction import ANY_STRUCTURE
from ...moves import Move, parts_of
from ...rules import Rules, Space
from ...state import Player, State
from ...terms import NO_CONTRACT, STRUCTURES, Bonus, ContractKind, Office, Structure
from ..action_kinds import Action
from ..triggers import has_stake, move_worth
from ..weights import StageWeights
from .records import StudentNotes, Survey
from .survey import FEW, need_of, size_within

LOGIT_PER_VP = 0.2
LEANING = 3.0
"""A gate leans this many times as far as its moves' scores, since it costs only time to open one in vain."""
BONUS_CHANCE, FULFIL_CHANCE, OBJECTIVE_CHANCE = 0.8, 0.5, 0.5
"""A bonus tile pays, a contract that is taken is fulfilled, and some site serves the objective, this often."""
RANK_PER_ENERGY = 0.05
"""A unit of energy adds this much to the chance of coming first on the track."""
MACHINES_A_PIECE, STEP_SHARE = 3, 0.5
"""A piece takes about this many machines, and a step of the wheel brings it this much as near as one of them."""


@jit
def _scaled(vp: float) -> int:
    return int(max(-LARGEST / 2, min(vp * LOGIT_PER_VP * NUMBER_SCALE, LARGEST / 2)))


@jit
def _leaning(vp: float) -> int:
    return _scaled(LEANING * vp)


@jit
def add_surplus(option: Option, vp: float) -> None:
    option.bias += _scaled(vp)


@jit
def _bonus(state: State, rules: Rules, counts: int) -> float:
    total = 0.0
    for index in range(state.round - 1, rules.rounds):
        tile = state.bonus_tiles[index]
        total += rules.surplus.bonus_tiles[tile] * (rules.bonus_tiles[tile].counts == counts)
    return total * BONUS_CHANCE


@jit
def _if_within(player: Player, rules: Rules, contract: int, amount: int) -> float:
    is_within = contract != NO_CONTRACT and need_of(player, rules, contract) <= amount
    return rules.surplus.contracts[contract] if is_within else 0.0


@jit
def _offers_surplus(state: State, rules: Rules, survey: Survey) -> float:
    """Return that of taking contracts, by the best on offer that is nearly within reach."""
    player, best = state.players[survey.seat], 0.0
    for slot in range(rules.face_up_per_colour):
        for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
            best = max(best, _if_within(player, rules, state.face_up[colour][slot], survey.amount_soon + FEW))
    return (best + _bonus(state, rules, Bonus.CONTRACTS)) * FULFIL_CHANCE


@jit
def _machine_surplus(state: State, rules: Rules, player: Player, one: int, other: int) -> float:
    """A machine gets a share of the bonus of the structures that it builds, while the seat has those left."""
    best = 0.0
    for structure in (one, other):
        best = max(best, _bonus(state, rules, structure) * (player.built[structure] < rules.pieces[structure]))
    return best / MACHINES_A_PIECE


@jit
def _patent_surplus(state: State, rules: Rules, player: Player, structures: int) -> float:
    """One more tile for a structure brings its next piece nearer, as a machine does."""
    best = 0.0
    for structure in members(structures):
        best = max(best, _machine_surplus(state, rules, player, structure, structure))
    return best + _bonus(state, rules, Bonus.ADVANCED_TILES)


@jit
def resource_surplus(rules: Rules, worth: float) -> float:
    """A credit or a machine is worth at least what it scores at the end."""
    scored = 1.0 / rules.resources_per_vp
    return max(worth, scored) - max(worth, scored - rules.surplus.resource)


@jit
def piece_surplus(
    state: State, rules: Rules, stage: StageWeights, player: Player, structure: int, objective: float
) -> float:
    """`objective` is what the piece adds to the objective's count."""
    last, places = state.player_count - 1, rules.surplus.objective_vp
    per_count = stage.objective[rules.objectives[state.objective].counts] * (places[0] - places[last]) / last
    income = rules.surplus.pieces[player.company][structure][player.built[structure]]
    return _bonus(state, rules, structure) + income * (1 + rules.rounds - state.round) + objective * per_count


@jit
def drops_surplus(state: State, rules: Rules, player: Player, site: int, drops: int) -> float:
    return rules.surplus.drop * drops * (state.round == rules.rounds) * has(player.sites[Structure.BASE], site)


@jit
def production_surplus(state: State, rules: Rules, survey: Survey, amount: int) -> float:
    track = rules.surplus.first_vp * RANK_PER_ENERGY * amount
    track += rules.surplus.any_energy * (state.players[survey.seat].energy == 0)
    player, best = state.players[survey.seat], 0.0
    for place in range(player.hand_size):
        best = max(best, _if_within(player, rules, player.hand[place], amount))
    return track + best + _bonus(state, rules, Bonus.CONTRACTS) * (size_within(survey.goals, amount) > 0)


@jit
def space_surplus(state: State, rules: Rules, stage: StageWeights, survey: Survey, space: Space) -> float:
    player, reward = state.players[survey.seat], space.reward
    excavator = _machine_surplus(state, rules, player, Structure.BASE, Structure.CONDUIT)
    mixer = _machine_surplus(state, rules, player, Structure.ELEVATION, Structure.POWERHOUSE)
    total = (
        reward.excavators * excavator
        + reward.mixers * mixer
        + (reward.machines + reward.rotate * STEP_SHARE) * max(excavator, mixer)
    )
    machines = reward.excavators + reward.mixers + reward.machines
    total += machines * resource_surplus(rules, max(stage.excavator, stage.mixer))
    total += _offers_surplus(state, rules, survey) if space.take_contracts else 0.0
    if space.take_patent:
        total += _patent_surplus(state, rules, player, rules.tiles[state.patents[space.take_patent - 1]].builds)
    return total


@jit
def lean_gates(state: State, rules: Rules, stage: StageWeights, notes: StudentNotes) -> None:
    """Let the gate of a kind of action that has become richer open sooner. A poorer one lets the others open sooner."""
    player, offices, leanings = state.players[notes.survey.seat], rules.surplus.offices, notes.decision.leanings
    for structure in range(STRUCTURES):
        leanings[Action.BASES + structure] = _leaning(
            piece_surplus(state, rules, stage, player, structure, OBJECTIVE_CHANCE)
        )
    production = production_surplus(state, rules, notes.survey, notes.survey.amount_now)
    drop = rules.surplus.drop * (state.round == rules.rounds)
    leanings[Action.PRODUCTION] = _leaning(offices[Office.TURBINE] + production - drop)
    leanings[Action.WATER] = _leaning(offices[Office.WATER] + drop)
    leanings[Action.BANK] = _leaning(offices[Office.BANK] + 2.0 * resource_surplus(rules, stage.credit))
    excavator = _machine_surplus(state, rules, player, Structure.BASE, Structure.CONDUIT)
    machine = max(excavator, _machine_surplus(state, rules, player, Structure.ELEVATION, Structure.POWERHOUSE))
    leanings[Action.WORKSHOP] = _leaning(offices[Office.WORKSHOP] + machine)
    leanings[Action.SHOP] = _leaning(offices[Office.SHOP] + machine)
    contracts = _offers_surplus(state, rules, notes.survey)
    leanings[Action.CONTRACTS] = _leaning(offices[Office.CONTRACT] + contracts)
    leanings[Action.PATENTS] = _leaning(offices[Office.PATENT] + _patent_surplus(state, rules, player, ANY_STRUCTURE))


@jit
def lean_to_triggers(state: State, rules: Rules, stage: StageWeights, notes: StudentNotes, moves: Moves) -> None:
    """Lean each gate further, by the most that the seat's triggers add to one of its moves.

    To open them all would make the seat a better player than its rivals, and flatter every trigger.
    """
    gate, most = 0, 0.0
    for index in range(moves.count if has_stake(state, rules, moves.seat) else 0):
        kind, first, _, _ = parts_of(moves.items[index])
        if kind == Move.BUILD or kind == Move.BUILD_BY_COPY or kind == Move.USE_SPACE or kind == Move.BANK:
            own = Action.BANK if kind == Move.BANK else Action.BASES + first
            own = rules.spaces[first].office if kind == Move.USE_SPACE else own
            most, gate = most if own == gate else 0.0, own
            worth = max(most, move_worth(state, rules, stage, moves.seat, moves.items[index]))
            leaning = notes.decision.leanings[gate] + _leaning(worth) - _leaning(most)
            notes.decision.leanings[gate], most = min(leaning, LARGEST), worth
