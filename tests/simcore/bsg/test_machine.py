"""Whole games: the invariants, the caps, and what a player cannot know."""

from collections import Counter

import pytest

from evenkeel.simcore.bsg.invariants import check
from evenkeel.simcore.bsg.knowledge import determinize, is_hidden
from evenkeel.simcore.bsg.limits import MAX_DECK_SIZE
from evenkeel.simcore.bsg.machine import advance, conclude
from evenkeel.simcore.bsg.state import State
from evenkeel.simcore.bsg.terms import Result
from evenkeel.simcore.jit.primitives import copy_into
from evenkeel.simcore.jit.records import values_of
from evenkeel.simcore.model.forward_model import Ending, Moves, Outcome

from .positions import Position, Seat, rules_with
from .random_games import decisions


def copy_of(state: State) -> State:
    copied = State()
    copy_into(copied, state)
    return copied


def ending_of(game: Position) -> int:
    outcome = Outcome()
    conclude(game.state, game.rules, outcome)
    return outcome.ending


@pytest.mark.parametrize(("players", "size"), [(2, 60), (2, MAX_DECK_SIZE), (3, 10), (6, 60)])
def test_random_games_keep_the_invariants_and_end(players: int, size: int) -> None:
    components, rules = rules_with()
    again = Moves()
    for state, moves in decisions(components, rules, players, players + size, size):
        check(state, rules)
        advance(state, rules, again)
        assert again.items[: again.count] == moves.items[: moves.count]
    assert state.result in (Result.INFLUENCE, Result.ELIMINATION)


def test_determinize_redeals_just_what_the_seat_has_not_seen() -> None:
    components, rules = rules_with()
    for number, (state, moves) in enumerate(decisions(components, rules, 3, seed=1, size=25)):
        if number % 25 or moves.count == 0:
            continue
        seat, sampled, listed = moves.seat, copy_of(state), Moves()
        determinize(sampled, seat, number)
        advance(sampled, rules, listed)
        check(sampled, rules)
        assert listed.items[: listed.count] == moves.items[: moves.count]
        assert Counter(card.face for card in sampled.cards) == Counter(card.face for card in state.cards)
        pairs = zip(state.cards, sampled.cards, strict=True)
        assert all(card.face == other.face for card, other in pairs if not is_hidden(card, seat))
        # Two states that the seat cannot tell apart give the same sample.
        direct = copy_of(state)
        determinize(direct, seat, 7)
        determinize(sampled, seat, 7)
        assert values_of(direct.cards) == values_of(sampled.cards)


def test_determinize_moves_hidden_cards_between_hand_and_deck() -> None:
    game, hands = Position(Seat(), Seat(hand="Viper 113", deck="Viper 229", filler=0)), set()
    for key in range(10):
        determinize(game.state, 0, key)
        hands.add(game.b.hand[0])
    assert len(hands) == 2


def test_a_shown_hand_is_known_until_a_card_leaves_it_face_down() -> None:
    game = Position(Seat(stacks="base+1", hand="Full Disclosure"), Seat(hand="Viper 113; Viper 229"))
    assert game.seen_by("Viper 113") == "B"
    assert game.play("play Disclosure").seen_by("Viper 113") == "AB"
    game.next_turn().play("A: decline", "B: supply Viper 229")
    assert game.seen_by("Viper 113") == game.seen_by("Viper 229") == "B"


def test_a_loop_of_actions_ends_as_unfinished() -> None:
    game = Position(Seat(alert="Hell Of A Pilot", linked="In Love With A Machine on Boomer"))
    while game.to_act:
        game.play("A: use Love" if game.to_act == "A" else "B: pass")
    assert ending_of(game) == Ending.UNFINISHED


def test_a_loop_of_triggers_ends_as_unfinished() -> None:
    effect = "on(draws(you)): move(all(card[hand,mine]),deck_top); draw(you,1)"
    game = Position(Seat(alert="Viper 113; Colonial President"), changes={"cards.BSG1-147.effect": effect})
    assert ending_of(game.play("use Roslin")) == Ending.UNFINISHED


def test_a_full_table_ends_as_a_fault() -> None:
    changes = {"cards.BSG1-147.effect": "act: next(on(draws(you)))@turn{gain(you,1)}"}
    game = Position(Seat(alert="Viper 113"), changes=changes)
    with pytest.raises(AssertionError, match="fault"):
        game.play(*["use Viper", "pass"] * 100)
    assert ending_of(game) == Ending.FAULT
