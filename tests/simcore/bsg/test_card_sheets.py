"""Cards changed and added from a designer's CSV or xlsx sheet."""

import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from evenkeel.cli import main
from evenkeel.simcore import InputError, Study
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.studies.card_changes import with_card_changes
from evenkeel.simcore.study.resolved import resolve, scenarios_of

from .decks.reading import workbook

BASELINE = BSG.baseline
APOLLO, STIMS, COLONIAL_ONE = "BSG1-098", "BSG1-046", "BSG1-004"
CLEAN = 'id,power,traits\nBSG1-098,4,"Pilot, Ace"\nBSG1-004,6,\n'
FOUND = {APOLLO: {"power": 4, "traits": ["Pilot", "Ace"]}, COLONIAL_ONE: {"power": 6}}
WHOLE = "name,type,cost,mystic,threat,effect\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(content, name="cards.csv"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def under(source):
    """The components under a scenario, without compiling the effects, which is slow."""
    return with_card_changes(BASELINE, scenarios_of(Study("bsg", scenarios=source))[0].changes)[0]


def found(source):
    after, before = under(source), BASELINE.bases | BASELINE.cards
    faces = {key: face for key, face in (after.bases | after.cards).items() if face != before.get(key)}
    return {
        key: {field: value for field, value in face if value != getattr(before[key], field)}
        if key in before
        else face.model_dump(exclude_defaults=True)
        for key, face in faces.items()
    }


def exported(*arguments):
    return CliRunner().invoke(main, ["cards", "--format", "csv", *arguments], catch_exceptions=False).stdout


def test_the_exported_sheet_changes_nothing():
    text = exported()
    rows = [[int(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(io.StringIO(text))]
    assert len(rows) == 1 + len(BASELINE.bases) + len(BASELINE.cards)
    study = resolve(Study("bsg", scenarios=[save(text), save(workbook({"Cards": rows}), "book.xlsx")]))
    assert [(one.name, one.changes, one.cautions) for one in study.scenarios] == [("cards", {}, []), ("book", {}, [])]
    assert study.components(0) == study.components(1) == BASELINE


def test_a_scenario_reads_back_from_its_sheet_and_formulas_stay_text():
    titles = {APOLLO: "=1+1", "BSG1-011": "'=1+1", "BSG1-012": "-", "BSG1-013": "@A1", "BSG1-014": '#1 "a", b;'}
    lines = [f"cards.{key}.title = '''{title}'''" for key, title in titles.items()]
    lines += ['cards.Stims.replaced_by = "blank"', 'bases.Galactica.effect = "off"', "bases.Celestra.banned = true"]
    text = exported("--scenario", save("\n".join(lines), "idea.toml"))
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@"))]
    assert under(save(text)) == under("idea.toml")
    assert {key: under("cards.csv").cards[key].title for key in titles} == titles


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-16"),
        "Card ID;Power;Traits\r\nbsg1-098;4,0;Pilot / Ace\r\nBSG1-004;6;-\r\n",
        'Spring changes,,\n\nName,Power,Trait,Designer notes,#Text\nPILOTS\n"apollo, ace pilot",4,Pilot Ace,weak,x\n'
        "# later,1\nName,Power,Trait,Designer notes,#Text\nColonial One,6\nTotal,10\n",
        ",title,subtitle,power,traits\n0,Apollo,Ace Pilot,4,Pilot;Ace\n1,Colonial One,,6,\n",
        "| id | name | power | traits |\n|--|--|--|--|\n| BSG1-098 | Apollo | 4 | Pilot, Ace |\n| BSG1-004 | | 6 | |\n",
        CLEAN + "BSG1-004,6,\n",
        workbook(
            {
                "Read me": [["Ideas for the spring"]],
                "Cards": [["id", "power", "traits"], [APOLLO, 4, "Pilot, Ace"]],
                "Bases": [[], [None, "name", "power"], [None, "Colonial One", 6]],
            }
        ),
    ],
    ids=range(7),
)
def test_a_sheet_reads_the_same_however_it_is_kept(content):
    assert found(save(content)) == found(save(CLEAN, "clean.csv")) == FOUND


def test_text_with_tabs_is_a_sheet_whatever_its_name():
    assert found(save("id\tpower\nBSG1-004\t6".encode("utf-16"), "cards.txt")) == {COLONIAL_ONE: {"power": 6}}


def test_an_empty_cell_means_none_only_in_a_row_that_gives_the_whole_card():
    assert found(save(WHOLE + "Stims,event,,4,1,")) == {
        STIMS: {"cost": type(BASELINE.cards[STIMS].cost)(), "effect": ""}
    }
    assert found(save(WHOLE + "Stims,,,5,,")) == {STIMS: {"mystic": 5}}
    assert found(save(WHOLE + "Stims,,,,,off")) == {STIMS: {"effect": ""}}


def test_a_new_card_or_base_needs_no_id():
    book = {
        "Cards": [
            ["Name", "Type", "Cost", "Mystic", "Threat", "Replaces"],
            ["Dr. Zee, Child", "Personnel", "2L", 3, 1, "Stims"],
        ],
        "Bases": [["Name", "Icon", "Power", "Influence", "Hand"], ["Pegasus", "S", 8, 9, 3]],
    }
    assert found(save(workbook(book), "cards.xlsx")) == {
        "Pegasus": {"title": "Pegasus", "resource": "security", "power": 8, "starting_influence": 9, "hand_size": 3},
        STIMS: {"replaced_by": "Dr Zee, Child"},
        "Dr Zee, Child": {"title": "Dr. Zee", "subtitle": "Child", "type": "personnel"}
        | {"cost": {"logistics": 2}, "mystic": 3, "cylon_threat": 1},
    }


