"""Adds to the student's scores what a scenario pays above or below the default rules.

A tiny network cannot be trusted with rewards unlike those that it trained on. So it judges by the default ones, and the
difference is priced by hand. With no change that adds nothing, and a small change moves few decisions.
"""

from ....jit.primitives import has, jit
from ....jit.vectors import LARGEST, NUMBER_SCALE
from ....network.student import Option
from ...rules import Rules, Space
from ...state import Player, State
from ...terms import STRUCTURES, Bonus, Office, Structure
from ..action_kinds import Action
from ..weights import StageWeights
from .records import StudentNotes, Survey
from .survey import size_within

LOGIT_PER_VP = 0.2
LEANING = 3.0
"""A gate leans this many times as far as its moves' scores, since it costs only time to open one in vain."""
BONUS_CHANCE, FULFIL_CHANCE, OBJECTIVE_CHANCE = 0.6, 0.5, 0.5
"""A bonus tile pays, a contract that is taken is fulfilled, and some site serves the objective, this often."""
RANK_PER_ENERGY = 0.05
"""A unit of energy adds this much to the chance of coming first on the track."""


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
    return track + _bonus(state, rules, Bonus.CONTRACTS) * (size_within(survey.goals, amount) > 0)


@jit
def space_surplus(state: State, rules: Rules, stage: StageWeights, space: Space) -> float:
    machines = space.reward.excavators + space.reward.mixers + space.reward.machines
    total = machines * resource_surplus(rules, max(stage.excavator, stage.mixer))
    total += _bonus(state, rules, Bonus.CONTRACTS) * FULFIL_CHANCE * (space.take_contracts > 0)
    return total + _bonus(state, rules, Bonus.ADVANCED_TILES) * (space.take_patent > 0)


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
    leanings[Action.WORKSHOP], leanings[Action.SHOP] = (
        _leaning(offices[Office.WORKSHOP]),
        _leaning(offices[Office.SHOP]),
    )
    contracts = _bonus(state, rules, Bonus.CONTRACTS) * FULFIL_CHANCE
    leanings[Action.CONTRACTS] = _leaning(offices[Office.CONTRACT] + contracts)
    leanings[Action.PATENTS] = _leaning(offices[Office.PATENT] + _bonus(state, rules, Bonus.ADVANCED_TILES))
