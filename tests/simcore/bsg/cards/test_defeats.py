"""Which cards defeat, and which sacrifice: only a defeat can be prevented (G3.5)."""

from ..positions import Seat
from .tables import Table, effect, red

GUARDS = "Misdirection; Flight School"


@effect(
    ("BSG1-011 Angry", ("play self", "accept", "choose Agathon", "choose Husker")),
    ("BSG1-048 Bomber", ("play self", "accept", "choose Husker", "choose Colonel", "choose Overseer")),
    ("BSG1-050 Them Or Us", ("play self", "accept", "choose Husker", "choose Viper 113")),
    ("BSG1-118 Science Advisor", ("use self", "choose Quartararo")),
    ("BSG2-022 Left Behind", ("play self",)),
    ("BSG2-024 Ghost Town", ("play self",)),
    ("BSG2-046 Assassination", ("resolve self", "choose Overseer", "choose Husker")),
    ("BSG2-128 Uncooperative", ("use self", "choose Scientist")),
)
def test_a_defeat(card: str, moves: tuple[str, ...]) -> None:
    assert Table(card, b=Seat(persistent=GUARDS)).offers(*moves)


@effect("BSG1-139 Political Prisoner")
def test_a_defeat_on_entering_play(card: str) -> None:
    assert Table(card, "hand", b=Seat(persistent=GUARDS)).offers("play self", "choose Husker")


@effect(
    ("BSG2-015 Discourage Pursuit", "B", ("challenge with Husker", "defend with Agathon", "A: play self")),
    ("BSG2-043 Visitor", "A", ("challenge with Overseer", "play self")),
)
def test_a_defeat_of_the_challenger(card: str, challenger: str, moves: tuple[str, ...]) -> None:
    game = Table(card, to_act=challenger, persistent=GUARDS * (challenger == "A"), b=Seat(persistent=GUARDS))
    assert "Misdirection" in game.play(*moves, f"{challenger}: accept")[challenger].discard_pile


@effect(
    ("BSG1-024 Downed Pilot", ("play self", "second", "choose Husker")),
    ("BSG1-030 Deck Fire", ("play self", "first", "choose Viper 442")),
    ("BSG1-045 No Contact", ("play self", "second", "choose Husker")),
    ("BSG1-059 Article 23", ("resolve self", "A: second", "B: first", "choose Husker")),
    ("BSG1-086 Picking Sides", ("resolve self", "choose Agathon")),
    ("BSG1-130 Provocateur", ("use self",)),
    ("BSG2-100 Survivor", ("use self", "choose Agathon")),
)
def test_a_sacrifice(card: str, moves: tuple[str, ...]) -> None:
    game = Table(card, persistent=GUARDS, b=Seat(persistent=GUARDS, reserve="Flight Officer"))
    assert not game.offers(*moves)


@red("BSG1-106 Ambusher", "BSG1-108 Slayer", "BSG1-112 Centurion", "BSG2-092 Harasser", "BSG2-131 Assault")
def test_a_sacrifice_to_red_text(card: str) -> None:
    theirs = Seat(persistent=GUARDS, reserve="Viper 442" if card == "BSG1-106" else "Husker")
    game = Table(card, "deck", phase="cylon", crowd=False, persistent="6 Persistent Assault", b=theirs)
    assert (game.offers(), game.b.discard_pile) == (False, theirs.reserve)
