"""The seating plan: who sits at the table in each deal.

Deals take the possible sets of companies in turn. For one set, a block of deals walks every company
through a shuffled ring of the officers, and a cycle of blocks walks it through a shuffled ring of the
starting contracts. So each cycle holds every pairing with every contract equally often (28 deals with
four players), while each new shuffle changes who meets whom.

What a scenario removes is dealt as before, and then swapped for a spare, so the other seats stay as they were.
"""

from typing import Annotated

from ..jit.primitives import bit, first_numbers, has, jit, members, size
from ..jit.records import I8, Mask, Record
from ..jit.streams import derive, nth_of, top_of
from .contracts import contract_of
from .limits import MAX_COMPANIES, MAX_COMPANY_SETS, MAX_HEADSTREAMS, MAX_PLAYERS, MAX_ROUNDS
from .rules import FixedSeat, Rules
from .state import State
from .terms import Area, ContractKind, Draw, Setup

NOT_FIXED = -1


class Plan(Record):
    player_count: I8
    setup: I8
    automa_bots: Mask
    """The places in the study's list of bots that hold an Automa."""
    levels: Annotated[list[I8], MAX_PLAYERS]
    """Each Automa's level, by its place in the study's list of bots."""
    required_companies: Mask
    company_set_count: I8
    company_sets: Annotated[list[Mask], MAX_COMPANY_SETS]
    fixed_officers: Annotated[list[I8], MAX_COMPANIES]
    """The officer that `fix=` pairs with each company, or `NOT_FIXED`."""
    pinned_seats: Mask
    seat_companies: Annotated[list[I8], MAX_PLAYERS]
    """The company that `fix=` gives to each of the `pinned_seats`."""
    required_officers: Mask
    """The officers that must be in every game, with any company."""
    other_officers: Mask
    starting_contract_count: I8
    """Like `other_officers` and `company_sets`, this count includes what a scenario has removed."""
    headstream_tiles: Annotated[list[I8], MAX_HEADSTREAMS]
    neutral_tiles: Annotated[list[I8], Area]
    bonus_tiles: Annotated[list[I8], MAX_ROUNDS]
    objective: I8


@jit
def shuffle_key(key: int, draw: int, number: int) -> int:
    return derive(derive(key, draw), number)


@jit
def substitute_removed(state: State, rules: Rules, key: int) -> None:
    """Swap each company, officer and contract that is dealt, but not in the game, for a random one not dealt."""
    all_contracts = rules.contract_piles[ContractKind.STARTING]
    companies, officers, contracts = rules.company_pool, rules.officer_pool, all_contracts
    for place in range(state.player_count):
        entry = state.draft[place]
        companies &= ~bit(entry.company)
        officers &= ~bit(entry.officer)
        contracts &= ~bit(entry.contract)
    for place in range(state.player_count):
        entry = state.draft[place]
        if not has(rules.company_pool, entry.company):
            entry.company = top_of(derive(key, Draw.COMPANIES), companies)
            companies ^= bit(entry.company)
        if not has(rules.officer_pool, entry.officer):
            entry.officer = top_of(derive(key, Draw.OFFICERS), officers)
            officers ^= bit(entry.officer)
        if not has(all_contracts, entry.contract):
            entry.contract = top_of(derive(key, Draw.STARTING_CONTRACTS), contracts)
            contracts ^= bit(entry.contract)


@jit
def deal_lineup(state: State, rules: Rules, plan: Plan, key: int, deal: int) -> None:
    """Lay out the deal's pairs and starting contracts in `state.draft`, in a random order."""
    key = derive(key, Draw.LINEUP)
    companies = plan.company_sets[deal % plan.company_set_count]
    officer_count, contract_count = max(1, size(plan.other_officers)), plan.starting_contract_count
    turn = deal // plan.company_set_count
    block = turn // officer_count
    officer_ring = shuffle_key(derive(key, companies), Draw.OFFICERS, block)
    contract_ring = shuffle_key(derive(key, companies), Draw.STARTING_CONTRACTS, block // contract_count)
    line, required, dealt = derive(key, Draw.COMPANIES), plan.required_officers, 0
    # A required officer goes to the first company in line, so then the line moves on by one each deal.
    first = turn if required else 0
    for step in range(plan.player_count):
        place = (first + step) % plan.player_count
        company = nth_of(line, companies, place)
        officer = plan.fixed_officers[company]
        if officer == NOT_FIXED and required:
            officer = nth_of(officer_ring, required, 0)
            required ^= bit(officer)
        elif officer == NOT_FIXED:
            officer = nth_of(officer_ring, plan.other_officers, (turn + dealt) % officer_count)
            dealt += 1
        contract = nth_of(contract_ring, first_numbers(contract_count), (block + place) % contract_count)
        entry = state.draft[nth_of(shuffle_key(key, Draw.SEATS, deal), first_numbers(plan.player_count), place)]
        entry.company, entry.officer = company, officer
        entry.contract = contract_of(ContractKind.STARTING, contract)
    substitute_removed(state, rules, shuffle_key(key, Draw.SUBSTITUTES, deal))


@jit
def fixed_priority(plan: Plan, entry: FixedSeat) -> int:
    """How much of a pair the plan fixes. Its officer counts for more than its company."""
    return 2 * (not has(plan.other_officers, entry.officer)) + has(plan.required_companies, entry.company)


@jit
def keep_fixed_from_automas(state: State, plan: Plan, key: int) -> None:
    """The other players choose first (A1.3), so what the plan fixes moves to one of their seats."""
    others = first_numbers(state.player_count) ^ first_numbers(state.automa_count)
    for seat in range(state.automa_count):
        for place in range(size(others)):
            one, other = state.draft[seat], state.draft[nth_of(derive(key, Draw.SEATS), others, place)]
            if fixed_priority(plan, one) > fixed_priority(plan, other):
                one.company, other.company = other.company, one.company
                one.officer, other.officer = other.officer, one.officer
    # A company that is still an Automa's joins an officer that is held still. The draft's pairs stay as dealt.
    for seat in range(0 if plan.setup == Setup.DRAFT else state.automa_count):
        for place in range(size(others)):
            one, other = state.draft[seat], state.draft[nth_of(derive(key, Draw.SEATS), others, place)]
            if has(plan.required_companies, one.company) and not has(plan.required_companies, other.company):
                one.company, other.company = other.company, one.company


@jit
def pin_seats(state: State, plan: Plan, rotation: int) -> None:
    """Each pair that is pinned changes places with the one that this rotation would put in its seat."""
    for seat in members(plan.pinned_seats):
        one = state.draft[(seat + rotation) % plan.player_count]
        for place in range(plan.player_count):
            other = state.draft[place]
            if other.company == plan.seat_companies[seat]:
                one.company, other.company = other.company, one.company
                one.officer, other.officer = other.officer, one.officer
                one.contract, other.contract = other.contract, one.contract


@jit
def bot_at(plan: Plan, key: int, game: int, seat: int) -> int:
    """The bots take a random order, and move one seat on in each game until all have sat everywhere.

    Automas do so among the first seats, and the other bots among the rest (A1.5).
    """
    bots = plan.automa_bots if seat < size(plan.automa_bots) else first_numbers(plan.player_count) ^ plan.automa_bots
    return nth_of(shuffle_key(key, Draw.BOTS, game // size(bots)), bots, (seat + game) % size(bots))
