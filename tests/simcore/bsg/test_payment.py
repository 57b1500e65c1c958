"""The payments that the small choices reach, against a slow and obvious list of the legal ones (G7.4)."""

import random
from itertools import combinations

import pytest

from .positions import Position, Seat

COSTS = {"Viper 229": {"L": 3}, "Cylon Centurion": {"L": 2, "S": 2}, "Squadron 800": {"S": 5}}


def covers(stacks: tuple[str, ...], cost: dict[str, int], converted: str) -> bool:
    """Whether stacks cover a cost. With Ragnar Anchorage, 2 or more logistics become 3 of `converted`."""
    totals = {kind: sum(int(stack[1]) for stack in stacks if stack[0] == kind) for kind in "PLS"}
    if converted and totals["L"] >= 2:
        totals["L"] = 0
        totals[converted] += 3
    return all(totals[kind] >= amount for kind, amount in cost.items())


def legal(stacks: list[str], cost: dict[str, int], conversions: list[str]) -> set[tuple[str, ...]]:
    return {
        chosen
        for count in range(1, len(stacks) + 1)
        for chosen in combinations(sorted(stacks), count)
        for converted in conversions
        if covers(chosen, cost, converted)
        and not any(covers(fewer, cost, converted) for fewer in combinations(chosen, count - 1))
    }


def reached(stacks: list[str], card: str, ragnar: bool, moves: tuple[str, ...] = ()) -> set[tuple[str, ...]]:
    base = "Ragnar" if ragnar else ""
    game = Position(Seat(base=base, stacks="; ".join(stacks), hand=card, filler=0))
    game.play(*(["use base"] if ragnar else []))
    if not game.can(f"play {card}"):
        return set()
    if game.start(f"play {card}", *moves).to_act == "B":
        return {tuple(sorted(move.removeprefix("spend ") for move in moves if move.startswith("spend")))}
    return set().union(*(reached(stacks, card, ragnar, (*moves, move)) for move in game.moves()))


@pytest.mark.parametrize("ragnar", [False, True])
@pytest.mark.parametrize("card", COSTS)
def test_exactly_the_legal_payments_are_reached(card: str, ragnar: bool) -> None:
    chance = random.Random(card)
    for _ in range(5):
        stacks = [chance.choice("LS") + chance.choice("11234") for _ in range(5)]
        assert reached(stacks, card, ragnar) == legal(stacks, COSTS[card], ["L", "S"] if ragnar else [""]), stacks


def tolls_paid(stacks: list[str], toll: int, moves: tuple[str, ...] = ()) -> set[tuple[str, ...]]:
    payer = Seat(base="Ragnar", alert="Viper 113", stacks="; ".join(stacks), filler=0)
    game = Position(payer, Seat(persistent=f"{toll} Difference Of Opinion", filler=0)).play("use base")
    if not game.moves("challenge"):
        return set()
    if game.start("challenge B", *moves).can("pass"):
        return {tuple(sorted(move.removeprefix("spend ") for move in moves if move.startswith("spend")))}
    return set().union(*(tolls_paid(stacks, toll, (*moves, move)) for move in game.moves()))


@pytest.mark.parametrize(
    ("stacks", "toll", "payments"),
    [
        ("L2", 3, ["L2"]),
        ("L4", 4, []),
        ("L1 L1 P1", 4, ["L1 L1 P1"]),
        ("L1 L4 S1", 2, ["L4", "L1 S1"]),
        ("L1 L2 P1 S3", 4, ["L2 P1", "L2 S3", "L1 S3", "P1 S3"]),
    ],
)
def test_ragnar_anchorage_converts_the_logistics_of_a_toll(stacks: str, toll: int, payments: list[str]) -> None:
    assert tolls_paid(stacks.split(), toll) == {tuple(payment.split()) for payment in payments}


def test_the_stack_that_a_ship_needs_is_converted_too() -> None:
    seat = Seat(base="Ragnar", alert="Ordnance Freighter", stacks="L2", hand="Crackdown; Test Of Faith")
    game = Position(seat).play("use base").start("play Crackdown", "choose B", "use Freighter")
    assert game.moves() == {"convert persuasion", "convert logistics", "convert security"}
    assert game.play("convert persuasion", "expedite Faith", "choose A").a.influence == 11


def test_an_event_cannot_be_its_own_cost() -> None:
    changes = {"cards.BSG1-027.effect": "play pay(move(pick(card[hand,mine]),discard_pile)): gain(you,1)"}
    assert not Position(Seat(stacks="S2", hand="Fire Support"), changes=changes).moves("play")
    game = Position(Seat(stacks="S2", hand="2 Fire Support"), changes=changes).play("play Fire Support")
    assert (game.a.discard_pile, game.a.influence) == ("2 Fire Support", 11)


def test_a_payment_that_cannot_be_finished_is_a_fault() -> None:
    effect = "on(spends(you)) if(exists(ship[other,alert])) may pay(commit(self)): generate(logistics,1)"
    seat = Seat(alert="2 Viper 113", stacks="L1", hand="Viper 229")
    with pytest.raises(AssertionError, match="fault"):
        Position(seat, changes={"cards.BSG1-147.effect": effect}).play("play Viper 229")


def test_a_ship_cannot_both_help_to_pay_for_an_event_and_be_its_cost() -> None:
    hand = "Covering Fire"
    assert not Position(Seat(alert="Supply Freighter", reserve="Viper 113", hand=hand)).moves("play")
    game = Position(Seat(alert="Supply Freighter; Viper 113", hand=hand)).start("play Covering Fire")
    assert game.moves() == {"choose Colonial Viper 113"}
    assert game.play("choose Viper").power("Freighter") == 2


def test_a_toll_is_paid_in_any_resource() -> None:
    taxer = Seat(persistent="2 Difference Of Opinion")
    assert not Position(Seat(alert="Viper 113"), taxer).moves("challenge")
    game = Position(Seat(alert="Viper 113", stacks="L1"), taxer).play("challenge B with Viper")
    assert (game.a.stacks, game.b.influence) == ("exhausted base; exhausted L1", 8)
