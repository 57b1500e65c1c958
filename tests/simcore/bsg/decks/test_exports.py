"""Decks as deck builders export them: with spare cards, sets and collector numbers."""

import pytest

from .reading import APOLLO, COLONIAL_ONE, COMPONENTS, LAUNCH_PLATFORM, SHUTTLE, read, refusal, workbook

DECK = {"base": COLONIAL_ONE, APOLLO: 4, SHUTTLE: 2}
MAIN = "1 Colonial One\n4 Apollo, Ace Pilot\n2 Shuttle\n"
SPARES = "2 Angry\n3 Shuttle\n"
RUSH = COMPONENTS.decks["rush"]
RUSH_LINES = [f"1 {copies}" if key == "base" else f"{copies} {key}" for key, copies in RUSH.items()]
WHOLE = "\n".join(RUSH_LINES) + "\n"


def table(heading: str, main: str, spare: str) -> str:
    rows = [
        ("1,Colonial One", main),
        ("2,Angry", spare),
        ("4,BSG1-098", main),
        ("2,Shuttle", main),
        ("3,Shuttle", spare),
    ]
    return f"Count,Name,{heading}\n" + "".join(f"{row},{mark}\n" for row, mark in rows)


HEADINGS = [
    "Sideboard",
    "SIDEBOARD:",
    "Sideboard (swap in vs control):",
    "Sideboard vs control",
    "Sideboard: 5 cards",
    "Side deck (5)",
    "Sideboard - vs rush (5)",
    "Sideboard 5/15",
    "# My sideboard",
    "# Sideboard cards to try",
    "My sideboard:",
    "Cards I'm considering:",
    "Maybeboard",
    "Considering",
    "Spares:",
    "[Sideboard]",
    "//Sideboard",
    "## Maybeboard - for later",
    "=== Maybe ===",
    "Sideboard:\nEvents (2)",
    "サイドボード",
]
MARKS = [
    "SB: {}",
    "SB {}",
    "Sideboard: {}",
    "{} (sideboard)",
    "{} - maybe",
    "{} #!Maybeboard",
    "{} (bsg1) 7 [Maybeboard{{noDeck}}{{noPrice}},Events]",
]
FILES = [
    *(f"{MAIN}\n{heading}\n{SPARES}" for heading in HEADINGS),
    *(f"{mark.format('2 Angry')}\n{MAIN}{mark.format('3 Shuttle')}" for mark in MARKS),
    f"Sideboard\n{SPARES}\nDeck\n{MAIN}",
    f"{MAIN}Sideboard\n2 Angry\nvs control:\n3 A Card To Come",
    f"Sideboard\n{SPARES}Base: Colonial One\nMain deck:\n4 BSG1-098\n2 Shuttle",
    f"Commander\n1 Colonial One\n\nMaybeboard\n{SPARES}\nPersonnel\n4 BSG1-098\n\nShips\n2 Shuttle",
    f"About\nName Kara's pilots\n\nDeck\n{MAIN}\nSideboard\n{SPARES}",
    f"[metadata]\nName=A\nDeck Type=mine\n[Main]\n{MAIN}[Sideboard]\n2 Angry|BSG1|1\n3 Shuttle|BSG2\n[Avatar]",
    table("Maybeboard", "false", "true"),
    table("Sideboard", "", "x"),
    table("Is sideboard?", "0", "1"),
    table("Mainboard", "yes", "no"),
    table("Board", "main", "side"),
    table("Section", "Main", "Maybeboard"),
    table("Board,Category", "mainboard,Early", "maybe,Early"),
    table("Categories", "Early", '"Early,Maybeboard"'),
    table("Board", "Main", "Sideboard (vs rush)"),
    "Section,Qty,Name\nMain,1,Colonial One\n,4,BSG1-098\n,2,Shuttle\nSideboard,2,Angry\n,3,Shuttle",
    "Name,Qty,Sideboard Qty\nColonial One,1,\nBSG1-098,4,1\nShuttle,2,4",
    table("Where", "Deck", "Sideboard"),
    "Name,Main,Side\nColonial One,1,\nBSG1-098,4,0\nShuttle,2,3\nAngry,,2",
    "Name,Qty,Sideboard\nColonial One,1,\nBSG1-098,4,0\nShuttle,2,3\nAngry,0,2",
    "Qty,Name\n1,Colonial One\n4,BSG1-098\n2,Shuttle\nSideboard (vs control):,\n2,Angry\n3,Shuttle",
    "Qty,Name\n1,Colonial One\n4,BSG1-098\n2,Shuttle\n// Sideboard\n2,Angry\n3,Shuttle",
    '{"base": "BSG1-004", "cards": {"BSG1-098": 4, "Shuttle": 2}, "sideboard": {"Angry": 2, "Shuttle": 3}}',
    """[{"id": "BSG1-004", "copies": 1}, {"name": "Angry", "quantity": 2, "board": "maybe"},
    {"id": "BSG1-098", "copies": 4}, {"name": "Shuttle", "count": 2, "sideboard": false},
    {"name": "Shuttle", "count": 3, "sideboard": true}]""",
    """<?xml version="1.0" encoding="utf-8"?><Deck><NetDeckID>0</NetDeckID>
    <Cards Quantity="1" Sideboard="false" Name="Colonial One"/><Cards Quantity="5" Sideboard="true" Name="Angry"/>
    <Cards Quantity="4" Sideboard="false" Name="Apollo, Ace Pilot"/><Cards Quantity="2" Name="Shuttle"/></Deck>""",
    """<cockatrice_deck version="1"><deckname>Pilots</deckname><zone name="main"><card number="1" name="Colonial One"/>
    <card number="4" name="Apollo, Ace Pilot"/><card number="2" name="Shuttle"/></zone>
    <zone name="side"><card number="5" name="Angry"/></zone></cockatrice_deck>""",
    """<deck game="1"><section name="Base"><card qty="1" id="a">Colonial One</card></section>
    <section name="Sideboard"><card qty="5" id="b">Angry</card></section><section name="Main">
    <card qty="4" id="c">Apollo - Ace Pilot</card><card qty="2" id="d">Shuttle</card></section></deck>""",
    '<deck version="0.8"><meta><game>bsg</game></meta>'
    + "".join(
        f'<superzone name="{zone}">'
        + f'<card><name id="x">{name}</name><set>BSG</set></card>' * copies
        + "</superzone>"
        for zone, name, copies in [
            ("Deck", "Apollo, Ace Pilot", 4),
            ("Deck", "Shuttle", 2),
            ("Sideboard", "Angry", 5),
            ("Starting", "Colonial One", 1),
        ]
    )
    + "</deck>",
    "Qty,Name,Deck\n1,Colonial One,Main\n4,BSG1-098,Main\n2,Shuttle,Main\n5,Angry,Side",
    "Qty,Name,is_sideboard\n1,Colonial One,0\n4,BSG1-098,0\n2,Shuttle,0\n5,Angry,1",
    "MB: 1 Colonial One\nMB: 4 BSG1-098\nMB: 2 Shuttle\nSB: 5 Angry",
    workbook({"Sideboard": [[5, "Angry"]], "Pilots": [[1, "Colonial One"], [4, "BSG1-098"], [2, "Shuttle"]]}),
]


