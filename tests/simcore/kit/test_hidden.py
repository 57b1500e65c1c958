"""Piles, what is dealt anew, and what a network is shown."""

from collections import Counter

import pytest

from evenkeel.simcore import EvenkeelError, kit
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.jit.primitives import clear, copy_into
from evenkeel.simcore.jit.records import values_of
from evenkeel.simcore.kit import NONE, Pile, Stream, check_game
from evenkeel.simcore.kit.conformance import decisions_of
from evenkeel.simcore.network.records import MAX_INPUTS, MAX_MOVE_INPUTS
from evenkeel.simcore.study.networks import input_names
from tests.simcore.kit.conftest import evenkeel, plain


def pile(*cards):
    return Pile(size=len(cards), cards=cards, table_size=5)


def cards(pile):
    return pile.cards[: pile.size]


def test_cards_move_between_piles():
    deck, hand, discards, chance = pile(0, 1), pile(), pile(2, 3, 2), Stream(key=1)
    assert [kit.draw(deck, hand) for _ in range(3)] == [1, 0, NONE]
    kit.discard(hand, discards, 1)
    assert (cards(hand), kit.top(discards), kit.count(discards, 2)) == ([0], 1, 2)
    drawn = kit.draw_or_reshuffle(deck, discards, hand, chance)
    assert (sorted([drawn, *cards(deck)]), cards(hand), discards.size) == ([1, 2, 2, 3], [0, drawn], 0)
    for wrong, message in (
        (lambda: kit.remove(hand, 4), "not in the pile"),
        (lambda: kit.put(hand, NONE), "not a card"),
    ):
        with pytest.raises((AssertionError, EvenkeelError), match=message):
            wrong()
    with pytest.raises(AssertionError, match="at most 160"):
        kit.put_copies(pile(), 0, 161)


def test_every_shuffle_is_as_likely():
    orders, chance = Counter(), Stream(key=7)
    for _ in range(3000):
        kit.shuffle(deck := pile(0, 1, 2), chance)
        orders[tuple(cards(deck))] += 1
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


def guesses(engine, world, seat, count):
    for key in range(count):
        copy_into(guess := engine.forward_model.state(), world)
        engine.forward_model.determinize(guess, seat, key)
        yield guess.state


def test_unseen_cards_of_a_shared_deck_may_be_anywhere_and_seen_ones_stay(site):
    site.bids()
    world, _ = next(decisions_of(engine := plain("bids", players=4, bots="random"), 0))
    unseen = Counter(card for one in (world.state.deck, *world.state.hand[1:4]) for card in cards(one))
    firsts = Counter()
    for state in guesses(engine, world, 0, 600):
        assert cards(state.hand[0]) == cards(world.state.hand[0])
        assert [one.size for one in state.hand[:4]] == [3] * 4
        assert Counter(card for one in (state.deck, *state.hand[1:4]) for card in cards(one)) == unseen
        firsts[state.hand[3].cards[0]] += 1
    assert all(abs(firsts[card] / 600 - copies / unseen.total()) < 0.07 for card, copies in unseen.items())


def test_each_players_own_deck_is_dealt_anew_apart(site):
    site.example("bazaar")
    engine = plain("bazaar", bots="random")
    world = next(world for world, _ in decisions_of(engine, 0) if world.state.round == 6)

    def owned(state):
        return [sorted(cards(player.deck) + cards(player.hand)) for player in state.player[:2]]

    states = list(guesses(engine, world, 0, 20))
    assert owned(world.state)[0] != owned(world.state)[1]
    assert all(owned(state) == owned(world.state) for state in states)
    assert len({tuple(cards(state.player[1].hand)) for state in states}) > 1


def seen(engine, world, seat):
    model, notes = engine.forward_model, engine.forward_model.notes()
    clear(notes.observation)
    model.network_support.observe(world, engine.rules, model.weights(), notes, seat)
    names = input_names(find_game(model.name.rpartition("_")[0]), "observation")
    return dict(zip(names, [*values_of(notes.observation)[:2], *notes.observation.inputs], strict=True))


