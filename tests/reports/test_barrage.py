import re
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg

from evenkeel.analysis.barrage import tables
from evenkeel.reports.barrage import write_side_by_side
from evenkeel.reports.barrage.layout import CARD_WIDTH, Layout
from evenkeel.reports.barrage.scenes import pieces, scenes, standings
from evenkeel.reports.barrage.sections import sections
from evenkeel.reports.core.style import STYLE
from evenkeel.reports.run.sections import Subject
from evenkeel.simcore import Study, run
from evenkeel.simcore.barrage.data.components import Map
from evenkeel.simcore.barrage.data.ids import Ids
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.terms import Structure
from evenkeel.simcore.runner.replay import open_replay
from tests.analysis.barrage.test_tables import rewritten

ODD_NAME = "_<b>&$x$ 赤デッキ =1+1 WWWWWWWW"


def by_title(results, scenario=0):
    return {section.title: section for section in sections(Subject(results, scenario, 0.02))}


def all_text(found):
    cells = (cell for section in found for table in section.tables for row in table.rows for cell in row)
    return "\n".join([*cells, *(str(finding) for section in found for finding in section.findings)])


def texts(chart):
    return [text for axes in chart.draw().axes for text in axes.texts]


@pytest.fixture(scope="module")
def report(barrage_results):
    return by_title(barrage_results)


def random_map(seed):
    """The shipped sites, with rivers and conduits that lead anywhere that the loader allows."""
    board, chance = BARRAGE.baseline.map.model_dump(), np.random.default_rng(seed)
    for number, basin in board["basins"].items():
        basin["river_to"] = int(chance.choice([0, *range(int(number) + 1, 13)]))
        for conduit in basin["conduits"].values():
            conduit["to"] = int(chance.integers(max(5, int(number) + 1), 13))
    return Map.model_validate(board)


@pytest.mark.parametrize("seed", [None, *range(10)])
def test_each_conduit_ends_at_its_basin_and_no_line_crosses_a_card(seed):
    board = BARRAGE.baseline.map if seed is None else random_map(seed)
    layout, half = Layout(board), CARD_WIDTH / 2
    for basin in board.basins.values():
        for name, conduit in basin.conduits.items():
            card, (x, y) = layout.cards[conduit.to], layout.conduits[name].vertices[-1]
            assert abs(x - card.x) <= half + 1e-9
            assert card.top <= y <= card.bottom
    assert len(layout.rivers) == sum(basin.river_to > 0 for basin in board.basins.values())
    for path in [*layout.rivers, *layout.conduits.values()]:
        x, y = np.vstack([curve(np.linspace(0, 1, 12)) for curve, _ in list(path.iter_bezier())[2:]]).T
        for card in layout.cards.values():
            assert not any((abs(x - card.x) < half - 0.01) & (y > card.top + 0.01) & (y < card.bottom - 0.01))


def test_the_map_shows_each_sites_figure_and_each_basins_water(report, barrage_results):
    found, layout = tables(barrage_results), Layout(BARRAGE.baseline.map)
    built, result = (
        {text.get_position(): text.get_text() for text in texts(p.chart)} for p in report["The map"].panels
    )
    for name, point in (*layout.cards[5].conduits(), *layout.cards[5].powerhouses(), *layout.cards[1].dams()):
        row = found.sites.filter(site=name).row(0, named=True)
        assert (built[point], result[point]) == (f"{100 * row['built']:.0f}", f"{100 * row['win_rate']:.0f}")
    assert [text for text in built.values() if "drops" in text] == [
        f"{drops:.1f} drops" for drops in found.water["mean"]
    ]


def test_every_figure_has_an_interval_and_choices_are_called_associations(report):
    own = list(report.values())[list(report).index("Turn order") :]
    for line in all_text(own).splitlines():
        assert len(re.findall(r"\d\.\d%", line)) == len(re.findall(r"% \([\d.]+ to [\d.]+\)", line)), line
        assert not re.fullmatch(r"-?\d+\.\d+", line)
    assert "need not be the choice's doing" in all_text([report["Advanced tiles"]])
    for title in ("Turn order", "The map", "Contracts", "Advanced tiles", "Openings"):
        assert any("an association, not a cause" in panel.reading for panel in report[title].all_panels)


@pytest.mark.parametrize(("players", "setup", "games"), [(2, "draft", 1), (3, "introductory", 2), (4, "assigned", 5)])
def test_a_tiny_run_concludes_nothing(tmp_path, players, setup, games):
    found = by_title(run(Study("barrage", games=games, players=players, setup=setup), out=tmp_path))
    assert "too few games" in found["The map"].findings[0]
    assert ("Advanced tiles" in found) == (setup != "introductory")
    assert not re.search(r"\b(nan|inf|null)\b", all_text(found.values()))
    assert not found["Contracts"].findings


@pytest.mark.slow
def test_winners_drawn_by_lot_single_out_no_site_tile_or_choice(barrage_results, tmp_path):
    lots = np.eye(4)[np.random.default_rng(2).integers(4, size=2240)].ravel()
    seats = barrage_results.seats().collect().with_columns(win_share=lots)
    told = all_text(by_title(rewritten(barrage_results, tmp_path, seats=seats)).values())
    assert "No tile has an effect that these games can tell from chance." in told
    assert "need not be" not in told


