"""The seating plans, and the shuffles that they deal."""

from collections import Counter
from itertools import permutations

import pytest

from evenkeel.simcore.bsg.data.plans import Entry, make_plan
from evenkeel.simcore.bsg.seating import Plan, deal_of, deck_of
from evenkeel.simcore.bsg.setup import set_up
from evenkeel.simcore.bsg.state import State
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.model.forward_model import Outcome

from .positions import rules_with

KEY = 11
DECK: dict[str, int | str] = {"base": "BSG1-004"} | {f"BSG1-{number}": 4 for number in range(140, 155)}


def plan_of(players: int, decks: int, weights: tuple[float, ...] = ()) -> Plan:
    field = [Entry("field", DECK, weight=weight) for weight in weights]
    return make_plan(rules_with()[0], players, [Entry("deck", DECK)] * decks, field)


def lineups(plan: Plan, games: int) -> list[tuple[int, ...]]:
    return [tuple(deck_of(plan, KEY, game, seat) for seat in range(plan.player_count)) for game in range(games)]


def dealt(entry: Entry) -> list[int]:
    components, rules = rules_with((("bases.BSG1-004.hand_size", 0),))
    state = State()
    set_up(state, rules, make_plan(components, 2, [entry]), KEY, 0, Outcome())
    return [state.cards[card].face for card in state.players[0].deck[: state.players[0].deck_size]]


def test_a_mirror_seats_one_deck_everywhere() -> None:
    assert set(lineups(plan_of(4, 1), 5)) == {(0, 0, 0, 0)}


def test_a_round_robin_plays_every_ordered_pair_in_turn() -> None:
    assert sorted(lineups(plan_of(2, 5), 20)) == list(permutations(range(5), 2))


def test_pods_even_out_seats_and_neighbours() -> None:
    games = lineups(plan_of(4, 6), 3000)
    assert all(len(set(lineup)) == 4 for lineup in games)
    assert set(Counter(pair for lineup in games for pair in enumerate(lineup)).values()) == {500}
    neighbours = Counter((lineup[seat - 1], lineup[seat]) for lineup in games for seat in range(4))
    assert len(neighbours) == 30
    assert all(300 < count < 500 for count in neighbours.values())


def test_each_deck_meets_the_field_on_the_same_deals_by_weight() -> None:
    plan = plan_of(2, 2, (1, 3))
    games = lineups(plan, 1600)
    assert [deal_of(plan, game) for game in range(4)] == [0, 0, 1, 1]
    assert [tuple(deck or 1 for deck in lineup) for lineup in games[::2]] == games[1::2]
    met = Counter(games[::2])
    assert [met[lineup] for lineup in ((0, 2), (2, 0), (0, 3), (3, 0))] == pytest.approx([100, 100, 300, 300], abs=3)


def test_a_pilot_follows_its_deck() -> None:
    components, rules = rules_with()
    plan = make_plan(components, 2, [Entry("piloted", DECK, pilot=1), Entry("other", DECK)])
    for game, bots in enumerate(([1, 0], [0, 1])):
        outcome = Outcome()
        set_up(State(), rules, plan, KEY, game, outcome)
        assert outcome.bots[:2] == bots


def test_a_swapped_card_leaves_the_order_of_the_others_alone() -> None:
    swapped = DECK | {"BSG1-145": 3, "BSG1-009": 1}
    before = dealt(Entry("before", DECK))
    pairs = zip(before, dealt(Entry("after", swapped, like=DECK)), strict=True)
    assert sum(old != new for old, new in pairs) == 1
    rest = iter(before)
    assert all(face in rest for face in dealt(Entry("after", swapped)) if face in before)


@pytest.mark.parametrize(
    ("deck", "message"),
    [(DECK | {"BSG1-009": 61}, "121 cards"), (DECK | {"BSG1-999": 1}, "no card"), ({"BSG1-009": 1}, "no base")],
)
def test_a_deck_that_cannot_be_played_is_refused(deck: dict[str, int | str], message: str) -> None:
    with pytest.raises(InputError, match=message):
        make_plan(rules_with()[0], 2, [Entry("bad", deck)])
