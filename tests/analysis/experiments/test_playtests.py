from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import binom

from evenkeel.analysis import compare_playtests
from evenkeel.analysis.experiments.playtests import _surprise
from evenkeel.reports import write_experiment
from evenkeel.simcore import InputError, Study, run

CLEAN = """game,seat,company,officer,score,rank
1,1,usa,viktor,101,2
1,2,italy,anton,120,1
1,3,france,jill,88,3
1,4,germany,solomon,70,4
2,1,germany,mahiri,99,1
2,2,usa,anton,99,1
2,3,italy,wilhelm,60,4
2,4,france,graziano,75,3
"""
TYPED = """Our Tuesday games

Notes;Game #;Turn order;Nation;Executive Officer;VP;Place
close;1.0;P1;USA;Viktor Fiesler;101;2nd
;;P2;Italy ;KRYLOV;120,0;1st
;;P3;France;Jill;88;3rd
;;P4;Germany;Solomon P Jordan;70;4th
Notes;Game #;Turn order;Nation;Executive Officer;VP;Place
;2;1;Germany;Mahiri;99;=1
;2;2;USA;Anton;99;=1
;2;3;Italy;Wilhelm;60;4
;2;4;France;Graziano Del Monte;75;3
"""
COLUMNS = ["game", "seat", "company", "officer", "score", "rank"]


def compared(results, text, by=None):
    Path("log.csv").write_text(text, encoding="utf-8-sig")
    return compare_playtests(results, "log.csv", by=by)


def test_a_few_games_are_too_few(barrage_results):
    found = compared(barrage_results, CLEAN, "company")
    assert dict(found.rates["company", "observed"].rows()) == {"france": 0, "germany": 0.25, "italy": 0.5, "usa": 0.25}
    assert found.rates["expected"].sum() == pytest.approx(1)
    assert set(found.rates["verdict"]) == {"too few games"}
    assert found.scores["observed"] == 89
    assert "2 games are too few to tell" in write_experiment(found, "log.html").read_text()


def test_a_log_as_people_keep_it_reads_like_a_clean_one(barrage_results):
    clean = compared(barrage_results, CLEAN).rates
    assert_frame_equal(compared(barrage_results, TYPED).rates, clean)
    no_ranks = "\n".join(line.rpartition(",")[0] for line in CLEAN.splitlines())
    assert_frame_equal(compared(barrage_results, no_ranks).rates, clean)
    pl.read_csv(CLEAN.encode()).write_excel("log.xlsx")
    assert_frame_equal(compare_playtests(barrage_results, "log.xlsx").rates, clean)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("viktor", "vikter", r"line 2, column 4: the simulation has no officer 'vikter'. Did you mean viktor"),
        ("viktor", "", "line 2, column 4: the officer is missing"),
        ("101", "lots", "line 2, column 5: write the score as a whole number"),
        ("120,1", "120,2", "line 2: rank the players of game 1 from 1"),
        ("1,2,italy", "1,1,italy", "line 3: game 1 has seat 1 twice"),
        ("1,2,italy,anton,120,1\n", "", "game 1 has 3 rows, so its seats are 1 to 3, not 4"),
        ("2,4,france", "3,4,france", "game 3 has 1 row"),
        ("officer", "boss", "line 1: there is no column for the officer"),
        ("score,rank", "score,score", "two columns are headed 'score'"),
        ("game,", "date,", "has no games. It needs the headings game, seat, company, officer"),
    ],
)
def test_a_wrong_log_is_refused_at_its_place(barrage_results, old, new, message):
    with pytest.raises(InputError, match=message):
        compared(barrage_results, CLEAN.replace(old, new))


def test_games_of_another_size_are_left_out_with_a_warning(barrage_results):
    found = compared(barrage_results, CLEAN + "3,1,usa,jill,80,1\n3,2,italy,anton,70,2\n")
    assert found.games == 2
    assert "Left out 1 of the 3 games" in found.warnings[0]


def test_people_who_play_like_the_bots_agree_and_a_planted_gap_shows(barrage_results):
    def log(**settings):
        return run(Study("barrage", games=200, seed=11, set=settings)).seats().select(COLUMNS).collect().write_csv()

    assert set(compared(barrage_results, log(), "company").rates["verdict"]) == {"as expected"}
    rates = compared(barrage_results, log(**{"companies.usa.handicap.vp": 20}), "company").rates
    assert rates.filter(verdict="above expected")["company"].to_list() == ["usa"]


def test_a_deck_is_expected_to_do_as_it_does_in_that_matchup(bsg_results):
    seats = bsg_results.seats().collect()
    deck, opponent, rate = (
        seats.group_by("deck", "opponent").agg(pl.mean("win_share")).sort(pl.all()).sort("win_share").row(-1)
    )
    found = compared(bsg_results, f"game,deck,rank\n1,{deck},1\n1,{opponent.upper()},2\n")
    assert 0.6 < found.rates.filter(deck=deck)["expected"].item() <= rate


def test_the_exact_test_agrees_with_the_binomial():
    assert _surprise(9, [0.25] * 20) == pytest.approx(2 * binom.sf(8, 20, 0.25))
