"""Contracts (B8). A contract's number is its kind times 32, plus its place among those of its kind."""

from ..jit.primitives import bit, jit, size
from ..jit.streams import derive, top_of
from ..model.forward_model import Moves, offer
from .abilities import count_use, officer_has
from .events import NOWHERE, announce, facts_of
from .limits import CONTRACT_BITS, CONTRACTS_PER_KIND, MAX_FACE_UP
from .moves import Move, move_of
from .pending import Step, push
from .rewards import grant
from .rules import Rules
from .state import Player, State
from .terms import NO_CONTRACT, Ability, ContractKind, Draw, Event, Source

CONTRACT_KINDS = len(ContractKind)


@jit
def contract_of(kind: int, place: int) -> int:
    return kind << CONTRACT_BITS | place


@jit
def kind_and_place(contract: int) -> tuple[int, int]:
    return contract >> CONTRACT_BITS, contract & CONTRACTS_PER_KIND - 1


@jit
def turn_up(state: State, kind: int, slots: int) -> None:
    """Fill the empty slots of one kind from its pile, and then from an Automa's discards (A5.3), while those last."""
    for slot in range(slots):
        if state.face_up[kind][slot] == NO_CONTRACT and state.piles[kind] | state.discards[kind]:
            if state.piles[kind] == 0:
                state.piles[kind], state.discards[kind] = state.discards[kind], 0
                state.reshuffles[kind] += 1
            shuffle = state.reshuffles[kind] * CONTRACT_KINDS + kind
            place = top_of(derive(derive(state.shuffle_key, Draw.CONTRACTS), shuffle), state.piles[kind])
            state.piles[kind] ^= bit(place)
            state.contracts_shown[kind] |= bit(place)
            state.face_up[kind][slot] = contract_of(kind, place)


@jit
def refill_contracts(state: State, rules: Rules) -> None:
    """At the end of a turn, each colour comes back to its number face up (B8.3)."""
    if count_on_offer(state, rules) == (ContractKind.RED + 1 - ContractKind.GREEN) * rules.face_up_per_colour:
        return
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        turn_up(state, colour, rules.face_up_per_colour)


@jit
def clear_display(state: State, rules: Rules, colour: int) -> None:
    """An Automa discards the face-up contracts of one colour, and new ones are turned up (A5.3)."""
    for slot in range(MAX_FACE_UP):
        contract = state.face_up[colour][slot]
        if contract != NO_CONTRACT and rules.automa_reshuffles_contracts:
            state.discards[colour] |= bit(kind_and_place(contract)[1])
        state.face_up[colour][slot] = NO_CONTRACT
    refill_contracts(state, rules)


@jit
def count_on_offer(state: State, rules: Rules) -> int:
    count = 0
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        for slot in range(rules.face_up_per_colour):
            count += state.face_up[colour][slot] != NO_CONTRACT
    return count


@jit
def count_fulfilled(player: Player) -> int:
    count = 0
    for kind in range(ContractKind.NATIONAL + 1):
        count += size(player.fulfilled[kind])
    return count


@jit
def remove_from_display(state: State, contract: int) -> None:
    kind, _ = kind_and_place(contract)
    for slot in range(MAX_FACE_UP):
        if state.face_up[kind][slot] == contract:
            state.face_up[kind][slot] = NO_CONTRACT


@jit
def add_to_hand(player: Player, contract: int) -> None:
    kind, place = kind_and_place(contract)
    player.stats.contracts_taken[kind] |= bit(place)
    player.hand[player.hand_size] = contract
    player.hand_size += 1


@jit
def remove_from_hand(player: Player, contract: int) -> None:
    kept = 0
    for index in range(player.hand_size):
        if player.hand[index] != contract:
            player.hand[kept] = player.hand[index]
            kept += 1
    player.hand_size = kept


@jit
def list_contracts_on_offer(state: State, rules: Rules, moves: Moves) -> None:
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        for slot in range(rules.face_up_per_colour):
            if state.face_up[colour][slot] != NO_CONTRACT:
                offer(moves, move_of(Move.TAKE_CONTRACT, state.face_up[colour][slot], 0, 0))


