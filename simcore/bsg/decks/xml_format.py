"""Reads a deck in XML, as LackeyCCG, OCTGN, Cockatrice and MTGO save it."""

from xml.etree import ElementTree

from ...errors import InputError, quoted
from ...files.sheets import whole_number_in
from .draft import MAX_ENTRY_LENGTH, Draft
from .sideboard import SPARE, heads_spares

_COUNTS = ("qty", "quantity", "number", "count")


def is_xml(text: str) -> bool:
    return text.lstrip().casefold().startswith(("<?xml", "<deck", "<cockatrice"))


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2].casefold()


def _values(element: ElementTree.Element) -> dict[str, str]:
    """An element's attributes, and the text of its children."""
    pairs = (*element.items(), *((_tag(child), child.text or "") for child in element))
    return {key.casefold(): value.strip() for key, value in pairs}


def read_xml(draft: Draft, text: str) -> None:
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        line = error.position[0]
        raise InputError(f"{draft.path}, line {line}: this is not valid XML. Export the deck again.") from None
    cards = [
        (zone, card)
        for zone in root.iter()
        for card in zone
        if _tag(card) == "card" or (_tag(card) == "cards" and not len(card) and card.attrib)
    ]
    draft.check_length(len(cards))
    for number, (zone, card) in enumerate(cards, 1):
        place, values = f"card {number}", _values(card)
        name = values.get("name") or (card.text or "").strip()
        count = next((values[key] for key in _COUNTS if key in values), "1")
        is_spare = heads_spares(zone.get("name", _tag(zone))[:MAX_ENTRY_LENGTH], is_heading=True)
        is_spare |= values.get("sideboard", "").casefold() in ("true", "1")
        if (copies := whole_number_in(count)) is None or copies < 0:
            draft.fault(place, f"the copies of {quoted(name)} must be a whole number, 0 or more.")
        else:
            draft.add_named(place, name, copies, SPARE if is_spare else "")
