"""BSG's report."""

import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.reports import write_report
from evenkeel.simcore import Study, run
from evenkeel.simcore.bsg.game import BSG

from .test_page import Page

TITLES = ["Decks", "Matchups", "Bases", "Going first", "Endings", "Game length", "Cylon attacks", "Cards played"]


def test_every_section_has_its_chart_and_the_numbers_of_the_stored_rows(bsg_results):
    path = write_report(bsg_results)
    page, html = Page(path), path.read_text(encoding="utf-8")
    assert all(f"<h3>{title}</h3>" in html for title in TITLES)
    assert page.tags.count("svg") == len(TITLES)
    assert all(link == "data:," or link[1:] in page.ids for link in page.links)
    for by in ("deck", "base", "deck,opponent", "went_first"):
        for row in win_rates(bsg_results, by).to_dicts():
            assert f"{row['n']:,}{row['win_rate']:.1%}{100 * row['low']:.1f} to {100 * row['high']:.1f}" in page.text
    games = bsg_results.games().collect()
    assert f"A game has {games['turns'].mean():.2f} turns on average" in page.text
    assert f"The Cylons attack in {(games['attacks'] > 0).mean():.1%} (" in page.text
    assert f"Won by elimination{len(games.filter(ending='elimination', winners=1))}" in page.text
    influence = {base.name: base.starting_influence for base in BSG.baseline.bases.values()}
    is_level = pl.col("base").replace_strict(influence) == pl.col("opponent_base").replace_strict(influence)
    by_lot = bsg_results.seats().filter("went_first", is_level).collect()["win_share"].mean()
    assert f"where a lot decides, it is {by_lot:.1%} (" in page.text
    drawn = bsg_results.seats().filter(pl.col("cards_drawn").list.contains("Centurion Slayer")).collect()
    played = drawn["cards_played"].list.contains("Centurion Slayer").mean()
    assert f"Centurion Slayer{len(drawn)}{played:.1%}" in page.text


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, "A round robin of 9 decks."),
        ({"decks": "rush", "bots": "random,heuristic"}, "A mirror match of rush."),
        ({"players": 5, "pilots": {"rush": "random"}}, "The random bot always plays rush."),
        ({"decks": "rush", "against": ["rush:999", "fleet"]}, "One deck meets this field: rush (99.9%); fleet (0.1%)."),
        ({"set": {"general.max_turns": 1}}, "stopped at a cap or a full table"),
    ],
)
def test_one_game_gives_a_report_that_concludes_nothing(tmp_path, settings, text):
    page = Page(write_report(run(Study("bsg", games=1, **settings), tmp_path)))
    assert text in page.text
    assert "There are too few games to tell." in page.text
    assert not any(verdict in page.text for verdict in ("Too strong", "Too weak", "Ahead", "Behind", "nan"))


def test_a_decks_name_stays_text_and_a_long_one_is_whole_in_the_tables(tmp_path):
    names = ["<b>&$x$", "赤デッキ", "W" * 90 + "end"]
    page = Page(write_report(run(Study("bsg", decks=[f"{name}=rush" for name in names], games=12), tmp_path)))
    assert "b" not in page.tags
    assert all(f"{name}8" in page.text for name in names)
    assert "W…W" in page.text
