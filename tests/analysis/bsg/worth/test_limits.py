"""Locks, collections and bases, and the drafts that keep to them."""

import numpy as np
import pytest

from evenkeel.analysis.bsg.worth import improve_deck
from evenkeel.analysis.bsg.worth.limits import limits_to_build, limits_to_improve
from evenkeel.analysis.bsg.worth.meta_setting import meta_setting
from evenkeel.analysis.bsg.worth.setting import Setting
from evenkeel.analysis.bsg.worth.starts import drafts, families
from evenkeel.simcore import Study
from evenkeel.simcore.bsg.decks import cards_of, reasons_illegal
from evenkeel.simcore.errors import InputError

from .synthetic import COMPONENTS, POOL, RUSH

STIMS, SLAYER, ZAREK, GAETA, CELESTRA = "BSG1-046", "BSG1-108", "BSG1-139", "BSG2-119", "BSG1-003"


@pytest.fixture(scope="module")
def setting():
    return Setting.of(Study("bsg", decks="rush", against="fleet", set={"cards.Catastrophe.banned": True}))


def collection(folder, copies):
    (folder / "own.txt").write_text("\n".join(f"{count} {key}" for key, count in copies.items()))
    return folder / "own.txt"


def test_a_lock_is_read_as_a_deck_file_would_be(setting):
    typed = [" stims ", "2x mr gaeta - brilliant officer", SLAYER, "Battlestar Galactica"]
    limits = limits_to_improve(setting, setting.decks[0], typed, None, [], None)
    assert limits.locked == {STIMS: 4, SLAYER: 4, GAETA: 2}


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        ({"lock": "Stimms"}, 'Did you mean "Stims"'),
        ({"lock": "Starbuck"}, "could be"),
        ({"lock": ZAREK}, "not in deck rush"),
        ({"lock": "5 Stims"}, "has only 4"),
        ({"lock": "Battlestar Galactica", "base": "any"}, "Drop that lock"),
        ({"lock": list(cards_of(RUSH))}, "Every card of the deck is locked"),
        ({"owned": cards_of(RUSH)}, "`owned=` lists no spare card"),
        ({"owned": {GAETA: 4}, "lock": sorted(cards_of(RUSH).keys() - {GAETA})}, "no spare card"),
    ],
)
def test_bad_limits_on_an_improvement_are_refused(tmp_path, limits, reason):
    owned = {"owned": collection(tmp_path, limits["owned"])} if "owned" in limits else {}
    with pytest.raises(InputError, match=reason):
        improve_deck(Study("bsg", decks="rush", against="fleet"), **limits | owned, out=tmp_path / "out")


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        ({"lock": ["2 Stimms"]}, 'Did you mean "Stims"'),
        ({"lock": ["5 Stims"]}, "may hold 4 copies"),
        ({"lock": ["0 Stims"]}, "locks no copy"),
        ({"lock": ["Catastrophe"]}, "is banned"),
        ({"lock": POOL[-16:]}, "names 64 copies"),
        ({"lock": ["Celestra", "Flattop"]}, "one base"),
        ({"base": ["Celestria"]}, "Did you mean Celestra"),
        ({"base": ["Stims"]}, "there is no base"),
        ({"owned": {STIMS: 70, ZAREK: 2}}, "only 6 cards"),
        ({"owned": dict.fromkeys(POOL, 1), "lock": ["2 Stims"]}, "lists 1 of"),
    ],
)
def test_bad_limits_on_a_new_deck_are_refused(tmp_path, setting, limits, reason):
    owned = {"owned": collection(tmp_path, limits["owned"])} if "owned" in limits else {}
    with pytest.raises(InputError, match=reason):
        limits_to_build(setting, **limits | owned)


@pytest.mark.parametrize("step", [1, 10], ids=["many cards", "too few for two resources"])
def test_drafts_are_legal_and_keep_to_the_limits(tmp_path, setting, step):
    owned = dict.fromkeys(POOL[::step], 2) | {STIMS: 3, CELESTRA: 1}
    limits = limits_to_build(setting, ["Stims"], collection(tmp_path, owned))
    kinds = families(setting.components, limits)
    assert kinds == [{"persuasion", "security"} if step == 1 else {"persuasion", "logistics", "security"}]
    for deck in drafts(setting.components, limits, kinds[0], 5, np.random.default_rng(1)):
        assert reasons_illegal(setting.components, deck) == []
        assert (deck["base"], deck[STIMS]) == (CELESTRA, 3)
        assert all(copies <= owned.get(key, 0) for key, copies in cards_of(deck).items())


def test_a_collection_without_a_base_may_use_any_and_says_so(tmp_path, setting):
    limits = limits_to_build(setting, owned=collection(tmp_path, dict.fromkeys(POOL, 1)))
    assert limits.bases == sorted(COMPONENTS.bases)
    assert "lists no base" in limits.notes[0]


def test_a_metagame_mends_the_decks_that_its_scenario_makes_illegal():
    bans = {f"bases.{deck['base']}.banned": True for deck in COMPONENTS.decks.values()}
    setting = meta_setting(Study("bsg", set=bans | {"cards.Stims.banned": True, "general.max_copies": 3}))
    assert [reasons_illegal(setting.components, named.deck) for named in setting.decks] == [[]] * 9
    rush = next(named.deck for named in setting.decks if named.name == "rush (mended)")
    assert all(rush[key] >= min(3, copies) for key, copies in cards_of(RUSH).items() if key != STIMS)
    assert COMPONENTS.bases[rush["base"]].resource == "security"
    assert len(setting.warnings) == 9
