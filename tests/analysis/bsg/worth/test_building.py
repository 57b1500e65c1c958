"""Building decks and settling a metagame, in planted games whose truth is known."""

import polars as pl
import pytest

from evenkeel.analysis.bsg.worth import build_deck, deck_meta, improve_deck, metagame
from evenkeel.reports.bsg.worth import write_deck_report
from evenkeel.reports.bsg.worth.improvement import improvement_sentences, swaps_table
from evenkeel.reports.bsg.worth.meta_words import meta_sentences, shifts
from evenkeel.simcore import Study
from evenkeel.simcore.bsg.decks import cards_of, read_deck, reasons_illegal
from evenkeel.simcore.errors import InputError

from .synthetic import COMPONENTS, RUSH, plant

STIMS, ZAREK, RAPTOR, DELPHI = "BSG1-046", "BSG1-139", "BSG1-164", "BSG2-005"
ROCK, PAPER, SCISSORS = "security", "persuasion", "logistics"
LEADS = {(PAPER, ROCK): 0.1, (SCISSORS, PAPER): 0.3, (ROCK, SCISSORS): 0.2}
EQUILIBRIUM = {ROCK: 3 / 6, PAPER: 2 / 6, SCISSORS: 1 / 6}
"""Each share is in proportion to the lead between the other two."""


def resource_of(deck):
    return COMPONENTS.bases[deck["base"]].resource


def rock_paper_scissors(deck, opponent, bot):
    pair = resource_of(deck), resource_of(opponent)
    return 0.5 + LEADS.get(pair, 0) - LEADS.get(pair[::-1], 0)


@pytest.mark.slow
def test_the_known_equilibrium_of_a_planted_table_is_recovered_from_one_deck(tmp_path, monkeypatch):
    plant(monkeypatch, rock_paper_scissors)
    for name, share in (("TABLE_SHARE", 0.5), ("ANSWER_SHARE", 0.1)):  # the answers are easy to find
        monkeypatch.setattr(metagame, name, share)
    found = deck_meta(Study("bsg", decks="rush"), rounds=3, games=200_000, check_with=None, out=tmp_path, workers=1)
    resources = {base.name: base.resource for base in COMPONENTS.bases.values()}
    shares = found.mix.group_by(pl.col("base").replace(resources)).agg(pl.sum("share"))
    assert dict(shares.rows()) == pytest.approx(EQUILIBRIUM, abs=0.03)
    assert found.rounds["win_rate"].to_list() == pytest.approx([0.6, 0.8, 0.5], abs=0.03)
    assert found.rates["win_rate"].to_list() == pytest.approx([0.5], abs=0.03)
    assert found.cards.filter(type="base")["share"].sum() == pytest.approx(1, abs=1e-4)
    assert found.cards.filter(pl.col("type") != "base")["copies"].sum() == pytest.approx(60, abs=0.01)
    assert found.games == pytest.approx(200_000, rel=0.02)


@pytest.mark.slow
def test_after_a_ban_players_rebuild_with_the_next_best_card(tmp_path, monkeypatch):
    def strength(deck):
        return 0.3 * (resource_of(deck) == ROCK) + max(0.04 * deck.get(STIMS, 0), 0.03 * deck.get(ZAREK, 0))

    seen = plant(monkeypatch, lambda deck, opponent, bot: 0.5 + strength(deck) - strength(opponent))
    study = Study("bsg", decks=["rush", "fleet"], set={"cards.Stims.banned": True})
    found = deck_meta(study, games=200_000, check_with=None, out=tmp_path, workers=1)
    moved = {card: (before, after) for card, _, before, after in shifts(found).rows()}
    assert moved["Stims"] == (4, 0)
    assert found.cards.filter(scenario="custom", id=ZAREK).select("copies", "decks").row(0) == (4, "nearly all")
    assert found.rates.filter(against="fleet")["win_rate"].to_list() == pytest.approx([0.96, 0.92], abs=0.04)
    assert "Stims, from 100% to banned" in " ".join(meta_sentences(found))
    files = found.mix.filter(scenario="custom")["file"].drop_nulls()
    assert len(files) > 1
    assert all(STIMS not in read_deck(COMPONENTS, tmp_path / file).deck for file in files)
    assert all(reasons_illegal(COMPONENTS, deck) == [] for deck, _ in seen)


