"""Refuses components whose values are each within their limits, but do not make a game together."""

from itertools import pairwise, product

from ...errors import InputError, advice
from ..terms import OFF_MAP, Ability
from .components import Components
from .expansion import LEEGHWATER, SWITCH, SWITCH_ON
from .powers import ExpansionReward, Gain, TakePatent
from .tables import LINEUP

# The effects that refer to the piece just built, and the structure that they need it to be.
_EFFECT_NEEDS = {
    "credits_per_conduit_value": "conduit",
    "tile_energy_per_conduit_value": "conduit",
    "fill_raised_dam": "elevation",
    "use_building_action": "building",
    "pay_one_machine_kind": "building",
    "score_building_vp": "building",
}
_OF_THE_EXPANSION = {
    *(ability.name.lower() for ability in Ability if ability >= Ability.DROP_ON_OTHER_OWN_DAM),
    "building",
    "buildings",
    "external_works",
}
"""The abilities, and the things that a tile builds or a bonus tile counts, that need the expansion."""
MIN_AT_START = {"credits": 0, "excavators": 0, "mixers": 0, "engineers": 1}


def _require(holds: bool, path: str, problem: str) -> None:
    if not holds:
        raise InputError(f"{path} {problem}")


def _check_map(components: Components) -> None:
    board = components.map
    basins = {int(number): basin for number, basin in board.basins.items()}
    _require(bool(board.headstreams), "map.headstreams", "has none left, and a game needs one.")
    _require(
        any(basin.conduits for basin in basins.values()), "map.basins", "has no conduit left, and a game needs one."
    )
    links = {f"map.headstreams.{name}.river_to": one.river_to for name, one in board.headstreams.items()}
    for number, basin in basins.items():
        links[f"map.basins.{number}.river_to"] = basin.river_to
        links |= {f"map.basins.{number}.conduits.{name}.to": one.to for name, one in basin.conduits.items()}
    gone = min(set(links.values()) - {OFF_MAP, *basins}, default=None)
    paths = " and ".join(path for path, to in links.items() if to == gone)
    _require(gone is None, paths, f"cannot be {gone}, which is not on the map. Use a basin: {[*basins]}.")
    for name, headstream in board.headstreams.items():
        path = f"map.headstreams.{name}.river_to"
        _require(headstream.river_to in basins, path, f"cannot be {headstream.river_to}. Use a basin: {[*basins]}.")

    def reaches(start: int, goal: int) -> bool:
        found = [start]
        for number in found:
            found += [other for other in (basins[number].outlets if number in basins else ()) if other not in found]
        return goal in found

    for number, basin in sorted(basins.items(), reverse=True):
        lower = [other for other in basins if not reaches(other, number)]
        _require(
            basin.river_to == OFF_MAP or basin.river_to in lower,
            f"map.basins.{number}.river_to",
            f"cannot be {basin.river_to}: a river runs to a basin whose water does not come back. "
            f"Use one of {[*lower, OFF_MAP]}, where {OFF_MAP} leaves the map.",
        )
        fed = [other for other in lower if basins[other].powerhouses]
        for name, conduit in basin.conduits.items():
            _require(
                conduit.to in fed,
                f"map.basins.{number}.conduits.{name}.to",
                f"cannot be {conduit.to}: a conduit leads down to a basin with powerhouses. Use one of {fed}.",
            )


def _check_start(components: Components) -> None:
    start = components.start
    for resource, least in MIN_AT_START.items():
        for company, officer, seat in product(components.companies, components.officers, components.seats):
            handicaps = {
                f"companies.{company}": components.companies[company].handicap,
                f"officers.{officer}": components.officers[officer].handicap,
                f"pairings.{company}.{officer}": components.pairings[company][officer].handicap,
                f"seats.{seat}": components.seats[seat].handicap,
            }
            amounts = {path: getattr(handicap, resource) for path, handicap in handicaps.items()}
            total = getattr(start, resource) + sum(amounts.values())
            _require(
                total >= least,
                " with ".join(f"{path}.handicap.{resource}" for path, amount in amounts.items() if amount < 0),
                f"would start a player on {total} {resource}. The least is {least}.",
            )
    for key, tiles in (
        ("tiles_standard", start.tiles_standard),
        ("tiles_introductory", start.tiles_introductory),
    ):
        _require(len(set(tiles)) == len(tiles), f"start.{key}", "may name each tile only once.")
    powerhouses = start.pieces["powerhouse"]
    _require(
        len(components.construction.powerhouse_mixers) >= powerhouses,
        "construction.powerhouse_mixers",
        f"needs a cost for each of the {powerhouses} powerhouses.",
    )
    _require(
        len(components.powerhouse_row.production_bonus) > powerhouses,
        "powerhouse_row.production_bonus",
        f"needs {powerhouses + 1} numbers, for 0 to {powerhouses} powerhouses.",
    )


