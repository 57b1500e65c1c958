"""The seats share one analysis and one forecast of the water. That must never change a score."""

from itertools import islice

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.barrage.bots.forecast import update_forecast
from evenkeel.simcore.barrage.bots.heuristic import score_moves
from evenkeel.simcore.barrage.bots.records import FORECAST_WEIGHTS, Forecast, Notes
from evenkeel.simcore.barrage.bots.weights import StageWeights
from evenkeel.simcore.jit.records import values_of
from evenkeel.simcore.kit.conformance import decisions_of
from evenkeel.simcore.study.bots import kernel_bot
from evenkeel.simcore.study.resolved import resolve

STYLES = ["heuristic", "heuristic:builder", "heuristic:producer", "heuristic:contractor"]


def weights_of(study, name):
    return kernel_bot(study.seated_game(), study.bot(name))[1]


@pytest.mark.parametrize("scenarios", [(), "leeghwater"])
def test_a_seat_scores_alike_whatever_other_bots_left_in_the_notes(scenarios):
    study = resolve(Study("barrage", scenarios=scenarios, bots=STYLES))
    engine, notes, weights = study.engine(0), Notes(), [weights_of(study, name) for name in STYLES]
    for number, (state, moves) in enumerate(decisions_of(engine, 0)):
        score_moves(state, engine.rules, weights[moves.seat], notes, moves)
        if number % 5 == 0:
            kept = moves.scores[: moves.count]
            score_moves(state, engine.rules, weights[moves.seat], Notes(), moves)
            assert moves.scores[: moves.count] == kept


def test_the_forecast_is_made_anew_for_each_weight_that_it_reads():
    study = resolve(Study("barrage"))
    engine = study.engine(0)
    state, _ = next(islice(decisions_of(engine, 0), 200, None))
    read = set()

    class Watched(StageWeights):
        def __getattribute__(self, name):
            read.add(name)
            return super().__getattribute__(name)

    weights, kept = Watched(), Forecast()
    update_forecast(state, engine.rules, weights, kept)
    names = sorted(read & set(vars(StageWeights())))
    assert len(names) == FORECAST_WEIGHTS
    for name in names:
        assert update_forecast(state, engine.rules, weights, kept) == (False, False)
        setattr(weights, name, 0.5)
        assert update_forecast(state, engine.rules, weights, kept) == (False, True)
    fresh = Forecast()
    update_forecast(state, engine.rules, weights, fresh)
    assert values_of(kept) == values_of(fresh)
