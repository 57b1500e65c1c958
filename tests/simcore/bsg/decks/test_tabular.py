"""Decks from spreadsheets."""

import pytest

from .reading import APOLLO, COLONIAL_ONE, LAUNCH_PLATFORM, RAPTOR, read, refusal, workbook

DECK = {"base": COLONIAL_ONE, APOLLO: 2, RAPTOR: 1}
ROWS = [["Qty", "Card"], [1, "Colonial One"], [2, "Apollo, Ace Pilot"], [1, "Raptor 101"]]


@pytest.mark.parametrize(
    "text",
    [
        'count,name\n1,Colonial One\n2,"Apollo, Ace Pilot"\n1,Raptor 101',
        "count,name,type\n1,Colonial One,base\n2,Apollo, Ace Pilot,personnel\n1,Raptor 101,ship",
        "name,count,notes\nColonial One,,\nApollo, Ace Pilot,2\nRaptor 101,1,cheap",
        "sep=;\nMy pilots;\n;\nCard Name;Copies\nColonial One;1\nApollo, Ace Pilot;2,0\nRaptor 101;1E+00\nTotal;4",
        "Base:\tColonial One\n\nQTY\tTitle\tSubtitle\n2\tApollo\tAce Pilot\nShips\n1\tRaptor 101\n0\tShuttle\n3",
        "id,name,copies\nBSG1-004,,1\nBSG1-098,Apollo,2x\n,Raptor 101,1\n# 4,Shuttle",
        "#,Name\n1,Colonial One\n2,Apollo - Ace Pilot\n1,Raptor 101",
        "No,Name,Cost\n5,Colonial One,\n6,Apollo: Ace Pilot,3\n7,Apollo: Ace Pilot,3\n8,Raptor 101,2",
        "base,card,count\nColonial One,BSG1-098,2\nColonial One,Raptor 101,1",
        "count,name\nBase,Colonial One\n2,BSG1-098\n1,Raptor 101",
        "枚数,カード名\n1,Colonial One\n2,BSG1-098\n1,Raptor 101",
        'Colonial One,1\n"Apollo, Ace Pilot",2\nRaptor 101,1',
        "| Count | Name |\n|--:|---|\n| 1 | Colonial One |\n| 2 | Apollo, Ace Pilot |\n| 1 | Raptor 101 |",
    ],
)
def test_layouts(text: str) -> None:
    assert read(text) == DECK


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",Shuttle,ship", "no number of copies"),
        ("n/a,Shuttle,ship", "not a number of copies"),
        ("#N/A,Shuttle,ship", "not a number of copies"),
        ("#REF!,Shutle,ship", "Did you mean"),
        ("-1,Shuttle,ship", "not a number of copies"),
        ("1.5,Shuttle,ship", "not a number of copies"),
        ("3,,ship", "names no card"),
        ("3,,", "names no card"),
        ("1,Galactica,ship", LAUNCH_PLATFORM),
        (f"1,{'x' * 301},ship", "The limit is 300 characters"),
        ("1,Shuttle,ship,2,Raptor 227", "in no column"),
        ('1,Shuttle,"open\n1,Raptor 227,ship', "quotation marks"),
    ],
)
def test_a_doubtful_row_is_named(row: str, reason: str) -> None:
    message = refusal(f"count,name,type\n1,Hangar Bay,base\n4,Raptor 101,ship\n{row}")
    assert "line 4" in message
    assert reason in message


def test_an_unquoted_subtitle_does_not_make_a_ship_the_base() -> None:
    assert read("count,name\n1,Colonial One\n1,Galactica, Launch Platform")[LAUNCH_PLATFORM] == 1


def test_a_column_that_may_hold_the_copies_is_not_ignored() -> None:
    assert "'Anzahl'" in refusal("Name,Anzahl\nGalactica,1\nShuttle,4")


def test_lists_side_by_side_are_refused() -> None:
    assert "single list" in refusal("Qty,Card,Qty,Card\n1,Galactica,4,Shuttle")


@pytest.mark.parametrize("rows", [ROWS, ROWS[1:], [["My pilots"], [], *([None, *row] for row in ROWS)]])
def test_workbooks(rows: list[list[object]]) -> None:
    assert read(workbook({"Notes": [["Try it on Friday"]], "Deck": rows, "Empty": []})) == DECK


def test_a_workbook_names_the_sheet_and_row() -> None:
    assert "sheet Deck, row 6" in refusal(workbook({"Deck": [[], *ROWS, [4, "Shutle"]]}))


def test_a_workbook_of_two_decks_is_refused() -> None:
    assert "Old, New" in refusal(workbook({"Old": ROWS, "New": ROWS}))
