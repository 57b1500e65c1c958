"""Challenges, against players (G10) and against threats (G12.9 to G12.12)."""

from ..jit.primitives import bit, clear, has, jit, members, size
from ..jit.sets import each_of, include
from ..model.forward_model import Moves
from .effects.code import Hook
from .effects.lasting import expire
from .influence import check_winners, gain, lose
from .moves import Move, allow, allow_if
from .mystic import flip, flip_in_challenge
from .payment import fill_pool, is_payable, pay_toll
from .pending import Step, announce, count_action, pop, push
from .playing import list_plays, make_play
from .removal import stop_challenge
from .rules import Rules
from .state import NO_CARD, State, Task
from .table import commit, is_available, marker_of, next_player, owner_of, power_of, retag, tagged
from .terms import EVERYBODY, NO_SEAT, Duration, Resource, Tag, Zone

TWO_PLAYERS = 2


@jit
def can_challenge(state: State, unit: int) -> bool:
    """Whether a unit may declare a challenge (G10.1, G15.1)."""
    is_banned = tagged(state, marker_of(owner_of(unit)), Tag.NO_DECLARE_CHALLENGE)
    return is_available(state, unit, Tag.UNIT) & (
        not is_banned | tagged(state, unit, Tag.VISION | Tag.NO_DECLARE_CHALLENGE)
    )


@jit
def can_defend(state: State, unit: int, challenger: int, kind: int) -> bool:
    """Whether a unit may defend against a challenge of the type whose tag is `kind` (G10.3, G15.1, G15.2, G15.7)."""
    is_able = state.cards[unit].tags & (Tag.UNIT | Tag.EXHAUSTED | Tag.VISION | Tag.NO_DEFEND) == Tag.UNIT
    is_matched = tagged(state, unit, kind | Tag.SCRAMBLE) | tagged(state, challenger, Tag.VULNERABLE)
    return is_able & is_matched & tagged(state, unit, Tag.ALERT | Tag.SURPRISE)


@jit
def _can_pay_toll(state: State, rules: Rules, unit: int, toll: int) -> bool:
    fill_pool(state, rules, owner_of(unit), unit)
    clear(state.probe_cost)
    state.probe_cost.amounts[Resource.ANY] = toll
    return is_payable(state, owner_of(unit), state.probe_cost, True)


