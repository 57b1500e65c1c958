import re
from html.parser import HTMLParser

import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.reports import write_report
from evenkeel.reports.run.page import balance_document
from evenkeel.simcore import Study, run


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src", "xlink:href")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.text += re.sub(r"\s+", " ", data)


def test_the_report_is_one_file_with_every_rate_and_the_command(barrage_results, tmp_path):
    path = write_report(barrage_results, path=tmp_path / "report.html")
    page, html = Page(path), path.read_text(encoding="utf-8")
    assert page.tags.count("svg") == page.tags.count("figcaption") >= 13
    shared = ("Seats", "Adjusted effects", "Head to head", "Margins and comebacks", "What decides a game")
    assert all(f"<h3>{title}</h3>" in html for title in shared)
    assert page.text.index("is too strong, winning") < page.text.index("rests on one bot") < page.text.index("Contents")
    assert "--games 2240 --across-bots" in page.text
    assert all(link == "data:," or link[1:] in page.ids for link in page.links)
    for by in ("company,officer", "company", "officer", "seat"):
        for row in win_rates(barrage_results, by=by).to_dicts():
            assert f"{row['win_rate']:.1%}{100 * row['low']:.1f} to {100 * row['high']:.1f}" in page.text
    assert "evenkeel run barrage --seed 1 --games 2240" in page.text
    assert "mahiri_extra_credits = 0" in page.text


@pytest.mark.parametrize(
    "setup", ["assigned", *(pytest.param(one, marks=pytest.mark.slow) for one in ("draft", "introductory"))]
)
def test_one_game_gives_a_report_that_concludes_nothing(tmp_path, setup):
    page = Page(
        write_report(run(Study("barrage", games=1, players=2, setup=setup, bots="random,heuristic"), out=tmp_path))
    )
    assert "Undecided: 2 of 2" in page.text
    assert "cannot conclude either way" in page.text
    assert "rests on one bot" not in page.text
    assert not re.search(r"Too strong|Too weak|Balanced|Out of balance|\bnan\b", page.text)


@pytest.mark.slow
def test_games_that_never_finish_are_counted_and_conclude_nothing(tmp_path):
    page = Page(
        write_report(run(Study("bsg", games=4, decks=["rush", "fleet"], set={"general.max_turns": 1}), out=tmp_path))
    )
    assert "4 of 4 games (100%) stopped at a cap" in page.text
    assert "4 reached a cap on their length, and 0 filled" in page.text
    assert "can conclude nothing about balance" in page.text


def test_users_text_stays_text(tmp_path):
    (tmp_path / "a.toml").write_text('description = "<script>alert(1)</script>"\nstart.credits = 7')
    study = Study("barrage", games=4, bots="random", scenarios=f"<b>&$x$ 赤={tmp_path / 'a.toml'}")
    page = Page(write_report(run(study, out=tmp_path / "results")))
    assert (page.tags.count("b"), page.tags.count("script")) == (0, 1)
    assert "Scenario: <b>&$x$ 赤" in page.text
    assert "<script>alert(1)</script>" in page.text


@pytest.mark.slow
def test_going_first_is_ranked_among_the_findings_where_a_lot_decides_it(tmp_path):
    results = run(Study("bsg", decks=["a=rush", "b=rush"], games=200, bots="random"), out=tmp_path)
    for shard in results.manifest.shards:
        path = shard.path(tmp_path, "seats")
        pl.read_parquet(path).with_columns(win_share=pl.col("went_first").cast(pl.Float64)).write_parquet(path)
    finding = balance_document(results, 0.02).findings[0]
    assert (finding.key, finding.size, finding.verdict) == ((("went_first", "true"),), 0.5, "too strong")
    assert finding.command.startswith("evenkeel replay")
