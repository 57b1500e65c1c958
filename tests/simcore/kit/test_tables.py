"""Components in sheets, the rules record that follows from them, and named things."""

import csv

import openpyxl
import pytest

from evenkeel.simcore import EvenkeelError, InputError, Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.jit.records import values_of
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.kit.conftest import EXAMPLES, edited, evenkeel

CARDS = (EXAMPLES / "bazaar/evenkeel_bazaar/data/cards.csv").read_text("utf-8")


def with_cards(site, content, name="cards.csv"):
    data = site.example("bazaar")
    (data / "cards.csv").unlink()
    (data / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return find_game("bazaar")


def packed(game):
    return values_of(game.pack_rules(game.baseline))


@pytest.mark.parametrize(
    "content",
    [
        CARDS.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CARDS.replace(",", "\t").encode("utf-16"),
        "My cards\n\n"
        + CARDS.replace("name,cost", "Name, COST ").replace("Crown,5", "# Money\nCrown,5.0")
        + "Total,99\n",
        CARDS.replace("points\n", "points,Notes\n").replace("Penny,0,,7,1,,,,", "Penny,0,-,7,1,,,,,too weak?"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_game(site, content):
    assert packed(with_cards(site, content)) == packed(with_cards(site, CARDS))


def test_a_workbook_holds_the_components_or_a_scenario(site, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Only some notes"])
    sheet = book.create_sheet("cards")
    for row in csv.reader(edited(CARDS, "Caravan,3", "Caravan,7").splitlines()):
        sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(tmp_path / "dearer.xlsx")
    site.example("bazaar")
    [scenario] = resolve(Study("bazaar", scenarios="dearer.xlsx")).scenarios
    assert scenario.changes == {"cards.caravan.cost": (3, 7)}
    game = with_cards(site, (tmp_path / "dearer.xlsx").read_bytes(), "Cards.xlsx")
    assert game.baseline.model_dump() == scenario.components


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Crown,5", "Crown,six", r"row 5, column B \(cost\): 'six' is not a whole number"),
        ("Crown,5", "Crown,n/a", r"row 5, column B \(cost\): 'n/a' is not a whole number"),
        ("Crown,5", "Crown,60", r"row 5, column B \(cost\): cards.crown.cost cannot be 60: it must be less"),
        ("Crown,5", "Crown,#REF!", r"row 5, column B \(cost\): the cell holds #REF!"),
        ("Crown,5", "penny,6", r"row 5, column A \(name\): 'penny' is also in row 2"),
        ("Crown,5", ",6", r"row 5, column A \(name\): the row has no id or name"),
        ("Crown,5,16,,3,,,,", "Crown;6;16", r"row 5, column A \(name\): the row has only 'Crown;6;16'"),
        ("Crown,5,16,,3,,,,", "Crown,5,16,,3,,,,,2", "row 5, column J: '2' is in a column with no name"),
        ("name,cost", "name,cots", r"row 1, column B \(cots\): Card has no such field. Did you mean cost"),
        ("name,cost", "name,#cost", ": cards.penny.cost is missing"),
        ("name,cost", "card,cost", ": no row names the columns"),
    ],
)
def test_a_mistake_in_a_sheet_is_named_at_its_cell(site, old, new, message):
    with pytest.raises(EvenkeelError, match=rf"cards\.csv(, )?{message}"):
        with_cards(site, edited(CARDS, old, new))


def test_a_scenarios_sheet_changes_only_what_it_has_and_adds_nothing(site, tmp_path):
    site.example("levee")
    (tmp_path / "storms.csv").write_text("name,district\nSurge,Mill\n")
    [scenario] = resolve(Study("levee", scenarios="storms.csv")).scenarios
    assert scenario.changes == {"storms.surge.district": ("ferry", "mill")}
    for content, message in (("Surg,mill", "Did you mean surge.* own data folder"), ("Surge,mil", "Did you mean mill")):
        (tmp_path / "storms.csv").write_text(f"name,district\n{content}\n")
        with pytest.raises(InputError, match=f"storms.csv, row 2, .*{message}"):
            resolve(Study("levee", scenarios="storms.csv"))
    assert "storms.surge.district: 'moon' is not one of the" in evenkeel(
        "run levee --set storms.surge.district=moon", 2
    )


def test_a_new_card_is_a_new_draft_whose_old_network_is_refused(site):
    version = with_cards(site, CARDS).version
    assert with_cards(site, CARDS.replace("Crown,5", "Crown,7")).version == version
    assert with_cards(site, CARDS + "Camel,5,4,,2,,,,\n").version != version
    assert "expert.npz: it was trained for another draft of Bazaar" in evenkeel("run bazaar", 2)


def test_a_weight_for_each_component_goes_by_its_id(site, tmp_path):
    heuristic = """class Weights(Record):
    likes: Annotated[list[F64], CARDS]


@jit
def heuristic(state: State, rules: Rules, weights: Weights, move: int) -> float:
    return weights.likes[target_of(move)]


BAZAAR = define_game(
    heuristic=heuristic,"""
    site.example("bazaar", "    I32,\n", "    F64,\n    I32,\n", "BAZAAR = define_game(", heuristic)
    (tmp_path / "mine.toml").write_text("likes.Caravan = 2\n")
    assert resolve(Study("bazaar", bots="mine.toml")).bot_weights == {"mine.toml": {"likes": {"caravan": 2}}}