def test_a_row_can_start_from_a_copy():
    after = under(save("name,like,power\nMk. II,Colonial Viper 113,3\nPegasus,Galactica,"))
    assert after.cards["Mk II"] == BASELINE.cards["BSG1-147"].model_copy(update={"title": "Mk. II", "power": 3})
    assert after.bases["Pegasus"] == BASELINE.bases["BSG1-007"].model_copy(update={"title": "Pegasus"})


def test_a_scenario_names_sheets_which_come_after_its_parent_and_before_its_own_settings():
    save(WHOLE + "Ambush,event,1S,3,1,", "sub/new.csv")
    save("name,mystic,threat\nAmbush,5,5\nStims,4,", "sub/tweaks.csv")
    save('Sheet = "new.csv"\ncards.Stims.mystic = 9', "sub/parent.toml")
    save('extends = "parent.toml"\nsheets = ["tweaks.csv"]\ncards.Ambush.cylon_threat = 2', "sub/idea.toml")
    assert found("sub/idea.toml") == {
        "Ambush": {"title": "Ambush", "type": "event", "cost": {"security": 1}, "mystic": 5, "cylon_threat": 2}
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,powr\nBSG1-098,4", "row 1, column B (powr): cards have no such value. Did you mean power"),
        ("id,threat,cylon_threat\n", "row 1, column C (cylon_threat): an earlier column holds"),
        ("id,cost,security\n", "row 1, column B (cost): other columns hold the cost too"),
        ('id,notes,power\nBSG1-004,"a\nb",1\n\nBSG1-098,,four', "row 4, column C (power): 'four' is not a whole"),
        ("id,power\nBSG1-098,99", "row 2, column B (power): cards.BSG1-098.power cannot be 99"),
        ("id,power\nBSG1-098,#REF!", "row 2, column B (power): the cell holds #REF!"),
        ("id,power\nBSG1-046,3", "row 2, column B (power): cards.BSG1-046.power: only a personnel or a ship"),
        ("id,mystic\nBSG1-004,3", "row 2, column B (mystic): a base has no mystic"),
        ("name,mystic\nStms,3", "row 2, column B (mystic) and A (name): there is no card 'Stms'. Did you mean"),
        ("id,power\n,3", "row 2, column A (id): the row has no id or name"),
        ("id,power\nBSG1-098;3\nBSG1-004,3", "row 2, column A (id): the whole row is in one cell"),
        ("id,traits\nBSG1-098,Pilot,Ace", "row 2, column C: 'Ace' is in a column with no name"),
        ("id,power\nBSG1-098,3\nbsg1-098,4", "row 3, column A (id): 'BSG1-098' is also in row 2"),
        ("BSG1-098,3\nid,power\n", "row 1, column A (id): this card is above the names of the columns"),
        ("id,name,title\nBSG1-046,Stims,Pills", "row 2, column B (name): by its title it is 'Pills'"),
        ("id,title,type\nNEW-1,Ambush,event", "is new, so it also needs: mystic, cylon_threat"),
        (WHOLE + 'A,event,,1,1,"play: drow(you,1)"', "row 2, column F (effect): cards.A.effect, column 7: `drow`"),
        ("BSG1-098,3", "no row names the columns"),
        ("id,traits\nBSG1-098," + "a " * 600, "row 2, column B (traits): the limit is 1,000 characters"),
        ("", "no row names the columns"),
        (workbook({"A": [["id", "power"], [APOLLO, 4.5]]}), "sheet A, row 2, column B (power): '4.5' is not"),
        (workbook({"A": [["id", "power"]], "B": [[APOLLO, 4]]}), "sheet B: no row names the columns"),
    ],
    ids=range(22),
)
def test_a_fault_is_named_by_its_file_row_and_column(content, message):
    with pytest.raises(InputError, match=rf"^cards\.csv.*{re.escape(message)}"):
        resolve(Study("bsg", scenarios=save(content)))


@pytest.mark.parametrize(
    ("cell", "shown"),
    [(' t="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!"), ("><f>1+1</f><v></v>", "#UNCALCULATED!")],
)
def test_a_formula_without_a_value_is_not_taken_for_an_empty_cell(cell, shown):
    book = zipfile.ZipFile(io.BytesIO(workbook({"A": [["id", "power"], [APOLLO, 77]]})))
    with zipfile.ZipFile("cards.xlsx", "w") as broken:
        for name in book.namelist():
            broken.writestr(name, book.read(name).replace(b"><v>77</v>", cell.encode()))
    with pytest.raises(InputError, match=f"row 2, column B .*holds {shown}"):
        under("cards.xlsx")


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("bsg", 'sheets = "card.csv"', "idea.toml: sheets: there is no file 'card.csv'. Did you mean cards.csv"),
        ("bsg", "sheets = 3", "idea.toml: `sheets` must name files"),
        ("bsg", 'sheet = "cards.csv"\nsheets = []', "`sheets` is given twice"),
        ("barrage", 'sheets = "cards.csv"', "cards.csv: Barrage has no cards to read from a sheet"),
    ],
)
def test_a_scenario_that_names_a_sheet_wrongly(game, text, message):
    save(CLEAN)
    with pytest.raises(InputError, match=message):
        resolve(Study(game, scenarios=save(text, "idea.toml")))
