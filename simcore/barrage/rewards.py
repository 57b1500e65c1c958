"""Rewards (B9), and the incomes that are paid as rewards (B10)."""

from ..jit.primitives import clear, has, jit, members
from ..model.forward_model import Moves, offer
from .abilities import company_has, count_use, officer_has
from .automa.terms import LevelFeature
from .board import basin_of, legal_sites, put_piece
from .events import NOWHERE, announce, announce_plain, facts_of
from .moves import Move, move_of
from .pending import Step, push
from .rules import Reward, Rules
from .state import State
from .supply import gain_credits, gain_energy, gain_machines, gain_vp, pay_credits
from .terms import STRUCTURES, Ability, Event, Source, Structure


@jit
def grant(state: State, rules: Rules, seat: int, reward: Reward, source: int) -> None:
    """Resolve a reward in the order of B9.2: the plain gains now, and the rest from the stack."""
    player = state.players[seat]
    gain_vp(player, reward.vp, source)
    gain_credits(player, reward.credits)
    gain_machines(player, reward.excavators, reward.mixers)
    gain_energy(player, reward.energy)
    must_place_a_drop = source == Source.ACTIONS  # B3.6: a space cannot be taken for nothing
    if reward.drops_flow > 0:
        push(state, Step.DROPS_FLOW, seat, reward.drops_flow, must_place_a_drop)
    if reward.drops_wait > 0:
        push(state, Step.DROPS_WAIT, seat, reward.drops_wait, must_place_a_drop)
    if reward.rotate > 0:
        push(state, Step.ROTATE, seat, reward.rotate, 0)
    for structure in range(STRUCTURES - 1, -1, -1):
        if reward.free_sites[structure]:
            for _ in range(1 + (structure == Structure.ELEVATION) * reward.extra_elevations):
                push(state, Step.BUILD_FREE, seat, structure, reward.free_sites[structure])
    if reward.machines > 0:
        push(state, Step.GAIN_MACHINES, seat, reward.machines, 0)


@jit
def list_machines(machines: int, moves: Moves) -> None:
    for mixers in range(machines + 1):
        offer(moves, move_of(Move.GAIN_MACHINES, machines - mixers, mixers, 0))


@jit
def list_free_structures(state: State, rules: Rules, seat: int, structure: int, allowed: int, moves: Moves) -> None:
    """List the sites for a free structure, which still needs a legal site and its site fee (B9.4)."""
    for site in members(legal_sites(state, rules, seat, structure) & allowed):
        if rules.sites[structure][site].fee <= state.players[seat].credits:
            offer(moves, move_of(Move.BUILD_FREE, structure, site, 0))


@jit
def built_amount(rules: Rules, structure: int, site: int, level: int) -> int:
    """Return the amount of the event of a piece being built. `level` is its dam's, with that piece."""
    return (
        rules.conduits[site].value
        if structure == Structure.CONDUIT
        else level
        if structure == Structure.ELEVATION
        else 1
    )


@jit
def build(state: State, rules: Rules, seat: int, structure: int, site: int, fee: int, tile: int) -> None:
    """Put a piece on its site, pay the fee, and take the income that it uncovers (B10.1)."""
    player = state.players[seat]
    put_piece(state, rules, seat, structure, site)
    pay_credits(player, fee)
    if rules.awaited:
        if fee > 0:
            announce_plain(state, rules, seat, fee, Event.SITE_FEE_PAID)
        facts = facts_of(Event.BUILT, structure, rules.basins[basin_of(site)].area, tile)
        announce(state, rules, seat, built_amount(rules, structure, site, state.dams[site].level), facts)
    if not has(player.missing_features, LevelFeature.INCOME):
        uncovered = rules.companies[player.company].income[structure][player.built[structure]]
        grant(state, rules, seat, uncovered, Source.INCOME)


@jit
def build_free(state: State, rules: Rules, seat: int, structure: int, site: int) -> None:
    state.players[seat].stats.free_structures += 1
    build(state, rules, seat, structure, site, rules.sites[structure][site].fee, NOWHERE)


@jit
def add_income(total: Reward, income: Reward) -> None:
    total.vp += income.vp
    total.credits += income.credits
    total.excavators += income.excavators
    total.mixers += income.mixers
    total.energy += income.energy
    total.machines += income.machines
    total.rotate += income.rotate
    total.drops_wait += income.drops_wait
    total.drops_flow += income.drops_flow


@jit
def collect_income(state: State, rules: Rules, seat: int) -> None:
    """Pay every income uncovered so far (B10.2) and any ability's reward, added up into one reward (phase 1)."""
    player, total = state.players[seat], state.income
    clear(total)
    for structure in range(0 if has(player.missing_features, LevelFeature.INCOME) else STRUCTURES):
        for piece in range(1, player.built[structure] + 1):
            add_income(total, rules.companies[player.company].income[structure][piece])
    if company_has(player, rules, Ability.ROUND_REWARD):
        add_income(total, rules.companies[player.company].round_reward)
    if officer_has(player, Ability.ROUND_REWARD):
        add_income(total, rules.officers[player.officer].round_reward)
    count_use(player, rules, Ability.ROUND_REWARD, 1)
    grant(state, rules, seat, total, Source.INCOME)
