"""A change to a card means the same whatever came before it, and wherever in a sheet it stands."""

import pytest

from evenkeel.simcore import InputError, Study
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.studies.card_changes import with_card_changes
from evenkeel.simcore.bsg.studies.card_sheets import read_card_sheet
from evenkeel.simcore.study.resolved import scenarios_of
from tests.simcore.bsg.decks.reading import workbook

NEW = '[cards.NEW-1]\ntitle = "Ambush"\ntype = "event"\nmystic = 3\ncylon_threat = 1\n'


def cost_under(tmp_path, scenario, key, cost):
    (tmp_path / "idea.toml").write_text(scenario)
    (found,) = scenarios_of(Study("bsg", scenarios=tmp_path / "idea.toml", set={f"cards.{key}.cost": cost}))
    return with_card_changes(BSG.baseline, found.changes)[0].cards[key].cost.model_dump(exclude_defaults=True)


@pytest.mark.parametrize(
    ("scenario", "key"),
    [
        (NEW + "cost.logistics = 2", "NEW-1"),
        (NEW + 'cost = "2L"', "NEW-1"),
        ('cards.Stims.cost = "2L"', "BSG1-046"),
    ],
    ids=range(3),
)
def test_a_bare_cost_is_in_the_resource_that_the_scenario_gave_the_card(tmp_path, scenario, key):
    assert cost_under(tmp_path, scenario, key, 5) == {"logistics": 5}


@pytest.mark.parametrize("cost", ['cost = "2L+1S"', ""])
def test_a_bare_cost_needs_a_card_of_one_resource(tmp_path, cost):
    with pytest.raises(InputError, match="does not say what Ambush costs in each resource"):
        cost_under(tmp_path, NEW + cost, "NEW-1", 5)


def test_a_table_that_starts_at_c3_has_its_faults_named_by_their_cells(tmp_path):
    rows = [[], [], [None, None, "id", "power"], [None, None, "BSG1-098", "four"]]
    (tmp_path / "cards.xlsx").write_bytes(workbook({"Cards": rows}))
    with pytest.raises(InputError, match=r"sheet Cards, row 4, column D \(power\)"):
        read_card_sheet(BSG.baseline, tmp_path / "cards.xlsx")
