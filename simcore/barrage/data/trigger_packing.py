"""Refuses triggers that could never do anything or could go on for ever, and packs the others."""

from collections.abc import Iterator

from ...errors import InputError, advice, folded, quoted
from ...jit.primitives import bit, first_numbers
from ..events import BUILDING, NOWHERE
from ..limits import MAX_TRIGGERS
from ..rules import Resources, Rules, Trigger
from ..terms import Area, ContractKind, Count, Event, Office, Structure
from . import triggers as model
from .components import Components
from .expansion import SWITCH_ON
from .ids import Ids
from .rewards import pack_reward
from .tables import ADVANCED_TILES, COMPANIES, OFFICERS, triggers_in

ANY = first_numbers(NOWHERE + 1)
UNLIMITED = (1 << 31) - 1
_OF_A_CONTRACT = ("contract_fulfilled", "contract_taken")
_FILTERS = {
    **dict.fromkeys(("structure", "area", "with_this_tile"), ("built",)),
    **dict.fromkeys(("office", "space"), ("space_used",)),
    "colour": _OF_A_CONTRACT,
}
_OF_EVERYBODY = ("game_start", "round_start", "round_end", "game_end")
_WITHOUT_AMOUNT = (*_OF_EVERYBODY, "tile_bought", "building_used", "work_completed")
_TOO_LATE = {"round_end": ("energy", "engineers"), "game_end": ("energy", "engineers", "drops_wait")}
_OF_THE_EXPANSION = {"building_used", "work_completed", "building", "buildings", "works"}
_SITES = {"base": "dams", "elevation": "dams", "conduit": "conduits", "powerhouse": "powerhouses"}
_PIECES = ("build_base", "build_elevation", "build_conduit", "build_powerhouse")


def _has_site(trigger: model.Trigger, components: Components) -> bool:
    basins = [basin for basin in components.map.basins.values() if basin.area in trigger.area]
    return any(getattr(basin, _SITES[name]) for basin in basins for name in trigger.structure if name in _SITES)


def _faults(trigger: model.Trigger, is_on_tile: bool, components: Components) -> Iterator[tuple[str, str]]:
    """Yield each key that is wrong, with what is wrong with it."""
    when, gain = trigger.when, trigger.gain
    counted = {trigger.for_each, *trigger.at_least, *trigger.at_most, *trigger.unlocks}
    for key, events in _FILTERS.items():
        if getattr(trigger, key) and when not in events:
            yield key, f"is only for {' and '.join(events)}, and this trigger is for {when}. Remove it."
    if trigger.with_this_tile and not is_on_tile:
        yield "with_this_tile", "is only for an advanced tile's trigger. Remove it."
    if is_on_tile and when == "game_start":
        yield "when", "cannot be game_start, as nobody has an advanced tile then. Try tile_bought."
    if trigger.by != "self" and when in _OF_EVERYBODY:
        yield "by", f"does not apply to {when}, which every player has. Remove it."
    if "amount" in counted and when in _WITHOUT_AMOUNT:
        yield "when", f"is {when}, which has no amount. Count something else."
    if trigger.per != 1 and not trigger.for_each:
        yield "per", 'needs something to count, such as for_each = "bases".'
    if trigger.for_each and any(getattr(gain, piece) for piece in _PIECES):
        yield "for_each", "cannot multiply a free structure. Give that a trigger of its own."
    for part in _TOO_LATE.get(when, ()):
        if getattr(gain, part):
            yield f"gain.{part}", f"would come too late to count at {when}. Give it at round_start."
    if gain.engineers and not trigger.per_round and when not in _OF_EVERYBODY:
        yield "gain.engineers", "could let a player act for ever. Give the trigger a limit, such as per_round = 1."
    for count, most in trigger.at_most.items():
        if most < max(trigger.at_least.get(count, 0), trigger.unlocks.get(count, 0)):
            yield f"at_most.{count}", "is below the least that the trigger needs, so it could never fire."
    if trigger.area and trigger.structure == ["building"]:
        yield "area", "does not apply to a building, which is in none. Remove it."
    elif trigger.area and trigger.structure and not _has_site(trigger, components):
        yield "area", f"has no site for a {' or '.join(trigger.structure)} on this map, so it could never fire."
    for key in ("at_least", "unlocks"):
        if getattr(trigger, key).get("round", 0) > (rounds := 1 if when == "game_start" else components.game.rounds):
            yield f"{key}.round", f"is past round {rounds}, so it could never fire."
    if not components.leeghwater and (
        word := min(_OF_THE_EXPANSION & {when, *counted, *trigger.structure}, default="")
    ):
        yield "when", f"needs the expansion, for {word}. {SWITCH_ON}"
    spaces = {folded(name): space for name, space in components.actions.spaces.items()}
    for name in trigger.space:
        if folded(name) not in spaces:
            yield "space", f"cannot be {quoted(name)}. {advice(name, components.actions.spaces)}"
        elif trigger.office and spaces[folded(name)].office not in trigger.office:
            yield "space", f"cannot be {name}, which is in none of the trigger's offices. Give one key or the other."


