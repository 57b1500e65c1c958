import re
import tomllib
from pathlib import Path

import pytest

from evenkeel.analysis.balancing.constraints import constraints_of
from evenkeel.analysis.balancing.parameters import tuned_parameters
from evenkeel.analysis.balancing.proposal import write_scenario
from evenkeel.simcore import Study
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.measures import COMMON_MEASURES
from evenkeel.simcore.study.resolved import resolve


def tunables(tune, game="barrage", **settings):
    study = Study(game, **settings)
    return {tunable.path: tunable for tunable in tuned_parameters(study, resolve(study).components(0), tune)}


def test_a_star_gives_each_id_a_dial_that_may_also_stay_where_it_starts():
    found = tunables({"Companies.*.handicap.VP": "−4..4:4"}, set={"companies.usa.handicap.vp": 15})
    assert len(found) == 4
    assert found["companies.usa.handicap.vp"].values == (-4, 0, 4, 15)
    assert found["companies.italy.handicap.vp"].values == (-4, 0, 4)


def test_an_item_of_a_list_is_a_dial():
    assert tunables({"construction.powerhouse_mixers.2": [3, 4]})["construction.powerhouse_mixers.2"].start == 3


@pytest.mark.slow
def test_a_card_is_tuned_by_its_name_and_a_deck_by_its_copies():
    card = resolve(Study("bsg")).components(0).cards["BSG1-098"]
    found = tunables({f"cards.{card.name}.power": "1..4", "decks.rush.BSG1-046": "0..4"}, "bsg", allow_illegal=True)
    assert {path: tunable.start for path, tunable in found.items()} == {
        "cards.BSG1-098.power": card.power,
        "decks.rush.BSG1-046": 4,
    }


@pytest.mark.parametrize(
    ("tune", "reason"),
    [
        ({}, "a path that may move"),
        ({"start.credits": "8..2"}, "runs backwards"),
        ({"start.credits": "3..3"}, "at least two"),
        ({"start.credits": "0..99999999999999999999"}, "the limit is 201"),
        ({"start.credits": "a,b"}, "whole numbers"),
        ({"start.credits": "-2..2"}, "start.credits cannot be -2.*not amounts to add"),
        ({"start.credit": "1..3"}, "Did you mean start.credits"),
        ({"companies.*.handicap.credits": "-20..0"}, "would start a player on -14 credits"),
        ({"officers.jill.name": "1..3"}, "not a whole number"),
        ({"seats.*.handicap.vp": "0..3", "seats.1.handicap.vp": "0..5"}, "seats.1.handicap.vp two ranges"),
        ({"pairings.*.*.handicap.*": "0..1"}, "moves 140 paths"),
    ],
)
def test_a_bad_range_is_refused_with_the_reason(tune, reason):
    with pytest.raises(InputError, match=reason):
        tunables(tune)


@pytest.mark.parametrize(("typed", "tolerance"), [("score", 1), ("Score: 1.5", 1.5), ("winning score:10 %", 5)])
def test_a_tolerance_is_an_amount_or_a_share(typed, tolerance):
    assert constraints_of(typed, COMMON_MEASURES)[0].tolerance(50) == pytest.approx(tolerance)


@pytest.mark.parametrize("typed", ["scores", "score:0", "score:-1", "score:", "score:nan", ["score", "score:3"]])
def test_an_impossible_constraint_is_refused(typed):
    with pytest.raises(InputError):
        constraints_of(typed, COMMON_MEASURES)


def written_and_moved(tmp_path, study):
    """Loads the same rules once the user's files are gone and its folder has moved."""
    resolved, out = resolve(study), tmp_path / "out"
    out.mkdir()
    write_scenario(out / "proposal.toml", study, resolved, 'A "test"')
    for file in tmp_path.glob("*.*"):
        file.unlink()
    moved = out.rename(tmp_path / "moved") / "proposal.toml"
    assert resolve(Study(study.game, scenarios=moved)).scenarios[0].components == resolved.scenarios[0].components
    return moved


def test_a_proposal_holds_the_scenario_that_it_starts_from(tmp_path):
    (tmp_path / "start.toml").write_text(
        'extends = "published"\nofficers.anton.removed = true\nofficers.jill.name = "Jill \\"J\\" 麻衣"\n'
        'companies.usa.handicap.vp = 3\n"companies.*.handicap.vp" = 1\nconstruction.powerhouse_mixers = [1, 2, 3, 4]',
        encoding="utf-8",
    )
    study = Study("barrage", scenarios=tmp_path / "start.toml", set={"companies.usa.handicap.vp": 0})
    assert "extends" not in tomllib.loads(written_and_moved(tmp_path, study).read_text(encoding="utf-8"))


def test_files_that_depend_on_their_order_go_beside_the_proposal(tmp_path):
    (tmp_path / "first.toml").write_text("officers.anton.removed = true")
    (tmp_path / "second.toml").write_text('extends = "first.toml"\nofficers.anton = { like = "jill", name = "New" }')
    moved = written_and_moved(tmp_path, Study("barrage", scenarios=tmp_path / "second.toml"))
    assert tomllib.loads(moved.read_text())["extends"] == "proposal-start-1.toml"


@pytest.mark.slow
def test_a_proposal_holds_the_cells_that_a_sheet_changes(tmp_path):
    (tmp_path / "cards.csv").write_text("id,power\nBSG1-098,7\n")
    moved = written_and_moved(tmp_path, Study("bsg", scenarios=tmp_path / "cards.csv"))
    assert tomllib.loads(moved.read_text())["set"] == {"cards.BSG1-098.power": 7}


def test_the_example_proposal_loads_and_is_the_one_in_the_manual():
    root = Path(__file__).parents[3]
    example = root / "examples/balance-officers/proposal.toml"
    (scenario,) = resolve(Study("barrage", scenarios=example)).scenarios
    page = (root / "docs/guide/changes.md").read_text(encoding="utf-8")
    rows = re.findall(r'^"(officers\.\w+\.handicap\.vp)" = (-?\d+)$', page, re.M)
    assert example.read_text(encoding="utf-8") in page
    assert scenario.changes == {path: (0, int(vp)) for path, vp in rows}