def _check_setup(components: Components) -> None:
    game, setup = components.game, components.setup
    for site, tile in setup.neutral_dam_tiles.items():
        path = f"setup.neutral_dam_tiles.{site}"
        _require(tile.level <= game.max_dam_level, f"{path}.level", "cannot be above game.max_dam_level.")
        _require(tile.drops <= tile.level, f"{path}.drops", f"cannot be above the dam's level, {tile.level}.")
    _require(bool(components.tiles.objective), "tiles.objective", "has no tile left, and a game needs one.")
    tiles, headstreams = len(setup.headstream_tiles), len(components.map.headstreams)
    _require(
        tiles >= headstreams,
        "setup.headstream_tiles",
        f"has {tiles} left, and each of the {headstreams} headstreams needs one. For a dry one, set its drops to 0.",
    )
    for key, table in LINEUP.items():
        names = list(table.entries(components))
        removed = set(table.places(components)) - set(table.replacements(components).values())
        chosen = [getattr(seat, key) for seat in setup.introductory]
        for seat, name in enumerate(chosen, 1):
            path = f"setup.introductory.{seat}.{key}"
            _require(name in names or name in removed, path, f"cannot be {name!r}. {advice(name, names)}")
            _require(name not in chosen[: seat - 1], path, f"cannot be {name!r}: another seat has it.")


def _check_actions(components: Components) -> None:
    slots = set()
    for name, space in components.actions.spaces.items():
        if isinstance(space.effect, TakePatent):
            slots.add(space.effect.take_patent)
        closing = f"must give something. To close the space, set actions.spaces.{name}.min_players to 5."
        _require(space.effect != Gain(), f"actions.spaces.{name}.effect", closing)
    for slot in range(1, components.game.patent_offers + 1):
        _require(slot in slots, "game.patent_offers", f"is too large: no action space takes slot {slot}.")


def _check_powers(components: Components) -> None:
    for name, tile in components.tiles.advanced.items():
        needs = _EFFECT_NEEDS.get(tile.effect.kind, tile.builds)
        _require(tile.builds == needs, f"tiles.advanced.{name}.builds", f"must be {needs}, for the tile's effect.")
    level = components.game.max_dam_level
    for table in ("companies", "officers"):
        for key, owner in reversed(getattr(components, table).items()):
            _require(
                owner.ability.kind != "top_level_capacity" or owner.ability.amount >= level,
                f"{table}.{key}.ability.capacity",
                f"cannot be below game.max_dam_level, {level}.",
            )


def _check_names(components: Components) -> None:
    for table in ("companies", "officers", "buildings"):
        owners = getattr(components, table)
        names = [owner.name.casefold() for owner in owners.values()]
        for key, owner in reversed(owners.items()):
            _require(owner.name.isprintable(), f"{table}.{key}.name", "must be one line of text.")
            _require(names.count(owner.name.casefold()) == 1, f"{table}.{key}.name", "is another's name too.")


def _check_track(components: Components) -> None:
    track, rounds = components.energy_track, components.game.rounds
    _require(
        len(track.section_starts) >= rounds,
        "energy_track.section_starts",
        f"needs an entry for each of the {rounds} rounds of game.rounds, or the last bonus could not be reached.",
    )
    for path, energies in (
        ("energy_track.section_starts", track.section_starts),
        ("energy_track.credits.*.from", [step.energy for step in track.credits]),
    ):
        _require(all(low < high for low, high in pairwise(energies)), path, f"must rise, but is {energies}.")


def _check_base_game(components: Components) -> None:
    values = {
        **{f"companies.{name}.ability": one.ability.kind for name, one in components.companies.items()},
        **{f"officers.{name}.ability": one.ability.kind for name, one in components.officers.items()},
        **{f"tiles.advanced.{name}.builds": one.builds for name, one in components.tiles.advanced.items()},
        **{f"tiles.bonus.{name}.counts": one.counts for name, one in components.tiles.bonus.items()},
    }
    for path, value in values.items():
        _require(value not in _OF_THE_EXPANSION, path, f"can be {value} only with the expansion. {SWITCH_ON}")


def _check_expansion(components: Components) -> None:
    board, buildings = components.leeghwater, components.buildings
    _require(
        (board is not None) == (components.game.expansion == LEEGHWATER), SWITCH, "must be named in full, with no *."
    )
    if board is None:
        _check_base_game(components)
        return
    _require(
        board.buildings_in_play <= len(buildings),
        "leeghwater.buildings_in_play",
        f"is {board.buildings_in_play}, but there are only {len(buildings)} private buildings. Lower it, or add one.",
    )
    for name, building in buildings.items():
        _require(
            getattr(building.action, "reward", None) != ExpansionReward(),
            f"buildings.{name}.action.reward",
            f"must give something. For a building that only scores, set buildings.{name}.action to none.",
        )


def check_components(components: Components) -> None:
    """Raise `InputError` for the first thing that is wrong."""
    for check in (
        _check_map,
        _check_start,
        _check_setup,
        _check_actions,
        _check_powers,
        _check_names,
        _check_track,
        _check_expansion,
    ):
        check(components)
