"""Set-up (B2)."""

from ..jit.primitives import bit, copy_into, jit, members, size
from ..jit.streams import derive, top_of
from ..model.forward_model import Moves, Outcome, offer
from .abilities import is_copier, update_abilities
from .contracts import add_to_hand, refill_contracts, turn_up
from .leeghwater.expansion_board import set_up_expansion_board
from .limits import MAX_FACE_UP, MAX_TILE_LEVEL
from .moves import Move, move_of
from .pending import Step, push, push_phase
from .rules import Resources, Rules
from .seating import NOT_FIXED, Plan, bot_at, deal_lineup, keep_fixed_from_automas, pin_seats
from .state import Player, State
from .supply import gain_credits, gain_machines, gain_vp
from .technologies import deal_patents
from .terms import (
    AREAS,
    NEUTRAL,
    NO_CONTRACT,
    NO_OFFICER,
    NO_TILE,
    Ability,
    ContractKind,
    Draw,
    Setup,
    Source,
    Structure,
    Tile,
)


@jit
def lay_tiles(state: State, rules: Rules, plan: Plan, key: int) -> None:
    """Draw the headstream, bonus and objective tiles (B2.1 to B2.3), but for those that the plan fixes."""
    pile = rules.headstream_pile
    for headstream in range(rules.headstream_count):
        if plan.headstream_tiles[headstream] != NOT_FIXED:
            pile &= ~bit(plan.headstream_tiles[headstream])
    for headstream in range(rules.headstream_count):
        tile = plan.headstream_tiles[headstream]
        if tile == NOT_FIXED:
            tile = top_of(derive(key, Draw.HEADSTREAM_TILES), pile)
        state.headstream_tiles[headstream] = tile
        pile &= ~bit(tile)

    pile = rules.introductory_bonus_tiles if state.introductory else rules.bonus_pile
    for index in range(rules.rounds):
        if plan.bonus_tiles[index] != NOT_FIXED:
            pile &= ~bit(plan.bonus_tiles[index])
    for index in range(rules.rounds):
        tile = plan.bonus_tiles[index]
        if tile == NOT_FIXED:
            tile = top_of(derive(key, Draw.BONUS_TILES), pile)
        state.bonus_tiles[index] = tile
        pile &= ~bit(tile)

    state.objective = plan.objective
    if plan.objective == NOT_FIXED:
        state.objective = top_of(derive(key, Draw.OBJECTIVE), rules.objective_pile)


@jit
def lay_contracts(state: State, rules: Rules) -> None:
    """Make the piles of contracts, and turn up the national ones and the first offer (B2.4)."""
    for kind in range(ContractKind.NATIONAL + 1):
        state.piles[kind] = rules.contract_piles[kind]
        for slot in range(MAX_FACE_UP):
            state.face_up[kind][slot] = NO_CONTRACT
    turn_up(state, ContractKind.NATIONAL, rules.national_contracts[state.player_count])
    refill_contracts(state, rules)


@jit
def lay_neutral_dams(state: State, rules: Rules, plan: Plan, key: int) -> None:
    """Put one neutral dam in each area (B2.5)."""
    for area in range(AREAS):
        number = plan.neutral_tiles[area]
        if number == NOT_FIXED:
            number = top_of(derive(key, Draw.NEUTRAL_DAMS), rules.neutral_tiles_in[area])
        state.neutral_tiles[area] = number
        if number != NO_TILE:
            tile = rules.neutral_tiles[number]
            dam = state.dams[tile.site]
            dam.owner, dam.level, dam.drops = NEUTRAL, tile.level, tile.drops
            state.taken[Structure.BASE] |= bit(tile.site)


@jit
def open_offices(state: State, rules: Rules) -> None:
    """Set up the patent office (B2.6), the spaces for this many players (B2.7), and the expansion's board (L2)."""
    if not state.introductory:
        for level in range(MAX_TILE_LEVEL + 1):
            state.patent_pile |= rules.tiles_of_level[level]
    if rules.has_leeghwater:
        set_up_expansion_board(state, rules)
    deal_patents(state, rules)
    for number in range(rules.space_count):
        space = rules.spaces[number]
        has_offer_slot = not state.introductory and space.take_patent <= rules.patent_offers
        if space.min_players <= state.player_count and (space.take_patent == 0 or has_offer_slot):
            state.open_spaces |= bit(number)
    state.free_spaces = state.open_spaces


@jit
def draw_copyable_officers(state: State, rules: Rules, key: int) -> None:
    """Mahiri's choices are her opponents' officers, made up to her number from the unused ones (B2.9)."""
    unused, wanted, in_play = rules.officer_pool, 0, 0
    for place in range(state.player_count):
        officer = state.draft[place].officer
        if officer == NO_OFFICER:  # A1.7
            continue
        unused ^= bit(officer)
        in_play += 1
        if is_copier(rules, officer):
            wanted = rules.officers[officer].amount + 1  # with herself
        else:
            state.copyable_officers |= bit(officer)
    while wanted > in_play and unused:
        officer = top_of(derive(key, Draw.SPARE_OFFICERS), unused)
        unused ^= bit(officer)
        if not is_copier(rules, officer):
            state.copyable_officers |= bit(officer)
            wanted -= 1


