"""A position as one seat sees it: every move has its place, and nothing hidden shows."""

import re
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from evenkeel.reports.run.position import position_view
from evenkeel.simcore import Study, start_match
from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.data.ids import ids_of
from evenkeel.simcore.bsg.decks.catalogue import text_in_english
from evenkeel.simcore.bsg.effects.english import effect_in_english
from evenkeel.simcore.bsg.knowledge import is_hidden
from evenkeel.simcore.jit.records import pack, values_of
from evenkeel.simcore.model.forward_model import Moves
from tests.manual import ROOT

TABLES = [
    Study("barrage"),
    Study("barrage", setup="draft", scenarios="leeghwater", players=3),
    Study("barrage", players=1, scenarios="leeghwater"),
    Study("barrage", scenarios=ROOT / "examples/twelve-abilities.toml"),
    Study("barrage", scenarios=ROOT / "examples/new-lake.toml"),
    Study("bsg", decks="random:1..4", players=3),
]


def positions(study, **where):
    match, draw = start_match(study, where=where), Random(study.seed)
    while not match.is_over:
        yield match
        match.play(draw.randrange(len(match.legal_moves))) if draw.random() < 0.25 else match.play_bot()
    yield match


@pytest.mark.parametrize("study", TABLES, ids=range(len(TABLES)))
def test_every_legal_move_is_offered_once_and_what_it_touches_is_on_the_table(study):
    placed = 0
    for number, match in enumerate(positions(study)):
        view = position_view(match, match.people[0])
        assert sorted(choice.index for choice in view.choices) == list(range(len(match.legal_moves)))
        assert bool(view.prompt) != match.is_over
        shown = {item.key for item in (*view.spots.values(), *(item for one in view.shelves for item in one.items))}
        assert [choice for choice in view.choices if not shown.issuperset(choice.keys)] == []
        placed += sum(bool(choice.keys) for choice in view.choices)
        if number == 10:
            boxes = view.pictures[0].with_spots()[1]
            assert boxes.keys() == view.spots.keys()
            assert all(
                0 <= left < left + wide <= 1 and 0 <= top < top + tall <= 1 for left, top, wide, tall in boxes.values()
            )
    assert placed > 50


def test_a_production_gives_the_energy_that_its_button_says():
    checked = 0
    for match in positions(Study("barrage", seed=2)):
        for choice in position_view(match).choices:
            if said := re.match(r"Produce (\d+) energy", choice.text):
                (after := match.at(len(match.moves) + 1)).play(choice.index)
                gained = after.state().players[match.seat - 1].energy - match.state().players[match.seat - 1].energy
                is_plain = match.seats().row(match.seat - 1, named=True)["company"] in ("germany", "france")
                assert gained == int(said[1]) if is_plain else gained >= int(said[1])
                checked += 1
    assert checked > 5


@pytest.mark.parametrize("officer", ["solomon", "mahiri"])
def test_an_action_takes_the_engineers_and_the_payment_that_its_button_says(officer):
    kinds, study = set(), Study("barrage", scenarios="leeghwater", set={"start.credits": 20})
    for match in positions(study, officer=officer):
        choices = [one for one in position_view(match).choices if re.search(r"\d engineer", one.detail)]
        for choice in {one.groups[0]: one for one in choices}.values():
            (after := match.at(len(match.moves) + 1)).play(choice.index)
            if choice.groups[0].startswith("Build"):
                ways, machines = after.legal_moves, r"\d+ (?:excavator|mixer)"
                assert re.findall(machines, choice.detail) == re.findall(machines, ways[0])
                assert choice.detail.endswith("another way") == (len(ways) > 1)
                after.play(0)
            was, now = (one.state().players[match.seat - 1] for one in (match, after))
            cost = re.search(r"(\d+) engineers?(?:, (\d+) credit)?", choice.detail)
            if after.state().round == match.state().round:
                assert was.engineers - now.engineers == int(cost[1]), choice
                earns_nothing = choice.groups[0] in (
                    "Build: building",
                    "Build: powerhouse",
                    "Workshop",
                    "Copy an officer",
                )
                assert not earns_nothing or was.credits - now.credits == int(cost[2] or 0), choice
                kinds.add(choice.groups[0])
    assert {"Build: building", "Build: powerhouse", "External works", "Turbine station"} <= kinds
    assert ("Copy an officer" in kinds) == (officer == "mahiri")


def seen(view):
    items = [(one.title, [(item.title, item.lines) for item in one.items]) for one in view.shelves]
    spots = [(item.title, item.lines) for item in view.spots.values()]
    choices = [(one.text, one.groups, one.detail) for one in view.choices]
    return view.heading, view.prompt, view.context, items, spots, choices, view.pictures[0].draw.args


@pytest.mark.parametrize("seed", range(4))
def test_a_bsg_seat_is_shown_the_same_whatever_is_hidden_and_its_log_names_no_card_that_it_has_not_seen(seed):
    study, known, differing = Study("bsg", decks=f"random:{10 * seed}..{10 * seed + 3}", seed=seed), set(), 0
    for match in positions(study):
        seat, state, other = match.people[0], match.state(), copy(match)
        match.game.forward_model.determinize(state, seat - 1, len(match.moves))
        match.game.forward_model.advance(state, match.rules, Moves())
        last = match.decisions[-1]
        other.decisions, other._state = [replace(last, position=replace(last.position, state=pack(state)[0]))], state
        assert seen(position_view(other, seat)) == seen(position_view(match, seat))
        differing += values_of(state) != values_of(match.state())
    assert differing > 5

    names, secrets = ids_of(match.components).names, 0
    for made, (entry, whole) in enumerate(zip(match.entries(seat), match.entries(), strict=True)):
        cards = [card for card in match.state(made).cards if card.face]
        known |= {names[card.face] for card in cards if not is_hidden(card, seat - 1)}
        unknown = {names[card.face] for card in cards if not any(names[card.face] in name for name in known)}
        assert [name for name in unknown if name in " ".join(entry)] == []
        secrets += any(name in " ".join(whole) for name in unknown)
    assert secrets > 2


def test_every_card_has_words_with_no_notation_left_in_them():
    components = shipped_components()
    for face in (*components.cards.values(), *components.bases.values()):
        lines = text_in_english(face)
        assert len(lines) >= bool(face.effect)
        assert [line for line in lines if re.search(r"[_@{}\[\]=!]|\b[AB]\b(?! [a-zA-Z])|None", line)] == []


def test_every_example_of_the_effect_language_has_words():
    examples = re.findall(r"^\| \w+ \| `([^`]*: [^`]*)` \|", (ROOT / "docs/bsg/effects.md").read_text("utf-8"), re.M)
    words = [effect_in_english(example)[0] for example in examples]
    assert len(words) == 15
    assert (
        words[0]
        == "Choose a target ship of another player's; commit that ship; the owner of that ship loses 1 influence."
    )
    assert words[8] == "When you would lose influence, you may exhaust this card: it changes by -1."
