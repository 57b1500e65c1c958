"""Stepping through a game by hand."""

import polars as pl
import pytest

from evenkeel.analysis import compare_playtests, log_playtest, win_chances
from evenkeel.simcore import InputError, Study, open_match, replay, start_match

DUEL = Study("bsg", decks="rush", against="control")


def finished(match):
    while not match.is_over:
        match.play_bot()
    return match


@pytest.mark.parametrize("game", ["barrage", "leeghwater", "bsg"])
def test_a_stored_game_made_again_by_its_moves_texts_has_its_log_and_its_rows(request, game):
    results = request.getfixturevalue(f"{game}_results")
    whole = open_match(results, 5)
    match = whole.at(1)
    for decision, move in zip(whole.decisions, whole.moves, strict=False):
        index, texts = decision.legal.index(move), match.legal_moves
        match.play(texts[index].upper() if texts.count(texts[index]) == 1 else index)
        if len(match.moves) == 60:  # the log is taken up again in mid-game
            match.log()
            match = match.at(61)
    assert match.is_over
    assert match.seat is None
    assert replay(results, 5).endswith(match.log())
    assert match.seats().rows() == results.seats().filter(game=5).collect().rows()


def test_the_bots_answer_and_an_undo_leads_back_to_the_same_choice_and_the_same_answers():
    match = start_match(Study("barrage", bots="heuristic+mistakes=0.5"), where={"seat": 3, "Company": "FRANCE"})
    assert match.seats().filter(pl.col("bot").is_null()).select("seat", "company").row(0) == (3, "france")
    assert not match.can_undo
    before = match.legal_moves, match.log()
    match.play("bank 1")
    after = match.log()
    assert (match.seat, len(match.moves) > 5) == (3, True)
    match.undo()
    assert (match.legal_moves, match.log(), match.undos) == (*before, 1)
    match.play("bank 1")
    assert match.log() == after


def test_a_person_plays_the_contender_in_place_of_the_first_bot_and_the_seed_draws_the_deal():
    rows = [
        start_match(Study("bsg", decks="rush", against="builtin", bots="heuristic,random", seed=seed)).seats()
        for seed in range(8)
    ]
    own, other = (pl.concat(rows).filter(pl.col("bot").is_null() == is_own) for is_own in (True, False))
    assert (set(own["deck"]), set(other["bot"])) == ({"rush"}, {"random"})
    assert other["deck"].n_unique() > 2
    assert len({start_match(Study("barrage", seed=seed)).people for seed in range(8)}) > 2


def test_an_automas_seat_cannot_be_taken():
    match = start_match(Study("barrage", players=1))
    assert match.people == (2,)
    with pytest.raises(InputError, match="rules of its own"):
        match.take_over(1)


@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_advice_is_what_expert_plays_and_prefers(game):
    match, agreed, choices = start_match(Study(game, bots="expert")), 0, 0
    while not match.is_over:
        advice = match.advice()
        assert sorted(advice["index"]) == list(range(len(match.legal_moves)))
        assert advice["preference"].sum() == pytest.approx(1)
        assert advice["is_choice"].to_list() == [True] + [False] * (len(advice) - 1)
        agreed, choices = agreed + (advice["preference"][0] == advice["preference"].max()), choices + 1
        match.play(advice["index"][0])
    assert agreed >= (0.6 if game == "barrage" else 1) * choices  # in Barrage it also looks a turn ahead


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda match: match.play("mulligun"), "not a legal move. Did you mean mulligan"),
        (lambda match: match.play(2), "from 0 to 1"),
        (lambda match: match.play(True), "no legal move True"),
        (lambda match: match.undo(), "no move to undo"),
        (lambda match: match.at(0), "no move 0"),
        (lambda match: match.log(seat=3), "from 1 to 2"),
        (lambda match: finished(match).hint(), "game is over"),
        (lambda match: log_playtest(match, "log.csv"), "play it to its end"),
        (lambda match: start_match(DUEL, where={"deck": "fleet"}), "No open seat has deck 'fleet'"),
        (lambda match: start_match(DUEL, where={"score": 3}), "no column that the set-up decides"),
        (lambda match: start_match(Study("barrage", scenarios=["baseline", "published"])), "one scenario"),
    ],
)
def test_a_mistake_is_named(act, message):
    with pytest.raises(InputError, match=message):
        act(start_match(DUEL))


def test_chances_add_up_end_at_the_result_and_turn_where_a_game_is_thrown_away():
    match = start_match(Study("bsg", decks="cylon_swarm", against="control", seed=3))
    seat = match.people[0]
    while not match.is_over:
        match.play(match.advice()["index"][-1])
    chances = win_chances(match, rollouts=200, points=15)
    assert chances.group_by("move").agg(pl.sum("win_rate"))["win_rate"].to_list() == pytest.approx([1] * 15)
    own = chances.filter(seat=seat)
    assert (own["win_rate"][0] > 0.6, own["win_rate"][-1], own["move"][-1]) == (True, 0, len(match.moves) + 1)
    assert own["swing"][1:].to_list() == pytest.approx(own["win_rate"].diff()[1:].to_list())
    turns = chances.filter("turning_point")
    assert 1 <= len(turns) <= 3
    assert turns["swing"].min() >= 0.1
    assert turns.sort("swing")["seat"][-1] != seat


def test_a_log_rates_only_the_people_and_marks_their_help(tmp_path, bsg_results, capsys):
    log, wins = tmp_path / "log.csv", 0
    for seed in range(3):
        match = start_match(Study("bsg", decks="rush", against="control", seed=seed))
        match.play(match.hint() if seed == 1 else 0)
        log_playtest(finished(match), log)
        wins += match.seats().filter(deck="rush")["win_share"].item()
    found = compare_playtests(bsg_results, log)
    assert (found.games, found.rates.select("deck", "n", "observed").rows()) == (
        3,
        [("rush", 3, pytest.approx(wins / 3))],
    )
    assert (
        capsys.readouterr().err
        == f"{log}: a player had undo or hints, or took over from a bot, in 1 game, which count like the others (2).\n"
    )
    log.write_bytes(edited := log.read_bytes() + b"a note\n")
    with pytest.raises(InputError, match="cannot tell that it wrote it"):
        log_playtest(match, log)
    assert log.read_bytes() == edited


def test_a_game_with_a_deck_that_the_simulation_lacks_is_left_out_and_other_rules_are_named(
    tmp_path, bsg_results, capsys
):
    for deck in ("mine=rush", "rush"):
        study = Study("bsg", decks=deck, against="control", scenarios="published")
        log = log_playtest(finished(start_match(study)), tmp_path / "log.csv")
    found = compare_playtests(bsg_results, log)
    assert (found.games, "left out 1 game with a deck" in capsys.readouterr().err) == (1, True)
    assert "The log has games of scenario published, and the simulation is of baseline." in found.warnings


def test_a_mulligan_is_told_only_once_all_have_chosen():
    match = start_match(DUEL, where={"seat": 2})
    assert "keep" not in match.log(seat=2)
    assert "mulligan" not in match.log(seat=2)
    match.play("keep")
    assert ("A took a mulligan" if "A  mulligan" in match.log() else "A kept the hand") in match.log(seat=2)


def test_a_decks_name_is_no_formula_in_a_log(tmp_path):
    log = log_playtest(finished(start_match(Study("bsg", decks="+cmd=rush", against="control"))), tmp_path / "log.csv")
    assert ",'+cmd," in log.read_text(encoding="utf-8")
