"""Values and improvements in real games."""

import numpy as np
import pytest

from evenkeel.analysis.bsg.worth import blanking, build_deck, deck_meta, deck_value, improve, improve_deck
from evenkeel.analysis.bsg.worth.checks import Check
from evenkeel.analysis.bsg.worth.deck_trials import DeckTrials, Version
from evenkeel.analysis.bsg.worth.setting import Setting
from evenkeel.analysis.session.session import open_session
from evenkeel.reports.bsg.worth import write_deck_report
from evenkeel.reports.bsg.worth.improvement import improvement_sentences
from evenkeel.simcore import Study
from evenkeel.simcore.bsg.decks import NamedDeck, cards_of, read_deck
from evenkeel.simcore.errors import InputError

from ....playing import played_seats
from .synthetic import COMPONENTS, RUSH

STIMS, ZAREK = "BSG1-046", "BSG1-139"
SWAPPED = {key: copies for key, copies in RUSH.items() if key != STIMS} | {ZAREK: 4}


def test_a_version_plays_the_games_of_the_same_change_in_a_run():
    table = {"against": ["control:2", "vipers"], "pilots": {"rush": "heuristic"}, "bots": "random", "players": 3}
    setting = Setting.of(Study("bsg", decks="rush", **table))
    versions = [Version(RUSH, RUSH, "rush")] * 60 + [
        Version(SWAPPED, RUSH, "rush", [ZAREK])
    ] * 2  # too many for a study
    with open_session("bsg", 1, None, False) as session:
        played = DeckTrials(session, setting.study, setting.components).play(versions, range(5, 11))[-1]
        run = Study("bsg", decks="rush", set={f"decks.rush.{STIMS}": ZAREK}, **table)
        seats = played_seats(session.executor, run, range(5, 11)).filter(role="contender")
    assert played.wins.tolist() == seats["win_share"].to_list()
    for column, flags in (("cards_drawn", played.drawn), ("cards_played", played.played)):
        assert flags[0].tolist() == [COMPONENTS.cards[ZAREK].name in names for names in seats[column].to_list()]


@pytest.mark.parametrize(
    ("gains", "is_kept", "words"),
    [
        ([0.1, 0.1], False, "With random bots it gains too"),
        ([0.1, 0.01], False, "not confirmed for those bots"),
        ([0.1, -0.1], True, "the starting deck is kept"),
        ([0.01], True, "Nothing was shown to help"),
    ],
)
def test_the_checks_decide_which_deck_is_written(tmp_path, monkeypatch, gains, is_kept, words):
    class Found:
        def __init__(self, trials, choices, *_):
            self.best, self.worths = np.array([SWAPPED.get(key, 0) for key in choices.keys]), choices.start * 0.0
            self.deck = SWAPPED

        def run(self):
            pass

    def planted(trials, start, found, deals, bots, seed):
        gain, usage = next(results), real(trials, start, found, 2, bots, seed)[1]
        assert seed != 1
        return Check(bots, seed, deals, 0.5, 0.5 + gain, gain, gain - 0.05, gain + 0.05), usage

    results, real = iter(gains), improve.check
    monkeypatch.setattr(improve, "Search", Found)
    monkeypatch.setattr(improve, "check", planted)
    found = improve_deck(Study("bsg", decks="rush", against="fleet"), check_with="random", out=tmp_path, workers=1)
    assert read_deck(COMPONENTS, found.file).deck == (RUSH if is_kept else SWAPPED)
    assert found.swaps.select("copies", "cut_id", "add_id").rows() == ([] if is_kept else [(4, STIMS, ZAREK)])
    assert words in " ".join(improvement_sentences(found))


def test_a_study_of_another_game_or_of_two_scenarios_is_refused():
    with pytest.raises(InputError, match="not played with decks"):
        deck_value(Study("barrage"))
    with pytest.raises(InputError, match="one scenario"):
        deck_value(Study("bsg", scenarios=["baseline", "published"]))


