"""BSG's report sections and replay scenes."""

import re

import numpy as np
import pytest

from evenkeel.analysis import win_rates
from evenkeel.analysis.bsg import BsgTables
from evenkeel.reports.bsg.ratings import equilibrium_section
from evenkeel.reports.bsg.scenes import scenes
from evenkeel.reports.bsg.sections import sections
from evenkeel.reports.run.sections import TOO_FEW_GAMES, Subject
from evenkeel.simcore import Study, run
from evenkeel.simcore.runner.replay import open_replay
from tests.analysis.bsg.planted import planted, round_robin
from tests.analysis.bsg.test_strength import DECKS, RATES

NAMES = ["<b>&$x$", "赤デッキ", "W" * 90 + "end"]


def shown(results):
    return {section.title: section for section in sections(Subject(results, 0, 0.02))}


def text_of(*found):
    rows = (" | ".join(row) for section in found for table in section.tables for row in table.rows)
    return "\n".join([*(str(finding) for section in found for finding in section.findings), *rows])


def test_the_sections_hold_the_numbers_of_the_stored_rows(bsg_results):
    found = shown(bsg_results)
    for title, by in (("Decks", "deck"), ("Bases", "base"), ("Matchups", "deck,opponent")):
        text = text_of(found[title])
        for row in win_rates(bsg_results, by=by).to_dicts():
            assert f"{row['n']:,} | {row['win_rate']:.1%} | {100 * row['low']:.1f} to {100 * row['high']:.1f}" in text
    games = bsg_results.games().collect()
    assert f"turns is {games['turns'].mean():.2f} (" in text_of(found["Game length"])
    assert f"The Cylons attack in {(games['attacks'] > 0).mean():.1%} (" in text_of(found["Cylon attacks"])
    assert "lean towards long games" in text_of(found["Cards and winning"])
    for title in ("Going first", "Cards and winning"):
        assert "an association, not a cause" in text_of(found[title])
    assert not re.search(r"\b(nan|None|inf)\b", text_of(*found.values()))


@pytest.mark.parametrize(
    ("rates", "sentence"),
    [
        (RATES, "would bring 4 of the 5 decks"),
        (0.5 + 0.3 * np.sign(np.arange(5) - np.arange(5)[:, np.newaxis]), "would all bring rock. Closest"),
        (np.full((5, 5), 0.5), "The mix is not settled"),
    ],
)
def test_the_mix_is_told_as_surely_as_it_is_known(tmp_path, rates, sentence):
    decks = DECKS if rates is RATES else [*DECKS[:4], "other=politics"]
    results = planted(tmp_path, decks, *round_robin(np.random.default_rng(1), rates, 3000))
    assert sentence in text_of(equilibrium_section(BsgTables(results)))


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, "A round robin of 9 decks."),
        ({"decks": "rush", "bots": "random,heuristic"}, "A mirror match of rush."),
        ({"players": 5, "pilots": {"rush": "random"}}, "The random bot always plays rush."),
        ({"decks": "rush", "against": ["rush:999", "fleet"]}, "One deck meets this field: rush (99.9%); fleet (0.1%)."),
        pytest.param({"set": {"general.max_turns": 1}}, "Unfinished: 100.0%", marks=pytest.mark.slow),
    ],
)
def test_one_game_concludes_nothing(tmp_path, settings, text):
    found = text_of(*shown(run(Study("bsg", games=1, **settings), out=tmp_path)).values())
    assert text in found
    assert TOO_FEW_GAMES in found
    assert not re.search(
        r"(Too strong|Too weak|Ahead|Behind|Highest):|with an attack,|would bring|\b(nan|None)\b", found
    )


@pytest.fixture(scope="module")
def odd_names(tmp_path_factory):
    """Odd names for decks, and for a card that a scenario adds."""
    folder = tmp_path_factory.mktemp("odd")
    (folder / "new.toml").write_text(
        '[cards.NEW-1]\ntitle = "<i>$y$"\ntype = "ship"\npower = 9\nmystic = 3\ncylon_threat = 1\n'
        '[decks."*"]\nNEW-1 = 4\n'
    )
    study = Study("bsg", decks=[f"{name}=rush" for name in NAMES], scenarios=[folder / "new.toml"], games=240)
    return run(study, out=folder / "results")


def test_a_new_card_is_found_and_names_are_whole_in_the_tables(odd_names):
    found = shown(odd_names)
    assert "game length: <i>$y$, +" in text_of(found["Cards and winning"])
    assert all(f"{name} | 160 |" in text_of(found["Decks"]) for name in odd_names.manifest.study.lineup.lists)
    assert "33.3% (33.3 to 33.3)" in text_of(found["Equilibrium mix"])


@pytest.mark.slow
def test_names_stay_text_in_every_chart(odd_names):
    charts = "".join(panel.chart.svg() for section in shown(odd_names).values() for panel in section.all_panels)
    assert all(name in charts for name in ("&lt;b&gt;&amp;$x$", "&lt;i&gt;$y$", "赤デッキ", "W…W"))
    assert not re.search("<[bi]>", charts)


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"decks": ["random:1..30"], "games": 4400},
        {"decks": ["rush", "control"], "games": 400},
        {"decks": ["rush", "fleet"], "against": ["builtin"], "games": 400},
        {"players": 6, "games": 100},
        {"games": 2},
    ],
)
def test_no_text_of_a_chart_is_cut_off_or_overlaps(tmp_path, settings):
    for section in shown(run(Study("bsg", **settings), out=tmp_path)).values():
        for panel in section.all_panels:
            figure = panel.chart.draw()
            figure.draw_without_rendering()
            texts = [text for axes in figure.axes for text in (*axes.texts, axes.xaxis.label) if text.get_text()]
            boxes = [text.get_window_extent() for text in texts]
            assert all(figure.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())
            assert all(box.count_overlaps(boxes) == 1 for box in boxes), section.title


def test_each_turn_has_a_picture_of_the_table_as_it_ended(odd_names):
    _, *turns, result = scenes(open_replay(odd_names, 0))
    game, seats = odd_names.games().head(1).collect().row(0, named=True), odd_names.seats().head(2).collect()
    assert [scene.title for scene in turns] == [f"Turn {turn + 1}" for turn in range(game["turns"])]
    assert result.title.startswith("Result")
    for turn, scene in enumerate(turns):
        table, decks = scene.picture.draw.args
        assert decks == seats["deck"].to_list()
        assert [seat.influence for seat in table.seats] == seats["influence_by_turn"].list.get(turn).to_list()
        for seat in table.seats:
            held = sum(card.beneath + 1 for cards in seat.areas.values() for card in cards)
            stacked = sum(stack.size for stack in seat.stacks) - 1
            assert turn + 1 == len(turns) or held + stacked + seat.hand + seat.deck + seat.discards == 64
    picture = turns[-1].picture.svg()
    assert "A: &lt;b&gt;&amp;$x$" in picture
    assert "Won, with" in picture