@jit
def gain_resources(player: Player, resources: Resources) -> None:
    gain_vp(player, resources.vp, Source.START)
    gain_credits(player, resources.credits)
    gain_machines(player, resources.excavators, resources.mixers)
    player.all_engineers += resources.engineers
    player.engineers = player.all_engineers


@jit
def seat_player(state: State, rules: Rules, seat: int, company: int, officer: int) -> None:
    """Give a seat its company and officer, and what it starts with (B2.11)."""
    player = state.players[seat]
    player.company, player.officer, player.acting_officer = company, officer, officer
    update_abilities(player, rules)
    gain_resources(player, rules.automa_start if player.is_automa else rules.start)
    gain_resources(player, rules.pairing_handicaps[company][officer])
    gain_resources(player, rules.seat_handicaps[seat])
    player.tiles = rules.introductory_tiles if state.introductory else rules.standard_tiles
    if rules.officers[officer].ability == Ability.COPY_TILE:
        player.tiles |= bit(Tile.COPY)
    if rules.officers[officer].ability == Ability.WORK_MACHINES_ON_WHEEL:
        player.tiles |= bit(Tile.WORK)
    if is_copier(rules, officer) and not player.is_automa:
        gain_credits(player, rules.mahiri_extra_credits)


@jit
def give_starting_contract(player: Player, contract: int) -> None:
    add_to_hand(player, contract)
    player.stats.starting_contract = contract


@jit
def start_draft(state: State) -> None:
    """The last seat chooses first, since the last to choose plays first (B2.8)."""
    for seat in range(state.player_count):
        state.players[seat].officer = NO_OFFICER
        state.players[seat].acting_officer = NO_OFFICER
        state.pairs_left |= bit(seat)
        state.starting_contracts_left |= bit(state.draft[seat].contract)
        if seat >= state.automa_count:
            push(state, Step.DRAFT_CONTRACT, seat, 0, 0)
            push(state, Step.DRAFT_PAIR, seat, 0, 0)


@jit
def list_draft(state: State, step: int, moves: Moves) -> None:
    if step == Step.DRAFT_PAIR:
        for place in members(state.pairs_left):
            offer(moves, move_of(Move.DRAFT_PAIR, place, state.draft[place].company, state.draft[place].officer))
    else:
        for contract in members(state.starting_contracts_left):
            offer(moves, move_of(Move.DRAFT_CONTRACT, contract, 0, 0))


@jit
def draft_pair(state: State, rules: Rules, seat: int, place: int) -> None:
    state.pairs_left ^= bit(place)
    seat_player(state, rules, seat, state.draft[place].company, state.draft[place].officer)


@jit
def draft_contract(state: State, seat: int, contract: int) -> None:
    state.starting_contracts_left ^= bit(contract)
    give_starting_contract(state.players[seat], contract)


@jit
def set_up(state: State, rules: Rules, plan: Plan, key: int, game: int, outcome: Outcome) -> None:
    """An assigned lineup plays each deal in every rotation of the seats, unless an Automa's seat is set (A1.5).

    Otherwise each game is a deal.
    """
    players, automas = plan.player_count, size(plan.automa_bots)
    deal, rotation = (game // players, game % players) if plan.setup == Setup.ASSIGNED and automas == 0 else (game, 0)
    deal_key = derive(derive(key, Draw.DEAL), deal)
    outcome.deal = deal
    state.player_count, state.introductory = players, plan.setup == Setup.INTRODUCTORY
    state.automa_count, state.shuffle_key = automas, deal_key

    lay_tiles(state, rules, plan, deal_key)
    lay_contracts(state, rules)
    lay_neutral_dams(state, rules, plan, deal_key)
    open_offices(state, rules)
    if state.introductory:
        for seat in range(players):
            copy_into(state.draft[seat], rules.introductory_seats[seat])  # B2.10
    else:
        deal_lineup(state, rules, plan, key, deal)

    push_phase(state, Step.START_ROUND)
    if automas > 0:
        keep_fixed_from_automas(state, plan, deal_key)
        push_phase(state, Step.SEAT_AUTOMAS)
    else:
        draw_copyable_officers(state, rules, deal_key)
    pin_seats(state, plan, rotation)
    for seat in range(players):
        state.order[seat] = seat
        outcome.bots[seat] = bot_at(plan, key, game, seat)
        if seat < automas:
            state.players[seat].level = plan.levels[outcome.bots[seat]]
            state.pairs_left |= bit(seat)
        elif plan.setup != Setup.DRAFT:
            entry = state.draft[(seat + rotation) % players]
            seat_player(state, rules, seat, entry.company, entry.officer)
            give_starting_contract(state.players[seat], entry.contract)
    if plan.setup == Setup.DRAFT:
        start_draft(state)