@pytest.mark.slow
def test_a_card_made_far_too_strong_tops_the_pool(tmp_path, monkeypatch):
    monkeypatch.setattr(blanking, "USUAL_REPLICATES", 4)
    planted = {
        "cards.Stims.effect": "play: lose(target(opponent),9)",
        "cards.Stims.cost": 0,
        "cards.Angry.banned": True,
    }
    found = deck_value(Study("bsg", against="rush", set=planted), games=10_000, out=tmp_path, workers=1)
    assert found.cards["card"][0] == "Stims"
    assert found.cards["value"][0] > 0.05
    assert len(found.cards) == len(COMPONENTS.cards) - 1
    assert "Value against cost" in write_deck_report(found, tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_deck_with_eight_useless_cards_loses_them_and_gains(tmp_path):
    useless = {"BSG1-108": 4, "BSG1-150": 4}
    study = Study("bsg", decks="rush", set={f"cards.{key}.cost": 30 for key in useless})
    found = improve_deck(study, games=40_000, check_with=None, out=tmp_path, workers=1)
    assert useless.keys().isdisjoint(cards_of(found.deck.deck))
    assert found.gains["low"][0] > 0.05
    assert {played for key, played in found.swaps.select("cut_id", "played").rows() if key in useless} == {0}


@pytest.mark.slow
def test_expert_checks_the_gain_within_its_share_of_the_budget(tmp_path):
    (tmp_path / "own.txt").write_text("4 Raptor 227\n4 Tom Zarek, Political Prisoner\n")
    study = Study("bsg", decks="rush", against="vipers", set={"decks.rush.Raptor 168": "blank"})
    found = improve_deck(study, owned=tmp_path / "own.txt", games=10_000, out=tmp_path / "out", workers=1)
    assert found.gains.select("bots", "n").rows() == [("heuristic", 400), ("expert", 250)]
    again = improve_deck(
        study, owned=tmp_path / "own.txt", games=10_000, check_games=14, out=tmp_path / "out", workers=1
    )
    assert again.gains.select("bots", "n").rows() == [("heuristic", 400), ("expert", 14)]


def test_trials_that_face_another_deck_play_the_games_of_a_study_against_it():
    first, other = (Setting.of(Study("bsg", decks="rush", against=name)) for name in ("fleet", "cylon_swarm"))
    with open_session("bsg", 1, None, False) as session:
        trials, wins = DeckTrials(session, first.study, first.components), []
        for _ in range(2):
            wins.append(trials.play([Version(RUSH, RUSH)], range(40))[0].wins.tolist())
            trials.face([(NamedDeck("fleet", COMPONENTS.decks["cylon_swarm"]), 1.0)])
        wanted = DeckTrials(session, other.study, other.components).play([Version(RUSH, RUSH)], range(40))[0]
    assert wins[0] != wins[1] == wanted.wins.tolist()


@pytest.mark.slow
def test_a_deck_is_built_on_a_base_that_was_made_far_too_strong(tmp_path):
    study = Study("bsg", against="vipers", set={"bases.Celestra.effect": "act pay(exhaust(self)): gain(you,5)"})
    found = build_deck(study, base=["Celestra", "Colonial One", "Flattop"], games=6000, out=tmp_path, workers=1)
    assert found.cards["name"][0] == "Celestra"
    assert found.rates.select("bots", "verdict").rows() == [("heuristic", "ahead"), ("expert", "ahead")]


@pytest.mark.slow
def test_a_metagame_whose_games_do_not_finish_is_refused(tmp_path, monkeypatch):
    def unfinished(trials, study, versions, deals):
        return {"wins": np.full((len(versions), len(deals)), -1), "fates": np.ones((3, 0, len(deals)), bool)}

    monkeypatch.setattr(DeckTrials, "_trial", unfinished)
    with pytest.raises(InputError, match="rush and fleet finished under 10 of"):
        deck_meta(Study("bsg", decks=["rush", "fleet"]), games=5000, out=tmp_path, workers=1)