@pytest.mark.parametrize("content", FILES, ids=range(len(FILES)))
def test_spare_cards_are_left_out_and_counted(content: str | bytes, capsys: pytest.CaptureFixture[str]) -> None:
    assert read(content) == DECK
    assert "left out 5 spare cards" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line", ["# maybe add more ships", "# Ideas: more ships", "Main deck (no sideboard):", "Side effects:"]
)
def test_a_remark_does_not_start_the_spares(line: str) -> None:
    assert read(f"Sideboard: none\n1 Colonial One\n4 BSG1-098 # maybe\n{line}\n2 Shuttle") == DECK


def test_a_misspelt_spare_does_not_take_the_cards_below_it_along() -> None:
    assert "line 2" in refusal("1 Colonial One\nSB: 2 Shutle\n4 BSG1-098")


@pytest.mark.parametrize("gap", ["\n", "\nTo try:\n", "Total: 60\n\n"])
def test_a_last_block_that_the_deck_does_not_need_is_ambiguous(gap: str) -> None:
    message = refusal(WHOLE + gap + SPARES)
    line = len(RUSH_LINES) + gap.count("\n") + 1
    assert all(part in message for part in (f"line {line}:", "block of 5", '"Sideboard:"', '"Deck:"'))


def test_an_empty_row_in_a_sheet_sets_a_block_apart_too() -> None:
    assert "block of 5" in refusal("Count,Name\n" + (WHOLE + "\n" + SPARES).replace(" ", ","))
    assert "block of 5" in refusal(workbook({"Deck": [line.split() for line in (WHOLE + "\n" + SPARES).split("\n")]}))