@jit
def list_challenges(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    for unit in each_of(state.zones[Zone.PLAY], seat):
        for opponent in members(state.live & ~bit(seat)):
            is_legal, toll = can_challenge(state, unit), state.players[opponent].toll
            if toll > 0:
                is_legal = is_legal and _can_pay_toll(state, rules, unit, toll)
            allow_if(moves, Move.CHALLENGE, unit, marker_of(opponent), is_legal)


@jit
def declare(state: State, seat: int, unit: int, opponent: int) -> None:
    """Declare a challenge against `opponent`, which is a player's marker or a threat."""
    challenge, stats = state.challenge, state.players[seat].stats
    count_action(state)
    challenge.under_way, challenge.seat, challenge.challenger = True, seat, unit
    challenge.kind = state.cards[unit].tags & (Tag.PERSONNEL | Tag.SHIP)
    retag(state, unit, 0, Tag.CHALLENGING)
    if state.cards[opponent].zone == Zone.THREAT:
        stats.threat_challenges += 1
        challenge.challenged, challenge.defender = NO_SEAT, opponent
        retag(state, opponent, 0, Tag.DEFENDING)
        push(state, Step.DECLARE, seat, NO_CARD)
        return
    stats.challenges += 1
    challenge.challenged = owner_of(opponent)
    push(state, Step.STRAFE if tagged(state, unit, Tag.STRAFE) else Step.DECLARE, seat, NO_CARD)
    if state.players[challenge.challenged].toll > 0:
        push(state, Step.EXPEDITE, seat, NO_CARD)
        pay_toll(state, seat, unit, state.players[challenge.challenged].toll)


@jit
def _begin_undefended(state: State, task: Task) -> None:
    state.players[state.challenge.seat].stats.challenges_undefended += 1
    announce(state, Hook.ON_UNDEFENDED, state.challenge.challenger)
    task.step = Step.EFFECT_ROUND


@jit
def _list_defence(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """List the choices of a defender, which a Sniper's player may get to make (G10.3, G15.3)."""
    challenge = state.challenge
    if task.step == Step.SNIPER and not tagged(state, challenge.challenger, Tag.SNIPER):
        task.step = Step.DEFENDER
    for unit in each_of(state.zones[Zone.PLAY], challenge.challenged):
        allow_if(moves, Move.DEFEND, unit, 0, can_defend(state, unit, challenge.challenger, challenge.kind))
    if moves.count == 0:
        _begin_undefended(state, task)
        return
    moves.seat = challenge.challenged if task.step == Step.DEFENDER else challenge.seat
    if task.step == Step.SNIPER and not rules.sniper_forces_defence:
        moves.count, moves.seat = 0, challenge.challenged
        allow(moves, Move.ACCEPT, 0, 0)
    if task.step != Step.SNIPED_DEFENDER:
        allow(moves, Move.DECLINE, 0, 0)


@jit
def _run_effect_round(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """Give each player in turn a play, until all have passed (G10.4)."""
    if task.waiting & state.live != 0:
        if not has(state.live, task.seat):
            task.seat = next_player(state, task.seat)
        moves.seat = task.seat
        list_plays(state, rules, task.seat, moves)
        allow(moves, Move.PASS, 0, 0)
    elif state.challenge.defender == NO_CARD:
        task.step = Step.UNDEFENDED
    else:
        task.step = Step.DEFENDER_MYSTIC
        flip_in_challenge(state, state.challenge.seat)


@jit
def _finish_undefended(state: State, task: Task) -> None:
    """The challenged player loses influence equal to the challenger's power (G10.5)."""
    task.step = Step.COMMIT_CHALLENGER
    lose(state, state.challenge.challenged, power_of(state, state.challenge.challenger))


@jit
def threat_reward(state: State, rules: Rules) -> int:
    """The influence that a player gains for beating a threat (G12.10)."""
    players = size(state.live) if rules.cylon_reward_by_live else state.player_count
    return rules.threat_reward_two_players if players == TWO_PLAYERS else rules.threat_reward_more_players


@jit
def _compare(state: State, rules: Rules, task: Task) -> None:
    """Compare power plus mystic value. The challenger wins a tie, and the loser is defeated (G10.7, G12.10, G12.11)."""
    challenge, stats = state.challenge, state.players[state.challenge.seat].stats
    attack = power_of(state, challenge.challenger) + challenge.challenger_mystic
    defence = power_of(state, challenge.defender) + state.mystic
    challenge.margin = abs(attack - defence)
    winner, loser = challenge.challenger, challenge.defender
    if attack < defence:
        winner, loser = loser, winner
        if challenge.challenged != NO_SEAT:
            state.players[challenge.challenged].stats.defences_won += 1
    elif challenge.challenged != NO_SEAT:
        stats.challenges_won += 1
    else:
        stats.threats_beaten += 1
        gain(state, challenge.seat, threat_reward(state, rules))
        check_winners(state, rules)
    commit(state, winner)
    retag(state, loser, 0, Tag.BEATEN)
    task.step = Step.END_CHALLENGE
    include(push(state, Step.WOULD_DEFEAT, challenge.seat, winner).cards, loser)


@jit
def run_challenge(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    challenge, step = state.challenge, task.step
    moves.seat = challenge.seat
    if step == Step.CLEAR_CHALLENGE:
        expire(state, Duration.CHALLENGE)
        clear(challenge)
        pop(state)
    elif step == Step.END_CHALLENGE or challenge.broken or challenge.over:  # G10.8, G10.9, G10.11
        challenge.broken = challenge.broken and step != Step.END_CHALLENGE
        stop_challenge(state)
        announce(state, Hook.AT_END, NO_CARD)
        task.step = Step.CLEAR_CHALLENGE
    elif step == Step.EFFECT_ROUND:
        _run_effect_round(state, rules, task, moves)
    elif step == Step.STRAFE:  # G15.8
        allow(moves, Move.STRAFE, 0, 0)
        allow(moves, Move.STRAFE, 1, 0)
    elif step == Step.DECLARE:  # G10.2
        announce(state, Hook.ON_CHALLENGES, challenge.challenger)
        task.step = Step.EFFECT_ROUND if challenge.challenged == NO_SEAT else Step.CHALLENGED
    elif step == Step.CHALLENGED:
        announce(state, Hook.ON_CHALLENGED, marker_of(challenge.challenged))
        task.step = Step.SNIPER
    elif step <= Step.SNIPED_DEFENDER:
        _list_defence(state, rules, task, moves)
    elif step == Step.UNDEFENDED:
        if tagged(state, challenge.challenger, Tag.MANIPULATE):  # G15.4
            allow(moves, Move.MANIPULATE, 0, 0)
            allow(moves, Move.DECLINE, 0, 0)
        else:
            _finish_undefended(state, task)
    elif step == Step.DEFENDER_MYSTIC:  # G10.6, G12.9
        challenge.challenger_mystic, task.step = state.mystic, Step.COMPARE
        if challenge.challenged == NO_SEAT:
            flip(state, next_player(state, challenge.seat), True)
        else:
            flip_in_challenge(state, challenge.challenged)
    elif step == Step.COMPARE:
        _compare(state, rules, task)
    else:
        commit(state, challenge.challenger)
        task.step = Step.END_CHALLENGE


@jit
def answer_challenge(state: State, rules: Rules, task: Task, kind: int, first: int, second: int) -> None:
    challenge, seat = state.challenge, task.seat
    if task.step == Step.EFFECT_ROUND:
        task.seat = next_player(state, seat)
        if kind == Move.PASS:
            task.waiting &= ~bit(seat)
        else:
            task.waiting = EVERYBODY
            make_play(state, rules, seat, kind, first, second)
    elif kind == Move.STRAFE:
        challenge.kind, task.step = Tag.SHIP if first else Tag.PERSONNEL, Step.DECLARE
    elif kind == Move.DEFEND:
        state.players[challenge.challenged].stats.defences += 1
        challenge.defender, task.step = first, Step.EFFECT_ROUND
        retag(state, first, 0, Tag.DEFENDING)
    elif kind == Move.ACCEPT:
        task.step = Step.SNIPED_DEFENDER
    elif kind == Move.MANIPULATE:
        gain(state, challenge.seat, power_of(state, challenge.challenger))
        check_winners(state, rules)
        task.step = Step.COMMIT_CHALLENGER
    elif task.step == Step.UNDEFENDED:
        _finish_undefended(state, task)
    elif task.step == Step.SNIPER and rules.sniper_forces_defence:
        task.step = Step.DEFENDER
    else:
        _begin_undefended(state, task)
