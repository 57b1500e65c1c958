"""The reader never misreads, and never ends in a traceback."""

import csv
import io
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from evenkeel.simcore.bsg.decks import base_of, cards_of, make_deck
from evenkeel.simcore.errors import InputError

from .reading import COMPONENTS, GALACTICA, SHUTTLE, read, workbook

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)
BASES, CARDS = st.sampled_from(sorted(COMPONENTS.bases)), st.sampled_from(sorted(COMPONENTS.cards))
ENTRIES = st.lists(st.tuples(CARDS, st.integers(1, 9)), min_size=1, max_size=8)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932"])
FORMS = st.sampled_from(["{0} {1}", "{0}x {1}", "{1} x{0}", "{0}\t{1}", "{1} ({0})", "- {0} {1} # why", "{1};{0}"])
SPELLINGS = st.sampled_from(
    [str, str.upper, str.lower, lambda name: name.replace(",", " -"), lambda name: name.replace("'", "’")]
)
PIECES = st.sampled_from(
    [
        *("count", "name", "id", "base", "type", "subtitle", "Ships", "Galactica", "Shuttle", "Apollo", "BSG1-098"),
        *('"baseId"', '"deckCardIds"', '"cards"', "sep=", "4", "0", "1e9", "²", "\n", "\n", *' ,;:\t|"#x{}[]()\0'),
    ]
)
WORKBOOK = workbook({"Deck": [["Qty", "Card"], [1, "Galactica"], [4, "Shuttle"]]})


def _total(entries: list[tuple[str, int]]) -> Counter[str]:
    return Counter(key for key, copies in entries for _ in range(copies))


@quick
@given(BASES, ENTRIES, ENCODINGS, st.data())
def test_typed_lists_read_as_written(base, entries, encoding, data) -> None:
    lines = [data.draw(FORMS).format(n, data.draw(SPELLINGS)(COMPONENTS.cards[key].name)) for key, n in entries]
    label = data.draw(st.sampled_from(["", "Base: ", "1 "]))
    lines.insert(data.draw(st.integers(0, len(lines))), label + COMPONENTS.bases[base].name)
    assert read("\r\n".join(lines).encode(encoding)) == make_deck(base, _total(entries))


@quick
@given(BASES, ENTRIES, st.sampled_from(",;\t"), st.permutations(["Qty", "Name", "Notes"]), ENCODINGS)
def test_sheets_read_as_written(base, entries, separator, columns, encoding) -> None:
    file = io.StringIO()
    writer = csv.DictWriter(file, columns, delimiter=separator)
    writer.writeheader()
    writer.writerow({"Qty": 1, "Name": COMPONENTS.bases[base].name})
    writer.writerows({"Qty": n, "Name": COMPONENTS.cards[key].name, "Notes": "3, or 4;\nsee"} for key, n in entries)
    assert read(file.getvalue().encode(encoding)) == make_deck(base, _total(entries))


@quick
@given(CARDS, st.data())
def test_a_name_with_a_letter_missing_is_refused_and_never_dropped(key, data) -> None:
    name = COMPONENTS.cards[key].name
    place = data.draw(st.sampled_from([place for place, letter in enumerate(name) if letter.isalnum()]))
    typo = data.draw(st.sampled_from(["", "2 "])) + name[:place] + name[place + 1 :]
    try:
        outcome = str(read(f"{typo}\nGalactica\n4 Shuttle"))
    except InputError as error:
        outcome = str(error)
    assert "line 1" in outcome


@settings(quick, max_examples=400)
@given(st.one_of(st.binary(), st.text(), st.lists(PIECES, max_size=40).map("".join)), st.sampled_from([0, 1, 2]))
def test_anything_gives_a_deck_or_a_message(content, start) -> None:
    before = [b"", b"Galactica\nShuttle\n", b"count,name,subtitle\n1,Galactica\n1,Shuttle\n"][start]
    try:
        deck = read(before + (content if isinstance(content, bytes) else content.encode()))
    except InputError as error:
        outcome = "mine.txt" in str(error)
    else:
        outcome = base_of(deck) in COMPONENTS.bases and cards_of(deck).keys() <= COMPONENTS.cards.keys()
    assert outcome


@quick
@given(st.integers(4, len(WORKBOOK) - 1), st.integers(0, 255))
def test_a_damaged_workbook_is_read_rightly_or_refused(place, byte) -> None:
    try:
        outcome = read(WORKBOOK[:place] + bytes([byte]) + WORKBOOK[place + 1 :]) == {"base": GALACTICA, SHUTTLE: 4}
    except InputError as error:
        outcome = "mine.txt" in str(error)
    assert outcome
