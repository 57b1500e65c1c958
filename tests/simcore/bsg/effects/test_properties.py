"""The effect parser loses nothing of what is written, and any text gives a tree or a mistake at a column."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.data.packing import pack_rules
from evenkeel.simcore.bsg.effects.parser import NotationError, parse_effect
from evenkeel.simcore.errors import InputError

COMPONENTS = shipped_components()
FACES = [*COMPONENTS.cards.values(), *COMPONENTS.bases.values()]
EFFECTS = sorted({text for face in FACES for text in (face.effect, getattr(face, "red_effect", "")) if text})


def tokens_of(text):
    return re.findall(r"""[+-]?\d+|\w+|'[^']*'|"[^"]*"|\S""", text)


PIECES = st.sampled_from(sorted({token for text in EFFECTS for token in tokens_of(text)})) | st.sampled_from(
    [*"()[]{},;:|/!*=@'\"+-\n\0é²٣", "999"]
)


def term_text(term):
    if term.number is not None:
        return str(term.number) + "".join(f"*{term_text(one)}" for one in term.arguments)
    if term.title is not None:
        return f"'{term.title}'"
    arguments = ",".join(map(term_text, term.arguments))
    filters = ",".join("/".join(map(term_text, group)) for group in term.filters)
    return (
        ("!" if term.negated else "")
        + term.word
        + (f"({arguments})" if arguments else "")
        + (f"[{filters}]" if filters else "")
    )


def steps_text(steps):
    return ";".join(
        (f"{step.register.word}=" if step.register else "")
        + term_text(step.term)
        + (f"@{step.duration.word}" if step.duration else "")
        + "".join(f"{{{steps_text(block)}}}" for block in step.blocks)
        for step in steps
    )


def written(abilities):
    return "|".join(
        term_text(one.timing)
        + (f" if({','.join(map(term_text, one.conditions))})" if one.conditions else "")
        + (" may" if one.may else "")
        + (" once" if one.once else "")
        + (f" pay({steps_text(one.costs)})" if one.costs else "")
        + f":{steps_text(one.steps)}"
        for one in abilities
    )


def plain_tokens(text):
    """The tokens of a text in order, but for the clauses before an ability's colon, which may come in any."""
    tokens = [str(int(one)) if re.fullmatch(r"[+-]?\d+", one) else one.strip("'\"") for one in tokens_of(text)]
    abilities = [ability.partition(" : ") for ability in " ".join(tokens).split(" | ")]
    return [(sorted(set(head.split()) - {",", ";"}), steps) for head, _, steps in abilities]


def test_every_shipped_effect_can_be_written_back_from_its_tree():
    assert [plain_tokens(written(parse_effect(text))) for text in EFFECTS] == [plain_tokens(text) for text in EFFECTS]


@given(st.sampled_from(EFFECTS), st.sampled_from([" ", "\n", "\t", "\u00a0", "\u3000", " \r\n "]))
def test_space_between_words_changes_nothing(text, gap):
    assert written(parse_effect(gap + gap.join(tokens_of(text)))) == written(parse_effect(text))


@st.composite
def garbled(draw, texts):
    tokens = tokens_of(draw(st.sampled_from(texts)))
    place = draw(st.integers(0, len(tokens)))
    tokens[place : place + draw(st.integers(0, 2))] = draw(st.lists(PIECES, max_size=2))
    return " ".join(tokens)


@settings(max_examples=300)
@given(garbled(EFFECTS) | st.text(max_size=20))
def test_any_text_is_parsed_whole_or_refused_at_a_column(text):
    try:
        outcome = not text.strip() or plain_tokens(written(parse_effect(text))) == plain_tokens(text)
    except NotationError as error:
        outcome = 0 <= error.column <= len(text)
    assert outcome


MISSION = next(key for key, card in COMPONENTS.cards.items() if card.resolve)
REQUIREMENTS = sorted({card.resolve for card in COMPONENTS.cards.values()})
KEYWORDS = sorted({keyword for card in COMPONENTS.cards.values() for keyword in card.keywords})


@settings(max_examples=30)
@given(
    st.fixed_dictionaries({"resolve": garbled(REQUIREMENTS)})
    | st.fixed_dictionaries({"keywords": st.lists(garbled(KEYWORDS), max_size=2)})
)
def test_any_requirement_or_keyword_is_packed_or_refused_by_its_card(values):
    card = COMPONENTS.cards[MISSION].model_copy(update=values)
    try:
        outcome = pack_rules(COMPONENTS.model_copy(update={"cards": {MISSION: card}, "bases": {}})) is not None
    except InputError as error:
        outcome = str(error).startswith(f"cards.{MISSION}")
    assert outcome