def test_a_seat_with_no_officer_is_named(barrage_results, tmp_path):
    seats = barrage_results.seats().collect()
    seats = seats.with_columns(pl.when(pl.col("company") != "usa").then(pl.col("officer", "opening")).name.keep())
    found = by_title(rewritten(barrage_results, tmp_path, seats=seats))
    assert "No officer" in all_text([found["Officers"]])
    assert "No officer" in all_text([found["Energy by round"]])
    assert "None" not in all_text(found.values())


def test_no_finished_game_gives_a_plain_statement(barrage_results, tmp_path):
    seats = barrage_results.seats().collect().with_columns(win_share=pl.lit(None, pl.Float64))
    assert "No game was played to its end" in all_text(
        by_title(rewritten(barrage_results, tmp_path, seats=seats)).values()
    )


def test_scenes_show_the_stored_game(barrage_results):
    replay, seats = open_replay(barrage_results, 9), barrage_results.seats().filter(game=9).collect()
    titles = []
    for number, scene in enumerate(scenes(replay)):
        titles.append((scene.title.split(" (")[0], scene.picture is not None))
        if 1 <= number <= 5:
            shown = standings(replay.components, replay.state, number)
            assert [row.figures[0] for row in shown] == seats["score" if number == 5 else f"score_{number}"].to_list()
            assert [row.figures[1] for row in shown] == seats[f"energy_{number}"].to_list()
    assert titles == [("Set-up", True), *((f"Round {number}", True) for number in range(1, 6)), ("Result", False)]
    looks = pieces(Ids(replay.components), replay.state, "abcd")
    for mark, seat in zip("abcd", seats.to_dicts(), strict=True):
        for structure in (Structure.BASE, Structure.CONDUIT, Structure.POWERHOUSE):
            drawn = {site for (kind, site), look in looks.items() if kind == structure and look.text[0] == mark}
            assert drawn == set(seat[f"{structure.name.lower()}_sites"])


@pytest.mark.slow
def test_runs_side_by_side_make_one_page(barrage_results, tmp_path):
    two = run(Study("barrage", games=8, players=2, bots="random"), out=tmp_path / "two")
    page = write_side_by_side([barrage_results, two], tmp_path / "both.html").read_text(encoding="utf-8")
    assert "2 players, random: 8 games; 4 players, heuristic: 2,240 games" in page
    assert "These runs differ in player count and bots" in page
    assert page.count("<svg") == 4
    assert two.command in page


CHANGED = f"""
game.rounds = 1
game.contracts_face_up_per_colour = 0
officers.jill.name = "{ODD_NAME}"
map.basins.1.conduits.C1R.to = 12
map.basins.2.river_to = 3
map.headstreams.HD.river_to = 1
"""
CROWDED = "\n".join(
    [
        *(f'officers.new_{n} = {{ like = "viktor", name = "A long name for officer number {n}" }}' for n in range(16)),
        *(f'companies.new_{n} = {{ like = "usa", name = "Union {n}" }}' for n in range(4)),
        'officers.usa = { like = "jill", name = "An officer called usa", replaces = "jill" }',
        'tiles.advanced.a_tile_with_a_very_long_name_indeed = { like = "wild_1" }',
        'contracts.green.G99 = { like = "G01" }',
        "contracts.red.R01.removed = true",
        "tiles.objective.red_sites.removed = true",
        "setup.neutral_dam_tiles.B1L.removed = true",
    ]
)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("scenario", ["", CHANGED, CROWDED], ids=["shipped", "changed", "crowded"])
def test_no_text_overlaps_or_leaves_a_chart(barrage_results, tmp_path, scenario):
    results = barrage_results
    if scenario:
        (tmp_path / "changed.toml").write_text(scenario, encoding="utf-8")
        results = run(
            Study("barrage", games=120, players=3, scenarios=str(tmp_path / "changed.toml")), out=tmp_path / "out"
        )
    found = by_title(results)
    told = all_text(found.values()).splitlines()
    assert (ODD_NAME in told) == (scenario == CHANGED)
    assert ("G99" in told) == ("R01" not in told) == ("An officer called usa" in told) == (scenario == CROWDED)
    assert [row[0] for row in found["Companies"].tables[0].rows].count("USA") == 1
    check_layout(results, list(found.values())[list(found).index("Turn order") :])


def check_layout(results, own):
    charts = [panel.chart for section in own for panel in section.all_panels]
    for chart in [*charts, list(scenes(open_replay(results, 0)))[-2].picture]:
        with rc_context(STYLE):
            figure = chart.draw()
            FigureCanvasAgg(figure).draw()
            boxes = [(text, text.get_window_extent()) for axes in figure.axes for text in axes.texts]
        assert not [text for text, box in boxes if not all(figure.bbox.contains(*at) for at in box.corners())]
        level = [(text, box.padded(-1)) for text, box in boxes if not text.get_rotation()]
        assert not [(a, b) for (a, one), (b, other) in combinations(level, 2) if one.overlaps(other)]
