"""BSG through the shared runner: lineups, deck files, and a folder that stands alone."""

import json
import subprocess
import sys
from dataclasses import replace

import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.reports import write_report
from evenkeel.simcore import InputError, Study, replay, run
from evenkeel.simcore.bsg.decks import deck_json, random_deck
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.output.summary import Summary
from evenkeel.simcore.jit.records import dtype_of
from evenkeel.simcore.runner import executors as executor
from evenkeel.simcore.runner import run as runner
from evenkeel.simcore.store import rows
from evenkeel.simcore.study.resolved import resolve

RUSH = BSG.baseline.decks["rush"]
STARTER = "Base: Colonial One\n31 Colonial Viper 113\n"


def save(path, deck):
    path.write_text(json.dumps(deck_json(deck)))
    return path


def seats_of(folder, **settings):
    return run(Study("bsg", **settings), out=folder).seats().collect()


def tables(folder):
    return [pl.read_parquet(folder / table).rows() for table in ("games", "seats")]


def counts(frame, *columns):
    return {key if len(key) > 1 else key[0]: len(part) for key, part in frame.group_by(*columns)}


def test_no_deck_is_a_round_robin_of_the_built_in_ones(bsg_results):
    pairs = counts(bsg_results.seats().filter(seat=1).collect(), "deck", "opponent")
    names = list(BSG.baseline.decks)
    assert pairs == {(one, other): 10 for one in names for other in names if one != other}


def test_one_deck_is_a_mirror_and_its_headline_is_who_went_first(tmp_path):
    results = run(Study("bsg", decks="rush", games=40), out=tmp_path)
    assert results.games().collect()["mirror"].all()
    assert win_rates(results).select("deck", "went_first", "n").rows() == [("rush", False, 40), ("rush", True, 40)]


@pytest.mark.parametrize("players", [3, 6])
def test_in_pods_every_deck_has_every_seat_equally_often(tmp_path, players):
    seats = seats_of(tmp_path, decks="random:1..7", players=players, games=21)
    assert counts(seats, "deck", "seat") == {(f"random:{n}", s + 1): 3 for n in range(1, 8) for s in range(players)}
    assert "opponent" not in seats.columns


def test_each_deck_meets_the_weighted_field_on_the_same_deals(tmp_path):
    seats = seats_of(tmp_path, decks=["rush", "fleet"], against=["random:7:3", "rush"], games=400)
    contenders = seats.filter(role="contender")
    assert contenders.group_by("deal").agg(pl.n_unique("opponent", "seat", "deck")).drop("deal").unique().rows() == [
        (1, 1, 2)
    ]
    met = counts(contenders.filter(deck="fleet"), "opponent")
    assert met == {"random:7": pytest.approx(150, abs=4), "rush": pytest.approx(50, abs=4)}
    assert win_rates(tmp_path).select("deck", "n").rows() == [("fleet", 200), ("rush", 200)]
    assert win_rates(tmp_path, by="role,deck")["n"].to_list() == [200, 200, 2 * met["random:7"], 2 * met["rush"]]
    assert win_rates(tmp_path, by="seat")["n"].to_list() == [200, 200]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ("random:7", [("random:7", 1)]),
        ("random:7:2.5", [("random:7", 2.5)]),
        ("Odd=RANDOM:7", [("Odd", 1)]),
        ("Odd=random:7:2", [("Odd", 2)]),
        ("random:1..2", [("random:1", 1), ("random:2", 1)]),
        ("random:1..2:30%", [("random:1", 30), ("random:2", 30)]),
        ("Rush: \uff13", [("rush", 3)]),
        ("a:b=rush", [("a:b", 1)]),
        ("builtin:2", [(name, 2) for name in BSG.baseline.decks]),
    ],
)
def test_a_weight_is_told_from_a_seed(typed, field):
    assert resolve(Study("bsg", decks="fleet", against=typed)).lineup.field == field


@pytest.mark.parametrize("players", [2, 6])
def test_a_pilot_always_plays_its_deck(tmp_path, players):
    seats = seats_of(tmp_path, decks=["rush", "fleet"], pilots={"RUSH": "Random"}, players=players, games=8)
    assert set(counts(seats, "deck", "bot")) == {("rush", "random"), ("fleet", "heuristic")}
    assert "random" in replay(tmp_path, 0).splitlines()[1]


def test_listed_bots_are_independent_of_the_decks(tmp_path):
    seats = seats_of(tmp_path, decks=["rush", "fleet"], bots="random,heuristic", games=20)
    assert list(counts(seats, "deck", "bot").values()) == [10] * 4


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"decks": "rsh"}, "Did you mean rush"),
        ({"decks": ["rush", "builtin"]}, "Two decks are called 'rush'"),
        ({"decks": "rush=fleet", "against": "rush"}, "Two decks are called 'rush'"),
        ({"decks": "random:1..63"}, "1 to 62 seeds"),
        ({"decks": "random:9..1"}, "the lowest first"),
        ({"decks": ["random:1..60", "builtin"]}, "at most 62 decks"),
        ({"decks": "x=random:1..3"}, "one name to several decks"),
        ({"against": "rush:0"}, "a weight must be a number above 0"),
        ({"against": "rush:nan"}, "a weight must be a number above 0"),
        ({"against": "rush:lots"}, "no built-in deck or deck file 'rush:lots'"),
        ({"decks": "rush", "pilots": {"fleet": "random"}}, "no deck in this study .* Choose from: rush"),
        ({"pilots": {"rush": "clever"}}, "no bot 'clever'"),
        ({"players": 7}, "from 2 to 6"),
        ({"fix": {"deck": "rush"}}, "Choose decks with `decks=`"),
    ],
)
def test_a_lineup_that_makes_no_sense_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        resolve(Study("bsg", **settings))


