"""Resolves the triggers that a scenario gives to companies, officers and advanced tiles."""

from ..jit.primitives import copy_into, first_numbers, has, jit, members, size
from .automa.terms import LevelFeature
from .contracts import count_fulfilled
from .events import FACT_BITS, Fact, fact
from .limits import MAX_AMOUNT
from .pending import Step, push
from .rewards import grant
from .rules import Rules, Trigger
from .state import Player, State
from .supply import gain_credits, gain_machines, gain_vp
from .terms import Count, Event, Source, Structure


@jit
def triggers_of(player: Player, rules: Rules) -> int:
    """Mahiri has those of the officer that she has copied, until her turn ends. An Automa's level may lack some."""
    held = rules.officers[player.officer].triggers | rules.officers[player.acting_officer].triggers
    if not has(player.missing_features, LevelFeature.COMPANY_ABILITY):
        held |= rules.companies[player.company].triggers
    for tile in members(0 if has(player.missing_features, LevelFeature.TILE_EFFECTS) else player.advanced_tiles):
        held |= rules.tile_triggers[tile]
    return held


@jit
def count_of(state: State, seat: int, count: int, amount: int) -> int:
    """Return how many the player has of one thing. `amount` is the event's."""
    player = state.players[seat]
    if count >= Count.BASES:
        return player.built[count - Count.BASES]
    if count == Count.STORED_DROPS:
        drops = 0
        for site in members(player.sites[Structure.BASE]):
            drops += state.dams[site].drops
        return drops
    if count == Count.CONTRACTS:
        return count_fulfilled(player)
    if count == Count.ADVANCED_TILES or count == Count.BUILDINGS or count == Count.WORKS:
        return size(
            player.works
            if count == Count.WORKS
            else player.buildings
            if count == Count.BUILDINGS
            else player.advanced_tiles
        )
    if count == Count.AMOUNT or count == Count.ROUND:
        return amount if count == Count.AMOUNT else state.round
    if count == Count.VP or count == Count.CREDITS:
        return player.vp if count == Count.VP else player.credits
    if count == Count.EXCAVATORS or count == Count.MIXERS:
        return player.excavators if count == Count.EXCAVATORS else player.mixers
    if count == Count.ENGINEERS or count == Count.ENERGY:
        return player.engineers if count == Count.ENGINEERS else player.energy
    return player.hand_size if count == Count.CONTRACTS_IN_HAND else player.stats.productions


@jit
def fits(trigger: Trigger, facts: int) -> bool:
    """Tell whether an event is of the kind that the trigger waits for."""
    is_kind = trigger.event == fact(facts, Fact.EVENT) and has(trigger.whats, fact(facts, Fact.WHAT))
    return is_kind and has(trigger.wheres, fact(facts, Fact.WHERE)) and has(trigger.tiles, fact(facts, Fact.TILE))


@jit
def can_pay(player: Player, trigger: Trigger) -> bool:
    """An Automa never chooses to."""
    cost = trigger.cost
    has_machines = player.excavators >= cost.excavators and player.mixers >= cost.mixers
    has_rest = player.credits >= cost.credits and player.engineers >= cost.engineers
    return has_machines and has_rest and (cost.vp == 0 or player.vp >= cost.vp) and not player.is_automa


@jit
def times_gained(state: State, rules: Rules, seat: int, number: int, amount: int) -> int:
    """Return how many times over the player would gain by this trigger now, which is 0 if it cannot fire."""
    trigger = rules.triggers[number]
    if 0 < trigger.per_round <= state.triggered[seat].in_round[number]:
        return 0
    for count in members(trigger.tested):
        if not trigger.least[count] <= count_of(state, seat, count, amount) <= trigger.most[count]:
            return 0
    if trigger.has_cost and not can_pay(state.players[seat], trigger):
        return 0
    return max(0, min(count_of(state, seat, trigger.counts, amount) // trigger.per, MAX_AMOUNT)) if trigger.per else 1


@jit
def fire(state: State, rules: Rules, seat: int, number: int, times: int) -> None:
    """Pay the cost once, and take the gain so many times. Engineers come back from the board, so there are no more."""
    player, trigger, log = state.players[seat], rules.triggers[number], state.triggered[seat]
    gain, cost, total = trigger.gain, trigger.cost, state.income
    log.in_round[number] += trigger.per_round > 0
    log.in_game[number] += 1
    log.excavators_paid += cost.excavators
    log.mixers_paid += cost.mixers
    gain_vp(player, times * gain.vp - cost.vp, Source.TRIGGERS)
    gain_credits(player, -cost.credits)
    gain_machines(player, -cost.excavators, -cost.mixers)
    player.engineers = min(player.engineers - cost.engineers + times * trigger.engineers, player.all_engineers)
    copy_into(total, gain)
    total.vp, total.credits, total.energy = 0, times * gain.credits, times * gain.energy
    total.excavators, total.mixers = times * gain.excavators, times * gain.mixers
    total.machines, total.rotate = min(times * gain.machines, MAX_AMOUNT), min(times * gain.rotate, MAX_AMOUNT)
    total.drops_wait, total.drops_flow = (
        min(times * gain.drops_wait, MAX_AMOUNT),
        min(times * gain.drops_flow, MAX_AMOUNT),
    )
    grant(state, rules, seat, total, Source.TRIGGERS)


@jit
def resolve_event(state: State, rules: Rules, seat: int, amount: int, facts: int) -> None:
    """Fire the next trigger that this player's event sets off: its own first, then those of the seats after it.

    The event goes back on the stack, so that each trigger is resolved in full before the next is looked at.
    """
    first, plain = fact(facts, Fact.NEXT_TRIGGER), facts & first_numbers(FACT_BITS * Fact.NEXT_TRIGGER)
    if fact(facts, Fact.EVENT) == Event.WATER_ARRIVED and facts == plain:
        amount, state.triggered[seat].drops_arrived = state.triggered[seat].drops_arrived, 0
    for step in range(fact(facts, Fact.NEXT_PLAYER), state.player_count):
        holder = (seat + step) % state.player_count
        watching = rules.triggers_on_rivals if step > 0 else rules.triggers_on_own
        for number in members(triggers_of(state.players[holder], rules) & watching & ~first_numbers(first)):
            times = times_gained(state, rules, holder, number, amount) if fits(rules.triggers[number], facts) else 0
            if times > 0:
                rest = plain | (number + 1) << FACT_BITS * Fact.NEXT_TRIGGER | step << FACT_BITS * Fact.NEXT_PLAYER
                push(state, Step.EVENT, seat, amount, rest)
                push(
                    state,
                    Step.PAY_FOR_TRIGGER if rules.triggers[number].has_cost else Step.TRIGGER,
                    holder,
                    times,
                    number,
                )
                return
        first = 0


@jit
def reset_limits(state: State, rules: Rules) -> None:
    for seat in range(state.player_count):
        for number in range(rules.trigger_count):
            state.triggered[seat].in_round[number] = 0