def test_a_last_block_is_marked_either_way() -> None:
    assert read(f"{WHOLE}\nSideboard:\n2 Shuttle\nEarly plays:\n1 Angry") == RUSH
    for heading in ("Deck:", "Ships (2)"):
        assert read(f"{WHOLE}\n{heading}\n2 Shuttle") == RUSH | {SHUTTLE: 2}


def test_blank_lines_within_a_deck_change_nothing() -> None:
    assert read("\n".join([*RUSH_LINES[1:-2], "", *RUSH_LINES[-2:], "", RUSH_LINES[0]])) == RUSH
    assert read("\n\n".join([*RUSH_LINES, "2 Shuttle"])) == RUSH | {SHUTTLE: 2}


@pytest.mark.parametrize(
    "line",
    [
        "4 Apollo, Ace Pilot (BSG1) 98",
        "4 Apollo, Ace Pilot (BSG1) 98 *F*",
        "4 Apollo, Ace Pilot (PRM) 3",
        "4x Apollo, Ace Pilot (bsg1) 98 *F* [Pilots{top}] ^Have,#37d67a^",
        "4 Apollo, Ace Pilot (BSG1)",
        "4 Apollo, Ace Pilot (Base Set)",
        "4 Apollo, Ace Pilot [BSG]",
        "4 Apollo, Ace Pilot BSG 98",
        "4 Apollo, Ace Pilot #98",
        "4 Apollo, Ace Pilot 98/175",
        "4 [BSG1] Apollo, Ace Pilot",
        "4 [BSG1:98] Apollo, Ace Pilot",
        "4 [BSG1#98] Apollo, Ace Pilot",
        "4 Apollo, Ace Pilot|BSG1|1",
        "4 Apollo, Ace Pilot+|BSG1",
        "4 Apollo (BSG) 98",
        "4,Apollo, Ace Pilot,BSG1,98",
        "Apollo, Ace Pilot (BSG1) x4",
        "Apollo, Ace Pilot (BSG1) 4",
        "Apollo, Ace Pilot (BSG1) 98\n" * 4,
    ],
)
def test_a_set_or_collector_number_may_stand_beside_a_name(line: str) -> None:
    assert read(f"Colonial One (BSG1) 4\n2 Shuttle (BTR) 165\n{line}") == DECK


def test_every_card_reads_with_its_set_and_number() -> None:
    for key, card in COMPONENTS.cards.items():
        code, number = key.split("-")
        lines = f"Colonial One\n2 {card.name} ({code}) {int(number)}\n1 {card.name}|{code}|1"
        assert read(lines) == {"base": COLONIAL_ONE, key: 3}


def test_a_collector_number_tells_a_ship_from_the_base_of_its_title() -> None:
    assert read("1 Colonial One\n1 Galactica (BSG2) 149") == {"base": COLONIAL_ONE, LAUNCH_PLATFORM: 1}


def test_collector_numbers_are_not_copies() -> None:
    assert read("Name,Set,Collector number\nColonial One,BSG1,4\nShuttle,BSG2,165") == {
        "base": COLONIAL_ONE,
        SHUTTLE: 1,
    }


@pytest.mark.parametrize(
    "line", ["2 Shuttle (x3)", "2 Shuttle (3)", "Shuttle (BSG2) 12", "1 Galactica [Lanch Platform]"]
)
def test_what_may_be_a_count_or_a_subtitle_is_not_passed_over(line: str) -> None:
    assert "line 2" in refusal(f"4 Raptor 101\n{line}")
