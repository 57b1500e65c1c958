import json
import shlex

import pytest
from click.testing import CliRunner

from evenkeel.analysis import across_bots, bot_verdicts
from evenkeel.analysis.robustness.panel import planned, read_panel
from evenkeel.analysis.robustness.verdicts import (
    DEPENDS,
    FADES,
    GROWS,
    HOLDS,
    UNCHECKED,
    UNSETTLED,
    Gap,
    mark,
    robustness_of,
)
from evenkeel.analysis.tables.balance_tables import balance_tables
from evenkeel.analysis.tables.findings import Finding
from evenkeel.cli import main
from evenkeel.reports import write_report
from evenkeel.simcore import InputError, Study


@pytest.mark.parametrize(
    ("skills", "styles", "reach", "expected"),
    [
        ([6, 6, 6], [5, 7], 1, HOLDS),
        ([6, 6, 7.5], [3.5, 12], 1, HOLDS),
        ([1, 6, 10], [6, 6], 1, GROWS),
        ([8, 6, 0], [6, 6], 1, FADES),
        ([6, 6, 6], [6, -3], 1, DEPENDS),
        ([8, 6, 0], [6, 0], 1, DEPENDS),
        ([0, 6, 0], [6, 6], 1, DEPENDS),
        ([6, 6, 4], [6, 6], 5, UNSETTLED),
    ],
)
def test_marks(skills, styles, reach, expected):
    gaps = [Gap(size, reach) for size in skills]
    assert mark(Gap(6, 1), gaps, [Gap(size, 1) for size in styles], band=2) == expected


@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_the_usual_panel_has_four_skills_and_each_style(game):
    roles = [(bot.name, role) for bot, role in planned(Study(game), None)]
    skills = [name for name, role in roles if role == "skill"]
    assert skills == ["heuristic+mistakes=0.05", "heuristic", "lookahead", "expert"]
    assert len(roles) >= 7


def test_a_study_of_several_bots_is_refused():
    with pytest.raises(InputError, match="a study of one bot"):
        planned(Study("barrage", players=2, bots="random,heuristic"), None)


@pytest.mark.slow
def test_a_head_start_that_only_weak_players_cannot_catch_fades_with_skill(tmp_path):
    study = Study("barrage", games=800, bots="random", set={"companies.usa.handicap.vp": 25})
    results = across_bots(study, panel="heuristic", out=tmp_path / "out")
    usa = bot_verdicts(results).filter(finding="company=usa").row(0, named=True)
    assert usa["mark"] == FADES
    assert usa["random"] > usa["heuristic"] > 0
    (found,) = robustness_of(read_panel(results), balance_tables(results, 0.02))
    assert found.gains("company")["better"].min() > 0.98
    assert found.mark(Finding("", 0.1, key=(("company", "usa"), ("objective", "red_sites")))) == UNCHECKED
    page = write_report(results).read_text()
    assert "Across bots: fades with skill." in page
    assert "rests on one bot" not in page


@pytest.mark.slow
def test_the_command_prints_the_marks_and_the_report_gives_it(tmp_path):
    line = f"run barrage --games 200 --set companies.usa.handicap.vp=90 --out {tmp_path / 'out'} --format json"
    result = CliRunner().invoke(main, shlex.split(f"{line} --across-bots --panel random"), catch_exceptions=False)
    assert json.loads(result.stdout)[0]["company"] == "usa"
    assert "company=usa" in result.stderr
    assert "--across-bots --panel random<" in (tmp_path / "out" / "report.html").read_text()
