"""The stored columns and the log say what happened in the game."""

import re
from pathlib import Path

import polars as pl
import pytest

from evenkeel.simcore import Study, replay, run
from evenkeel.simcore.bsg.decks import cards_of
from evenkeel.simcore.bsg.limits import RECORDED_TURNS
from evenkeel.simcore.bsg.output.columns import CARD_COLUMNS
from evenkeel.simcore.bsg.output.notation import SEAT_LETTERS

MAX_BYTES_A_GAME = 250
MANUAL = Path(__file__).parents[3] / "docs" / "reference" / "result-sets.md"


@pytest.fixture(scope="module")
def pod_results(tmp_path_factory):
    """Decks of different sizes, one of them past the 61st card, where card numbers skip one."""
    settings = {"decks.random:1.*": 5, "general.max_copies": 5}
    study = Study("bsg", decks="random:1..5", set=settings, players=4, games=40, bots="random")
    return run(study, out=tmp_path_factory.mktemp("pods"))


@pytest.fixture(params=["bsg_results", "pod_results"])
def results(request):
    return request.getfixturevalue(request.param)


def joined(results):
    return results.seats().join(results.games().drop("scenario", "deal"), on="game").sort("game", "seat").collect()


def test_names_are_plain_text_and_every_column_is_in_the_manual(bsg_results):
    games, seats = (pl.read_parquet(bsg_results.folder / table) for table in ("games", "seats"))
    assert [*seats.select("deck", "base", "opponent").dtypes, games["ending"].dtype] == [pl.String] * 4
    assert seats.select("cards_in_deck", *CARD_COLUMNS).dtypes == [pl.List(pl.String)] * 6
    manual = MANUAL.read_text(encoding="utf-8").partition("## BSG's columns")[2]
    assert [column for column in (*games.columns, *seats.columns) if f"`{column}`" not in manual] == []


def test_a_game_is_stored_within_the_stated_size(bsg_results):
    stored = sum(file.stat().st_size for file in bsg_results.folder.glob("*/*.parquet"))
    assert stored / 720 < MAX_BYTES_A_GAME


def test_the_ending_and_the_influence_agree(results):
    for (_,), seats in joined(results).group_by("game"):
        game, winners = seats.row(0, named=True), seats.filter(rank=1)
        assert (len(winners), seats["went_first"].sum()) == (game["winners"], 1)
        assert game["ending"] == ("influence" if winners["score"].min() >= 20 else "elimination")
        assert (seats["eliminated_turn"].is_not_null() == (seats["score"] <= 0)).all()
        assert set(seats["influence_by_turn"].list.len()) == {min(game["turns"], RECORDED_TURNS)}
        if game["turns"] <= RECORDED_TURNS:
            assert seats["influence_by_turn"].list.last().to_list() == seats["score"].to_list()


def test_the_card_lists_hold_the_decks_cards_and_nest(results):
    components = results.study.components(0)
    for seat in results.seats().collect().iter_rows(named=True):
        deck = components.decks[seat["deck"]]
        assert seat["cards_in_deck"] == [components.cards[key].name for key in cards_of(deck)]
        assert seat["base"] == components.bases[deck["base"]].name
        assert set() < set(seat["cards_in_opening_hand"]) <= set(seat["cards_drawn"]) <= set(seat["cards_in_deck"])


@pytest.mark.parametrize("number", [0, 13, 39])
def test_the_log_tells_the_game_that_the_columns_count(results, number):
    log, seats = replay(results, number), joined(results).filter(game=number)
    game = seats.row(0, named=True)
    assert re.findall(r"^Turn (\d+)", log, re.M)[-1] == str(game["turns"])
    assert (log.count("the Cylons attack"), log.count("the fleet jumps")) == (game["attacks"], game["jumps"])
    tests = [re.findall(r"Threat level (\d+) against fleet defence (\d+)", turn) for turn in log.split("\nTurn ")]
    levels = list(zip(game["threat_by_turn"], game["fleet_defence_by_turn"], strict=True))
    assert [tuple(map(int, found[-1])) for found in tests if found][:RECORDED_TURNS] == levels
    assert re.search(r"Ready phase, (.) first", log)[1] == SEAT_LETTERS[seats["went_first"].arg_max()]
    for letter, seat in zip(SEAT_LETTERS, seats.iter_rows(named=True), strict=False):
        moves = re.findall(rf"^ *\d+  {letter} +(.*)", log, re.M)
        verbs = [re.sub(r" under .*", "", move).partition(" ")[::2] for move in moves]
        assert {card for verb, card in verbs if verb in ("play", "expedite")} <= set(seat["cards_played"])
        assert {card for verb, card in verbs if verb in ("asset", "supply")} <= set(seat["cards_made_resource"])
        assert all(card in log for card in seat["cards_drawn"])
        assert sum(verb == "challenge" for verb, _ in verbs) == seat["challenges"] + seat["threat_challenges"]
        assert ("mulligan" in moves) == seat["mulligan"]
        start = int(re.search(rf"^{letter} \(seat .* (\d+) influence", log, re.M)[1])
        swings = re.findall(rf"{letter} (gains|loses) (\d+) influence", log)
        assert start + sum(int(amount) * (1 if verb == "gains" else -1) for verb, amount in swings) == seat["score"]
        assert f"{seat['rank']}. {letter} ({seat['deck']}): {seat['score']} influence" in log


def test_a_game_at_the_cap_on_turns_keeps_its_first_turns(tmp_path):
    settings = {"general.cards_drawn": 0, "bases.*.hand_size": 0, "general.max_turns": RECORDED_TURNS + 3}
    seats = joined(run(Study("bsg", decks="rush", set=settings, games=1), out=tmp_path))
    assert seats.select("ending", "winners", "win_share", "cards_drawn").rows() == [("unfinished", 0, None, [])] * 2
    assert seats["influence_by_turn"].to_list() == [[12] * RECORDED_TURNS] * 2
    assert ": unfinished" in replay(tmp_path, 0)