@pytest.mark.slow
def test_a_built_deck_has_the_best_base_and_the_cards_that_each_bot_needs(tmp_path, monkeypatch):
    def chance(deck, opponent, bot):
        own = 0.05 * deck.get(ZAREK, 0) + (0.05 * deck.get(RAPTOR, 0) if bot == "random" else 0.2)
        return 0.1 + 0.2 * (resource_of(deck) == ROCK) + 0.1 * (deck["base"] == DELPHI) + own

    seen = plant(monkeypatch, chance)
    study = Study("bsg", against="fleet")
    found = build_deck(study, lock="2 Stims", check_with="random", games=300_000, out=tmp_path, workers=1)
    deck = read_deck(COMPONENTS, found.file).deck
    assert (deck["base"], deck[ZAREK], deck[RAPTOR]) == (DELPHI, 4, 4)
    assert found.rates["win_rate"].to_list() == pytest.approx([0.8, 0.8], abs=0.02)
    assert all(reasons_illegal(COMPONENTS, one) == [] and one[STIMS] >= 2 for one, _ in seen)
    assert [one for one, seed in seen if seed == found.seed] == [deck, deck]
    assert found.games == pytest.approx(300_000, rel=0.02)


@pytest.mark.slow
def test_tuning_that_ruins_the_deck_for_the_first_bot_is_dropped(tmp_path, monkeypatch):
    plant(monkeypatch, lambda deck, _, bot: 0.5 + (0.05 if bot == "random" else -0.1) * deck.get(ZAREK, 0))
    study = Study("bsg", against="fleet")
    (tmp_path / "own.txt").write_text("\n".join(f"4 {key}" for key in [*cards_of(RUSH), ZAREK]))
    limits = {"owned": tmp_path / "own.txt", "base": "Galactica", "check_with": "random"}
    found = build_deck(study, **limits, games=30_000, out=tmp_path / "out", workers=1)
    assert (found.tuned_with, ZAREK in found.deck.deck) == ("random", False)


def test_a_deck_that_nothing_comes_near_is_the_whole_metagame(tmp_path, monkeypatch):
    plant(monkeypatch, lambda deck, opponent, _: 0.5 if deck == opponent else float(deck == RUSH))
    found = deck_meta(Study("bsg", decks="rush"), rounds=1, games=2000, check_with=None, out=tmp_path, workers=1)
    assert found.mix.select("deck", "share").rows() == [("rush", 1.0)]
    assert set(found.cards.filter(decks="nearly all")["id"]) == {RUSH["base"], *cards_of(RUSH)}
    assert "no sure way to beat it" in write_deck_report(found, tmp_path / "report.html").read_text(encoding="utf-8")


def test_an_improvement_changes_the_base_only_if_it_may(tmp_path, monkeypatch):
    plant(monkeypatch, lambda deck, *_: 0.4 + 0.3 * (deck["base"] == DELPHI))
    study, size = Study("bsg", decks="rush", against="fleet"), {"games": 4000, "check_with": None, "workers": 1}
    assert improve_deck(study, swaps=1, out=tmp_path / "own", **size).deck.deck == RUSH
    found = improve_deck(study, base="any", lock=list(cards_of(RUSH)), out=tmp_path / "any", **size)
    assert read_deck(COMPONENTS, found.file).deck == RUSH | {"base": DELPHI}
    assert swaps_table(found).rows == [["1", "Delphi Union High School", "Battlestar Galactica", "-", "-", "-"]]
    assert next(improvement_sentences(found)).startswith("Taking Delphi Union High School as the base gains")


@pytest.mark.parametrize(
    ("search", "study", "reason"),
    [
        (build_deck, {"decks": "rush"}, "use `improve_deck`"),
        (deck_meta, {"against": "rush"}, "finds its own field"),
        (deck_meta, {"players": 3}, "one of duels"),
        (deck_meta, {"pilots": {"rush": "random"}}, "the same bots"),
    ],
)
def test_a_study_that_does_not_fit_is_refused(tmp_path, search, study, reason):
    with pytest.raises(InputError, match=reason):
        search(Study("bsg", **study), out=tmp_path)