@pytest.mark.parametrize(
    "settings", [{"decks": "rush"}, {"against": "rush"}, {"pilots": {"rush": "random"}}, {"allow_illegal": True}]
)
def test_barrage_takes_no_decks(settings):
    with pytest.raises(InputError, match=f"Barrage is not played with decks. Leave out `{next(iter(settings))}=`"):
        resolve(Study("barrage", **settings))


def test_an_illegal_deck_is_played_only_if_allowed_and_the_report_says_so(tmp_path):
    (tmp_path / "starter.txt").write_text(STARTER)
    study = Study("bsg", decks=[tmp_path / "starter.txt", "rush"], games=4)
    with pytest.raises(InputError, match=r"(?s)starter is not legal.*at least 60.*31 copies.*`allow_illegal=True`"):
        run(study, out=tmp_path / "results")
    assert not (tmp_path / "results").exists()
    page = write_report(run(replace(study, allow_illegal=True), out=tmp_path / "results")).read_text(encoding="utf-8")
    assert "Deck starter is illegal, and is played only because illegal decks are allowed. It has 31 cards" in page


def test_the_folder_stands_alone_and_refuses_a_changed_deck(tmp_path):
    file, folder = save(tmp_path / "mine.json", RUSH), tmp_path / "results"
    study = Study("bsg", decks=[file, "fleet"], games=4)
    log = replay(run(study, out=folder), 3)
    save(file, random_deck(BSG.baseline, 1))
    with pytest.raises(InputError, match=r"different study: the cards of deck mine\. "):
        run(study, out=folder)
    with pytest.raises(InputError, match=r"decks \['mine', 'fleet'\] there, \['rush'\] here"):
        run(replace(study, decks="rush"), out=folder)
    file.unlink()
    assert replay(folder, 3) == log
    assert "Centurion Slayer" in write_report(folder).read_text(encoding="utf-8")


def test_workers_chunks_and_extending_change_no_row(tmp_path, monkeypatch):
    study = Study("bsg", decks=["rush", "random:5"], against="builtin", players=3, games=61)
    run(study, out=tmp_path / "whole", workers=1)
    monkeypatch.setattr(rows, "HELD_STATE_BYTES", 2 * dtype_of(Summary).itemsize)
    monkeypatch.setattr(executor, "MAX_CHUNK_BYTES", 2 * dtype_of(Summary).itemsize)
    monkeypatch.setattr(executor, "DELIVERY_BYTES", 100_000)
    monkeypatch.setattr(runner, "SPOT_CHECKS", 2)
    held, tables_of = [], rows.RowMaker.tables
    monkeypatch.setattr(rows.RowMaker, "tables", lambda *given: held.append(len(given[-1].states)) or tables_of(*given))
    for games in (7, 61):
        run(replace(study, games=games), out=tmp_path / "pieces", workers=3)
    assert tables(tmp_path / "pieces") == tables(tmp_path / "whole")
    assert 0 < max(held) <= 4  # two held, and a chunk of two


def test_a_study_file_has_the_same_keys_and_finds_decks_beside_it(tmp_path):
    save(tmp_path / "mine.json", RUSH)
    (tmp_path / "study.toml").write_text(
        'game = "bsg"\ndecks = "mine.json"\nagainst = ["fleet:2", "Other=mine.json:0.5"]\nallow_illegal = true\n'
        '[pilots]\nfleet = "random"'
    )
    lineup = resolve(Study.from_file(tmp_path / "study.toml")).lineup
    assert (lineup.contenders, lineup.field) == (["mine"], [("fleet", 2), ("Other", 0.5)])
    assert (lineup.pilots, lineup.allow_illegal, lineup.lists["Other"]) == ({"fleet": "random"}, True, RUSH)


_PLAY = """
import sys
from evenkeel.analysis.bench.kernels import signature
from evenkeel.simcore import Study
from evenkeel.simcore.study.resolved import resolve

def refuse(done, total):
    raise RuntimeError("It was compiled again.")

engines = {game: resolve(Study(game)).engine(0, compiling=refuse) for game in sys.argv[1:]}
print(*(signature(engines[game]) for game in sorted(engines)))
"""


@pytest.mark.slow
def test_both_games_play_the_same_when_loaded_from_the_cache_into_one_process(bsg_results, barrage_results):
    def signatures(*games):
        done = subprocess.run([sys.executable, "-c", _PLAY, *games], capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    alone = signatures("barrage") + signatures("bsg")
    assert signatures("barrage", "bsg") == signatures("bsg", "barrage") == alone
