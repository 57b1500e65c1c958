"""A mistake in an effect is refused at its column, and a new effect needs no new code."""

import random
import re
from collections import defaultdict
from itertools import pairwise

import pytest

from evenkeel.simcore.bsg.data.components import Components, shipped_components
from evenkeel.simcore.bsg.data.packing import pack_rules
from evenkeel.simcore.bsg.effects.compiler import compile_effect
from evenkeel.simcore.bsg.effects.parser import NotationError
from evenkeel.simcore.bsg.effects.program import Program
from evenkeel.simcore.bsg.rules import Face
from evenkeel.simcore.bsg.terms import Tag
from evenkeel.simcore.errors import InputError

from ..positions import Position, Seat

EVENT, SHIP = "BSG1-027", "BSG1-153"


def with_only(key: str, effect: str) -> Components:
    components = shipped_components()
    card = components.cards[key].model_copy(update={"effect": effect})
    return components.model_copy(update={"cards": {key: card}, "bases": {}})


@pytest.mark.parametrize(
    ("key", "marked", "message"),
    [
        (EVENT, "play: ^powr(target(unit),+2)@phase", "Did you mean power"),
        (EVENT, "play: power(target(unit[^Cylin]),+2)@phase", "Did you mean Cylon"),
        (EVENT, "play: power(target(unit),+2^@phase", "expected `\\)`"),
        (EVENT, "play: ^power(target(unit),+2)", "needs a duration"),
        (EVENT, "play: power(^unit,+2)@phase", "say which"),
        (EVENT, "play: gain(^target(unit),1)", "expected players"),
        (EVENT, "play: commit(^target(unit[hand]))", "does nothing"),
        (EVENT, "play: commit(^A)", "nothing has been bound"),
        (EVENT, "play: ^cancel", "works only in"),
        (EVENT, "play: commit(^host)", "only a Link mission"),
        (EVENT, "play: gain(you,^100)", "at most 2 digits"),
        (EVENT, "^act: gain(you,1)", "stays in play"),
        (SHIP, "^play: gain(you,1)", "only an event"),
        (SHIP, "static: ^power(target(unit),+1)", "makes no choices"),
        (SHIP, "act pay(^gain(you,1)): draw(you,1)", "a cost is one of"),
        (SHIP, "would(^enters(self)): cancel", "not an event"),
    ],
)
def test_a_mistake_is_shown_at_its_column(key: str, marked: str, message: str) -> None:
    column = marked.index("^")
    with pytest.raises(InputError, match=f"cards.{key}.effect, column {column + 1}: .*{message}") as caught:
        pack_rules(with_only(key, marked.replace("^", "")))
    assert str(caught.value).splitlines()[-1] == " " * (4 + column) + "^"


def test_a_garbled_effect_is_compiled_or_refused_but_never_crashes() -> None:
    """Both must happen often, or the garbling would not reach the code behind the first check."""
    cards, chance = shipped_components().cards.values(), random.Random(0)
    effects = [re.findall(r"\w+|\S", card.effect) for card in cards if card.effect]
    program = Program([trait for card in cards for trait in card.traits], ["Helo"], True)
    followers, compiled, refused = defaultdict(list), set(), set()
    for tokens in effects:
        for token, follower in pairwise(tokens):
            followers[token].append(follower)
    for _ in range(4000):
        tokens = list(chance.choice(effects))
        place = chance.randrange(len(tokens))
        if place > 0 and chance.random() < 0.5:  # A word that could stand here gets past the parser.
            tokens[place] = chance.choice(followers[tokens[place - 1]])
        else:
            tokens[place : place + chance.randint(0, 2)] = chance.choices(
                chance.choice(effects), k=chance.randint(0, 1)
            )
        if tokens in effects:
            continue
        text = " ".join(tokens)
        for tags in (Tag.EVENT, Tag.UNIT, Tag.MISSION | Tag.PERSISTENT):
            face = Face(tags=tags)
            try:
                compile_effect(program, face, text, None)
            except NotationError:
                refused.add(text)
            else:
                assert face.first_ability < face.end_ability == len(program.abilities), text
                compiled.add(text)
    assert len(compiled) > 50
    assert len(refused - compiled) > 1000


def test_a_rewritten_card_plays_as_written() -> None:
    effect = "play: as(all(opponent)){either{discard(you,1)}{lose(you,2*count(ship[!mine]))}}"
    game = Position(
        Seat(alert="2 Viper 113", stacks="S2", hand="Fire Support"),
        Seat(hand="Viper 229"),
        Seat(),
        changes={f"cards.{EVENT}.effect": effect},
    )
    game.play("play Fire Support", "B: first")
    assert (game.b.discard_pile, game.influence) == ("Viper 229", (10, 10, 6))
