"""Lists of the cards that somebody owns."""

import pytest

from evenkeel.simcore.bsg.decks import read_collection
from evenkeel.simcore.errors import InputError

from .reading import APOLLO, COMPONENTS, RAPTOR, SHUTTLE, workbook

OWNED = {APOLLO: 7, SHUTTLE: 130}


def read(tmp_path, content):
    (tmp_path / "binder").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_collection(COMPONENTS, tmp_path / "binder").cards


@pytest.mark.parametrize(
    "content",
    [
        "7 Apollo, Ace Pilot\n130 Shuttle\nTotal: 1,304 cards\n",
        "Bases:\n3 Galactica\nColonial One\n\nBinder:\n4 Apollo, Ace Pilot\nShuttle x130\nSideboard\n3x BSG1-098\n",
        f'Name,Count\n"Apollo, Ace Pilot",7\n{RAPTOR},\nShuttle,130\nGalactica,2\nTotal,139\n',
        f"Name;In deck;Owned\nApollo, Ace Pilot;4;7\n{RAPTOR};1;-\nShuttle;;130\n",
        f'{{"cards": {{"{APOLLO}": 7, "{SHUTTLE}": 130}}}}',
        workbook(
            {"One": [["Id", "Have"], [APOLLO, 7]], "Notes": [["to sort"]], "Two": [["Id", "Qty"], [SHUTTLE, 130]]}
        ),
    ],
    ids=["typed", "headings", "checklist", "two counts", "json", "a sheet a set"],
)
def test_a_collection_has_any_size_and_needs_no_base(tmp_path, content):
    assert read(tmp_path, content) == OWNED


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("4 Shuttle\n2 Stimms\n", r"(?s)as a collection.*line 2.*Stims"),
        ("Name,Owned\nShuttle,lots\n", "not a number of copies"),
        ("", "lists no cards"),
    ],
)
def test_a_mistake_is_refused_with_its_place(tmp_path, content, reason):
    with pytest.raises(InputError, match=reason):
        read(tmp_path, content)