def test_a_network_sees_its_own_hand_and_nothing_hidden(site):
    site.bids()
    world, _ = next(decisions_of(engine := plain("bids", players=4, bots="random"), 0))
    usual, own = seen(engine, world, 0), Counter(cards(world.state.hand[0]))
    assert [usual[f"inputs.hand.me.{rank}"] for rank in ("low", "middle", "high")] == [own[0], own[1], own[2]]
    assert usual["inputs.unseen rank.high"] == 8 - own[2]
    assert usual["inputs.own:highs"] == pytest.approx(own[2], abs=0.02)
    for state in guesses(engine, world, 0, 5):
        world.state = state
        assert seen(engine, world, 0) == usual


def test_a_network_sees_the_seats_in_turn_from_its_own(site):
    site.example("pig")
    world, _ = next(decisions_of(engine := plain("pig", players=3), 0))
    world.state.banked, world.state.seat = [1, 2, 3], 2
    inputs = seen(engine, world, 1)
    assert [round(inputs[f"inputs.banked.{seat}"]) for seat in ("me", "me+1", "me+2", "me+3")] == [2, 3, 1, 0]
    assert inputs["inputs.seat.me+1"] == 1


def test_a_state_too_large_for_the_network_shares_its_inputs(site):
    game = site.bids("    round: I32\n", "    round: I32\n    map: Annotated[list[I32], 3000]\n")
    assert len(input_names(game, "observation")) == MAX_INPUTS
    assert len(input_names(game, "move_inputs")) == MAX_MOVE_INPUTS
    world, _ = next(decisions_of(engine := plain("bids", bots="random"), 0))
    usual, world.state.map[2999] = seen(engine, world, 0), 1
    assert seen(engine, world, 0) != usual


PEEK = """
class Weights(Record):
    unused: F64


@jit
def heuristic(state: State, rules: Rules, weights: Weights, move: int) -> float:
    return float(state.deck.cards[0] == target_of(move))


GAME = define_game(
    heuristic=heuristic,"""
REDEAL = "    state.bonus = below(chance, 2)\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("GAME = define_game(", PEEK, "depend on something hidden"),
        (
            "count(state.hand[seat], Rank.HIGH)",
            "count(state.hand[1 - seat % 2], Rank.HIGH)",
            r"bids.py, line \d+: Inputs.highs changes with what the seat cannot see",
        ),
        (REDEAL, "    pass\n", "bonus is hidden, and `redeal` never draws it anew"),
        (REDEAL, f"{REDEAL}    state.tricks[0] = 0\n", "`redeal` changes tricks, which the seat sees"),
    ],
)
def test_a_bot_that_can_see_something_hidden_is_caught(site, capsys, old, new, message):
    site.bids(old, new)
    with pytest.raises((AssertionError, EvenkeelError), match=message):
        check_game("bids")
    assert "Checking Bids, 3 of 5: nothing hidden shows." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    redeal=redeal,\n", "", "State.bonus is hidden and is not a pile, so the game needs a `redeal`"),
        ("played: Annotated[Pile, Rank]", "played: Pile", "State.played is a pile, so it must say what it holds"),
        ("Rank, SeenBy.NOBODY]", "Rank, SeenBy.OWNER]", "State.deck is SeenBy.OWNER, and has no owner"),
        ("I32, SeenBy.NOBODY]", 'I32, "secret"]', "State.bonus has 'secret' in its annotation"),
        ("    apply_choices=apply_choices,\n", "", "need both `list_choices` and `apply_choices`"),
    ],
)
def test_a_mistaken_mark_is_refused_with_the_file_and_line(site, old, new, message):
    with pytest.raises(EvenkeelError, match=rf"bids.py, line \d+: .*{message}"):
        site.bids(old, new)


def test_no_bot_is_trained_on_inputs_that_peek(site):
    site.bids("count(state.hand[seat], Rank.HIGH)", "count(state.hand[1 - seat % 2], Rank.HIGH)")
    assert "Inputs.highs changes with what" in evenkeel("bots train bids --games 1000 --out peek.npz", 1)
