"""Power from a challenge outlasts it, and ends with the phase (G14.4)."""

from ..positions import Seat
from .tables import Table, effect

OUTSIDE = ("B: pass", "challenge B with Agathon")
DEFENCE = ("pass", "B: challenge A with Society", "defend with Council")


@effect(
    ("BSG1-039 Candidate", (*DEFENCE, "A: play self"), "Council: +2"),
    ("BSG1-046 Stims", ("challenge B with Ace", "play self"), "Ace Pilot: +4"),
    ("BSG1-053 Winning Hand", ("challenge B with Agathon", "play self"), "Agathon: +2"),
    ("BSG1-054 Wounded", ("pass", "B: challenge A with Colonel", "A: play self"), "Colonel: -2"),
    ("BSG1-076 Quorum", ("use self", "choose Council", "choose Agathon"), "Agathon: +3"),
    ("BSG1-110 Expert ECO", ("challenge B with Agathon", "use self", "choose Agathon"), "Agathon: +2"),
    ("BSG1-113 Fleet News", ("challenge B with Agathon", "use self", "choose Agathon"), "Agathon: +2"),
    ("BSG1-142 Patriotic", ("challenge B with Agathon", "use self", "choose Agathon"), "Agathon: +2"),
    ("BSG1-153 Viper 762", ("challenge B with self", "accept"), "self: +3"),
    ("BSG2-010 Covering Fire", ("play self", "choose Council", "choose Agathon"), "Agathon: +2"),
    ("BSG2-044 Supplies", ("play self", "choose Husker"), "Husker: -1"),
    ("BSG2-081 Trust", ("use self", "choose Agathon", *OUTSIDE, "defend with Society"), "Agathon: +2"),
    ("BSG2-114 Protector", (*DEFENCE, "A: use self"), "Council: +2"),
    ("BSG2-121 Seductress", ("challenge B with Agathon", "accept"), "Agathon: +2"),
)
def test_power_ends_with_the_phase(card: str, moves: tuple[str, ...], effects: str) -> None:
    game = Table(card, host="Buccaneer" if card == "BSG2-081" else "", b=Seat(stacks="L1")).play(*moves)
    assert game.effects == effects
    assert (game.end_phase().phase, game.effects) == ("cylon", "")


@effect(
    ("BSG2-023 Lest We Forget", ("play self", "choose Agathon"), 1),
    ("BSG2-032 Spot Judgment", ("play self",), 2),
    ("BSG2-081 Trust", ("use self", "choose Agathon"), 0),
)
def test_what_waits_for_the_cylon_phase(card: str, moves: tuple[str, ...], turned_up: int) -> None:
    game = Table(card, host="Buccaneer" if card == "BSG2-081" else "").play(*moves).end_phase()
    cards = len(game.a.deck)
    assert game.act("challenge B's threat with Agathon").effects == ""
    assert cards - len(game.play().a.deck) == turned_up


@effect("BSG2-103 Surgeon")
def test_the_surgeon_waits_for_one_challenge(card: str) -> None:
    game = Table(card).play("challenge B with Overseer", "use self")
    assert "Agathon" in game.play("B: challenge A with Colonel", "defend with Agathon").a.discard_pile
