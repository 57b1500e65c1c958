"""Known strategies for the example games, which the examples themselves do not have.

    python -m tests.simcore.kit.opponents pig FILE.npz [GOAL SIDES]     against the optimal player
    python -m tests.simcore.kit.opponents bazaar FILE.npz               against buying money

Each prints the network's win rate over both seats. The examples must be installed.
"""

import runpy
import sys
from importlib.util import find_spec
from typing import Annotated
from unittest.mock import patch

import numpy as np

from evenkeel.simcore import kit
from evenkeel.simcore.game.parameters import Change
from evenkeel.simcore.kit import F64, Record, jit, kind_of, target_of
from evenkeel.simcore.model.forward_model import win_shares
from evenkeel.simcore.play.context import Policy
from evenkeel.simcore.play.engine import Engine
from evenkeel.simcore.study.bots import find_bot, kernel_bot, kernel_network
from tests.simcore.kit.exact_pig import GOAL, SIDES, optimal

BITS = 50
"""A float holds so many of the optimal player's decisions."""
HOLD, BUY, END = 1, 2, 3
LAST_ROUNDS = 4


class Holds(Record):
    bits: Annotated[list[F64], GOAL * GOAL * 2]


class Greed(Record):
    last_rounds: F64


def plays_optimally(state, rules, weights, move):
    own, other = state.banked[state.seat], state.banked[1 - state.seat]
    holds = own + state.total >= rules.goal
    if not holds:
        holds = int(weights.bits[(own * GOAL + other) * 2 + state.total // BITS]) >> state.total % BITS & 1 == 1
    return 1.0 if holds == (move == HOLD) else 0.0


def buys_money(state, rules, weights, move):
    """Buy the dearest card that only gives coins. To win at all, take points in the last rounds, or 7 at any time."""
    if kind_of(move) != BUY:
        return 0.5 if move == END else 0.0
    card = rules.cards[target_of(move)]
    if card.points >= 7 or (card.points > 0 and state.round > rules.rounds - weights.last_rounds):
        return 100.0 + card.points
    return float(card.cost) if card.coins > 0 and card.draw + card.buys + card.scraps == 0 else 0.0


def with_heuristic(name, heuristic, weights):
    """The example, defined again with this heuristic."""
    define = kit.define_game

    def define_with(**declared):
        hints = list(declared["score"].__annotations__.values())[:2]
        heuristic.__annotations__ = dict(zip(("state", "rules"), hints, strict=True))
        heuristic.__annotations__ |= {"weights": weights, "move": int, "return": float}
        return define(**declared | {"heuristic": jit(heuristic), "bots": {}})

    with patch.object(kit, "define_game", define_with):
        return runpy.run_path(find_spec(f"evenkeel_{name}").origin)[name.upper()]


def win_rate(game, network, weights, games, **numbers):
    components, bot = game.changed([Change(*change, "") for change in numbers.items()]), find_bot(game, str(network))
    bots, networks = [kernel_bot(game, bot), (Policy.HEURISTIC, weights)], [kernel_network(game, bot), None]
    rules, plan = game.pack_rules(components), game.plan(components, 2, "standard", [])
    outcomes = Engine(game.forward_model, rules, plan, bots, 1, networks=networks).play(0, games).outcomes
    return float(win_shares(outcomes)[:, :2][outcomes["bots"][:, :2] == 0].mean())


def against_optimal(network, games, goal=GOAL, sides=SIDES):
    holds = np.zeros((GOAL, GOAL, 2 * BITS))
    holds[:goal, :goal, :goal] = optimal(goal, sides)[1]
    weights = Holds(bits=(holds.reshape(-1, BITS) @ 2.0 ** np.arange(BITS)).tolist())
    game = with_heuristic("pig", plays_optimally, Holds)
    return win_rate(game, network, weights, games, **{"goal": goal, "die.sides": sides})


def against_money(network, games, last_rounds=LAST_ROUNDS):
    return win_rate(with_heuristic("bazaar", buys_money, Greed), network, Greed(last_rounds=last_rounds), games)


if __name__ == "__main__":
    name, file, *numbers = sys.argv[1:]
    count = 400_000 if name == "pig" else 10_000
    rate = {"pig": against_optimal, "bazaar": against_money}[name](file, count, *map(int, numbers))
    print(f"{rate:.2%} ± {1.96 * (rate * (1 - rate) / count) ** 0.5:.2%} of {count:,} games")