def _whats(trigger: model.Trigger) -> int:
    numbers = [BUILDING if name == "building" else Structure[name.upper()] for name in trigger.structure]
    numbers += [
        *(ContractKind[name.upper()] for name in trigger.colour),
        *(Office[name.upper()] for name in trigger.office),
    ]
    return sum(map(bit, set(numbers))) or ANY


def _packed(trigger: model.Trigger, rules: Rules, ids: Ids, tile: int) -> Trigger:
    spaces = [number for number, name in ids.spaces.items() if folded(name) in map(folded, trigger.space)]
    for number in spaces:  # The bots pass over a space that another beats, which may no longer be so.
        rules.spaces[number].dominated_by = 0
    packed = Trigger(
        event=Event[trigger.when.upper()],
        whats=_whats(trigger),
        wheres=sum(map(bit, {*spaces, *(Area[name.upper()] for name in trigger.area)})) or ANY,
        tiles=bit(tile) if trigger.with_this_tile else ANY,
        most=[UNLIMITED] * len(Count),
        least=[-UNLIMITED] * len(Count),
        counts=Count[trigger.for_each.upper()] if trigger.for_each else 0,
        per=trigger.per if trigger.for_each else 0,
        per_round=trigger.per_round,
        has_cost=trigger.cost != model.TriggerCost(),
        cost=Resources(**dict(trigger.cost)),
        gain=pack_reward(rules, trigger.gain),
        engineers=trigger.gain.engineers,
    )
    for count in Count:
        name = count.name.lower()
        packed.least[count] = max(one.get(name, -UNLIMITED) for one in (trigger.at_least, trigger.unlocks))
        packed.most[count] = trigger.at_most.get(name, UNLIMITED)
        packed.tested |= bit(count) if (packed.least[count], packed.most[count]) != (-UNLIMITED, UNLIMITED) else 0
    return packed


def pack_triggers(rules: Rules, components: Components, ids: Ids) -> None:
    """Pack them after the map and their holders. Raises `InputError` for one that makes no sense."""
    if len(every := triggers_in(components)) > MAX_TRIGGERS:
        raise InputError(f"The scenario has {len(every)} triggers, and there is room for {MAX_TRIGGERS}. Remove some.")
    rules.trigger_count = len(every)
    for number, (table, name, place, trigger) in enumerate(every):
        for key, fault in _faults(trigger, table is ADVANCED_TILES, components):
            raise InputError(f"{table.path}.{name}.triggers.{place}.{key} {fault}")
        tile = ids.tiles.number(name) if table is ADVANCED_TILES else NOWHERE
        rules.triggers[number] = _packed(trigger, rules, ids, tile)
        rules.awaited |= bit(rules.triggers[number].event)
        rules.triggers_on_own |= bit(number) if trigger.by != "rival" else 0
        rules.triggers_on_rivals |= bit(number) if trigger.by != "self" else 0
        if table is COMPANIES:
            rules.companies[ids.companies.number(name)].triggers |= bit(number)
        elif table is OFFICERS:
            rules.officers[ids.officers.number(name)].triggers |= bit(number)
        else:
            rules.tile_triggers[tile] |= bit(number)
