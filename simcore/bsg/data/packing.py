"""Checks the components, compiles their effects, and fills in the kernel's rules record."""

from ...errors import InputError, quoted
from ...jit.records import R
from ..effects.compiler import compile_effect, compile_red_effect, compile_requirement, located
from ..effects.descriptions import Names
from ..effects.parser import Term, parse_term
from ..effects.program import Program
from ..effects.words import KEYWORDS, RESOURCES, arguments_of, refuse_word
from ..limits import MAX_ABILITIES, MAX_FACES, MAX_INSTRUCTIONS, MAX_QUERIES
from ..rules import NO_RESOURCE, Face, Price, Rules
from ..terms import Tag
from .components import Base, Card, Components

MASK_BITS = 63
MAX_TRAITS = MASK_BITS - Tag.CYLON.bit_length() + 1
TYPES = {"personnel": Tag.UNIT | Tag.PERSONNEL, "ship": Tag.UNIT | Tag.SHIP, "event": Tag.EVENT, "mission": Tag.MISSION}
MISSION_KEYWORDS = Tag.LINK | Tag.PERSISTENT


def _program_for(components: Components) -> Program:
    cards = components.cards.values()
    for key, card in components.cards.items():
        for trait in card.traits:
            if trait in KEYWORDS:
                raise InputError(f"cards.{key}.traits: {trait} is a keyword, and goes in `keywords`.")
            if not (trait.isascii() and trait.isalnum() and trait[0].isupper()):
                raise InputError(f"cards.{key}.traits: a trait is one word with a capital, not {quoted(trait)}.")
    program = Program(
        [trait for card in cards for trait in card.traits],
        [card.title for card in cards],
        components.options.base_counts_as_asset,
    )
    if len(program.traits) > MAX_TRAITS:
        raise InputError(f"The cards have {len(program.traits)} different traits; the limit is {MAX_TRAITS}.")
    return program


def _base_face(program: Program, key: str, base: Base, winning_influence: int) -> Face:
    if base.starting_influence >= winning_influence:
        raise InputError(f"bases.{key}.starting_influence must be below general.winning_influence.")
    face = Face(
        tags=Tag.BASE,
        resource=RESOURCES[base.resource],
        power=base.power,
        starting_influence=base.starting_influence,
        hand_size=base.hand_size,
    )
    with located(f"bases.{key}.effect", base.effect):
        compile_effect(program, face, base.effect, None)
    return face


def _add_keyword(program: Program, face: Face, keyword: str) -> Term | None:
    """Add a keyword to a face. For Link, return the description of what it attaches to."""
    term = parse_term(keyword)
    if term.word not in KEYWORDS or term.filters or term.negated:
        refuse_word(term, KEYWORDS, "a keyword")
    tag = KEYWORDS[term.word]
    if tag != Tag.EXPEDITE and not face.tags & (Tag.MISSION if tag & MISSION_KEYWORDS else Tag.UNIT):
        term.refuse(f"{term.word} does nothing on this type of card")
    face.tags |= tag
    if face.tags & MISSION_KEYWORDS == MISSION_KEYWORDS:
        term.refuse("a mission is either Link or Persistent")
    for kind in arguments_of(term, int(tag == Tag.LINK)):
        Names(program).printed_unit(kind)
        return kind
    return None


def _card_face(program: Program, key: str, card: Card) -> Face:
    if card.power and not card.is_unit:
        raise InputError(f"cards.{key}.power: only a personnel or a ship has power.")
    traits = sum({program.traits[name] for name in card.traits})
    face = Face(
        tags=TYPES[card.type] | traits | (Tag.SINGULAR if card.is_singular else 0),
        cost=Price(amounts=[card.cost.persuasion, card.cost.logistics, card.cost.security]),
        title=program.titles[card.title],
        resource=RESOURCES.get(card.resource, NO_RESOURCE),
        power=card.power,
        mystic=card.mystic,
        threat=card.cylon_threat,
    )
    link = None
    for keyword in card.keywords:
        with located(f"cards.{key}.keywords", keyword):
            link = _add_keyword(program, face, keyword) or link
    with located(f"cards.{key}.resolve", card.resolve):
        compile_requirement(program, face, card.resolve)
    with located(f"cards.{key}.red_effect", card.red_effect):
        compile_red_effect(program, face, card.red_effect)
    with located(f"cards.{key}.effect", card.effect):
        compile_effect(program, face, card.effect, link)
    return face


def _fitted(rows: list[R], limit: int, what: str) -> list[R]:
    if len(rows) > limit:
        raise InputError(f"The game has {len(rows) - 1} {what}; the limit is {limit - 1}.")
    return rows


def pack_rules(components: Components) -> Rules:
    """Build the rules record, with faces numbered as in `ids_of`. A card that makes no sense raises `InputError`."""
    general, options = components.general, components.options
    for key in components.bases.keys() & components.cards.keys():
        raise InputError(f"{key} is the id of both a base and a card.")
    program = _program_for(components)
    faces = [
        Face(),
        *(_base_face(program, key, base, general.winning_influence) for key, base in components.bases.items()),
        *(_card_face(program, key, card) for key, card in components.cards.items()),
    ]
    return Rules(
        **general.model_dump(exclude={"min_deck_size", "max_copies"}),
        **options.model_dump(exclude={"base_counts_as_asset", "mission_limit", "cylon_reward_by", "first_player_tie"}),
        mission_limit_by_phase=options.mission_limit == "phase",
        cylon_reward_by_live=options.cylon_reward_by == "live",
        first_player_keeps_tie=options.first_player_tie == "keep",
        faces=_fitted(faces, MAX_FACES, "cards and bases"),
        abilities=_fitted(program.abilities, MAX_ABILITIES, "abilities"),
        code=_fitted(program.code, MAX_INSTRUCTIONS, "steps in its effects"),
        queries=_fitted(program.queries, MAX_QUERIES, "different descriptions in its effects"),
    )