@jit
def hand_limit(player: Player, rules: Rules) -> int:
    """The hand limit. Simone's is higher, and so is Mahiri's while she keeps what she took as Simone (L7.3, L7.5)."""
    if officer_has(player, Ability.SEVERAL_CONTRACTS):
        return max(rules.hand_limit, rules.officers[player.acting_officer].amount, player.contracts_kept)
    return max(rules.hand_limit, player.contracts_kept)


@jit
def announce_contract(state: State, rules: Rules, seat: int, contract: int, event: int) -> None:
    facts = facts_of(event, kind_and_place(contract)[0], NOWHERE, NOWHERE)
    announce(state, rules, seat, rules.contracts[contract].need, facts)


@jit
def take_contract(state: State, rules: Rules, seat: int, contract: int, left_to_take: int) -> None:
    """Take one of the contracts that a space gives. Discards wait until all are taken (B8.2)."""
    player = state.players[seat]
    remove_from_display(state, contract)
    add_to_hand(player, contract)
    if player.acting_officer != player.officer and officer_has(player, Ability.SEVERAL_CONTRACTS):
        player.contracts_kept = min(player.hand_size, hand_limit(player, rules))
    announce_contract(state, rules, seat, contract, Event.CONTRACT_TAKEN)
    push(state, Step.TAKE_CONTRACTS if left_to_take > 1 else Step.DISCARD, seat, left_to_take - 1, 0)


@jit
def list_discards(player: Player, rules: Rules, moves: Moves) -> None:
    if player.hand_size > hand_limit(player, rules):
        for index in range(player.hand_size):
            offer(moves, move_of(Move.DISCARD, player.hand[index], 0, 0))


@jit
def discard(state: State, seat: int, contract: int) -> None:
    remove_from_hand(state.players[seat], contract)
    push(state, Step.DISCARD, seat, 0, 0)


@jit
def list_fulfilments(state: State, rules: Rules, seat: int, energy: int, national: bool, moves: Moves) -> None:
    """List the contracts in hand, and the national ones if they count, that this contract energy meets (B8.4)."""
    player = state.players[seat]
    for index in range(player.hand_size):
        if rules.contracts[player.hand[index]].need <= energy:
            offer(moves, move_of(Move.FULFIL, player.hand[index], 0, 0))
    for slot in range(MAX_FACE_UP if national else 0):
        contract = state.face_up[ContractKind.NATIONAL][slot]
        if contract != NO_CONTRACT and rules.contracts[contract].need <= energy:
            offer(moves, move_of(Move.FULFIL, contract, 0, 0))


@jit
def fulfil(state: State, rules: Rules, seat: int, contract: int, step: int, energy: int, discounted_from: int) -> None:
    """Keep the contract and take its reward (B8.5). Needs above `discounted_from` were met by France."""
    player = state.players[seat]
    kind, place = kind_and_place(contract)
    need = rules.contracts[contract].need
    is_one_of_several = step == Step.FULFIL_SEVERAL or step == Step.FULFIL_ANOTHER
    if is_one_of_several:
        push(state, Step.FULFIL_ANOTHER, seat, energy - need, discounted_from - need)  # L7.3
        count_use(player, rules, Ability.SEVERAL_CONTRACTS, step == Step.FULFIL_ANOTHER)
    if kind == ContractKind.NATIONAL or player.is_automa:
        remove_from_display(state, contract)
        if not is_one_of_several:  # A11.8
            refill_contracts(state, rules)  # at once, for an Automa's second production (A3.4)
    else:
        remove_from_hand(player, contract)
        player.contracts_kept = min(player.contracts_kept, player.hand_size)
    player.fulfilled[kind] |= bit(place)
    if need > discounted_from:
        count_use(player, rules, Ability.CONTRACT_DISCOUNT, 1)
    announce_contract(state, rules, seat, contract, Event.CONTRACT_FULFILLED)
    grant(state, rules, seat, rules.contracts[contract].reward, Source.CONTRACTS)
