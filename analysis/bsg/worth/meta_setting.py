"""Makes the setting of a metagame. It has no fixed field, and its scenario may have made its decks illegal."""

from dataclasses import replace

from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, make_deck, reasons_illegal
from evenkeel.simcore.bsg.decks.legality import holds_banned
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.seating import PAIR
from evenkeel.simcore.bsg.studies.lineups import ALL_BUILT_IN
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.lineup import Lineup, seen_from
from evenkeel.simcore.study.command_line import flags_of
from evenkeel.simcore.study.resolved import resolve, scenarios_of
from evenkeel.simcore.study.study import Study, as_list, folder_of

from .limits import limits_to_build
from .setting import Setting, check_study, stand_in
from .starts import mended

MAX_STARTS = 30


def _refuse_other_tables(study: Study) -> None:
    check_study(study)
    if study.against:
        raise InputError("A metagame finds its own field, so leave out `against=`. Give its first decks as `decks=`.")
    if study.pilots:
        raise InputError("In a metagame the same bots play every deck. Leave out `pilots=`.")


def meta_setting(study: Study) -> Setting:
    """Its decks are the study's, or else the built-in ones. Each that is not legal is mended, with a warning."""
    _refuse_other_tables(study)
    changes = scenarios_of(study)[0].changes
    sources = [seen_from(source, folder_of(study), BSG.built_in_decks()) for source in as_list(study.decks)]
    components, found = BSG.decks_under(sources, changes)
    if len(found) > MAX_STARTS:
        raise InputError(f"A metagame can start from at most {MAX_STARTS} decks, not {len(found)}. Give fewer.")

    # A study refuses a banned card, so it is checked without the decks that hold one.
    playable = [
        typed
        for typed, source in zip(as_list(study.decks) or [ALL_BUILT_IN], sources or [ALL_BUILT_IN], strict=True)
        if not any(holds_banned(components, named.deck) for named in BSG.decks_under([source], changes)[1])
    ]
    resolved = resolve(replace(study, decks=playable or stand_in(study), allow_illegal=True))
    if resolved.players != PAIR:
        raise InputError("A metagame is one of duels. Leave out `players=`.")
    flags = flags_of(replace(study, decks=()), resolved, allow_illegal=False).partition(" ")[2]
    lineup = Lineup(contenders=[], lists={})
    cautions = [text for text in resolved.scenarios[0].cautions if not text.startswith(("Deck ", "These changed"))]
    cautions += [
        f"Deck {named.name} is not legal in scenario {resolved.scenarios[0].name}, so it starts mended, with its gaps "
        f"filled at random. {reasons[0].partition('. Name its')[0].removesuffix('.')}."
        for named in found
        if (reasons := reasons_illegal(components, named.deck))
    ]
    data = components.model_dump(mode="json", by_alias=True)
    scenario = resolved.scenarios[0].model_copy(update={"components": data, "cautions": cautions})
    setting = Setting(
        resolved.model_copy(update={"scenarios": [scenario], "lineup": lineup}), lineup, [], flags, sources
    )
    limits = limits_to_build(setting)
    decks = [
        NamedDeck(f"{named.name} (mended)", mended(components, named.deck, limits))
        if reasons_illegal(components, named.deck)
        else NamedDeck(named.name, make_deck(base_of(named.deck), cards_of(named.deck)))
        for named in found
    ]
    return replace(setting, decks=decks)
