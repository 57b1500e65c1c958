"""Lists what lies beside the map: the action spaces, the offers, the scoring tiles and each player's board."""

from collections.abc import Iterator
from itertools import groupby

from evenkeel.simcore.barrage.data import powers
from evenkeel.simcore.barrage.data.components import ActionSpace, Components
from evenkeel.simcore.barrage.data.ids import Ids
from evenkeel.simcore.barrage.output.notation import resources_text
from evenkeel.simcore.barrage.rules import Rules
from evenkeel.simcore.barrage.state import Player, State
from evenkeel.simcore.barrage.terms import NO_CONTRACT, NO_OFFICER, NO_TILE, NO_WORK, Structure
from evenkeel.simcore.files.notices import counted
from evenkeel.simcore.jit.primitives import has, members

from ..run.position import Item, Shelf, sentence_case
from .descriptions import ability_lines, amounts_text, objective_text, power_text, space_cost_text

OFFICES = {
    "turbine": "Turbine station",
    "water": "Water management",
    "workshop": "Workshop",
    "shop": "Machinery shop",
    "contract": "Contract office",
    "patent": "Patent office",
}
BANK, ACTION, CONTRACT, TILE, BUILDING, WORK, PAIR, SEGMENT = range(8)
"""An item's key is one of these and a number."""


class Shelves:
    def __init__(self, components: Components, rules: Rules, state: State) -> None:
        self.components, self.rules, self.state, self.ids = components, rules, state, Ids(components)
        self._contracts = {
            key: (colour, contract) for colour, own in components.contracts.items() for key, contract in own.items()
        }
        self.spaces = {number: components.actions.spaces[key] for number, key in self.ids.spaces.items()}

    def contract(self, number: int) -> Item:
        colour, contract = self._contracts[key := self.ids.contracts[number]]
        return Item(
            (CONTRACT, number),
            f"{colour.capitalize()} {key}",
            [f"Needs {contract.need} energy.", f"Gives {amounts_text(contract.reward)}."],
        )

    def tile(self, number: int) -> Item:
        tile = self.components.tiles.advanced.get(key := self.ids.tiles[number])
        return Item((TILE, number), key, [f"Builds {tile.builds}.", *ability_lines(tile)] if tile else [])

    def building(self, number: int) -> Item:
        building = self.components.buildings[self.ids.buildings[number]]
        players = self.state.players[: self.state.player_count]
        builders = [self.company(player).title for player in players if has(player.buildings, number)]
        spaces = [
            space_cost_text(one.engineers, one.fee + building.price)
            for one in (building.first_space, building.other_spaces)
        ]
        lines = [
            f"Build for {amounts_text(building.cost)}: {building.vp} VP.",
            power_text(building.action),
            f"Use for {spaces[0]}, or {spaces[1]}.",
        ]
        return Item(
            (BUILDING, number), building.name, [*lines, *([f"Built: {', '.join(builders)}"] if builders else [])]
        )

    def work(self, number: int) -> Item:
        work = self.components.external_works[key := self.ids.works[number]]
        engineers = counted(self.rules.leeghwater.work_engineers, "engineer")
        lines = [f"Takes {engineers}, and {amounts_text(work.cost)} for good.", f"Gives {amounts_text(work.reward)}."]
        return Item((WORK, number), f"Work {key}", lines)

    def company(self, player: Player) -> Item:
        company = self.components.companies[self.ids.companies[player.company]]
        needed = counted(self.components.powerhouse_row.ability_from, "powerhouse")
        return Item(None, company.name, ability_lines(company, f"With {needed}: "))

    def officer(self, number: int) -> Item:
        officer = self.components.officers[self.ids.officers[number]]
        return Item(None, officer.name, ability_lines(officer))

    def pair(self, place: int) -> Item:
        drawn = self.state.draft[place]
        company, officer = self.company(Player(company=drawn.company)), self.officer(drawn.officer)
        lines = [f"{one.title}. {' '.join(one.lines)}" for one in (company, officer)]
        for name, incomes in self.components.companies[self.ids.companies[drawn.company]].income.items():
            lines.append(
                f"Incomes of {name}s: {'; '.join(amounts_text(one) for one in incomes if any(dict(one).values()))}."
            )
        return Item((PAIR, place), f"{company.title} with {officer.title}", lines)

    def action(self, number: int) -> Item:
        """Describe what a space does. The spaces that do the same at other fees share its key."""
        space = self.spaces[number]
        twins = [one for one, other in self.spaces.items() if _terms(other) == _terms(space)]
        if not isinstance(space.effect, powers.TakePatent):
            return Item((ACTION, twins[0]), sentence_case(amounts_text(space.effect)))
        if (tile := self.state.patents[space.effect.take_patent - 1]) == NO_TILE or not self.state.round:
            return Item((ACTION, twins[0]), "No patent", is_spent=True)
        return Item((TILE, tile), f"Patent {self.tile(tile).title}", self.tile(tile).lines)

    def space_cost(self, number: int) -> str:
        space = self.spaces[number]
        return space_cost_text(space.engineers, space.fee + space.price)

    def _actions(self) -> Iterator[Item]:
        for _, same in groupby(members(self.state.open_spaces), lambda number: _terms(self.spaces[number])):
            item, free = (
                self.action((twins := list(same))[0]),
                [one for one in twins if has(self.state.free_spaces, one)],
            )
            costs = [*dict.fromkeys(map(self.space_cost, free))] or ["Taken"]
            yield Item(item.key, item.title, [*item.lines, *costs], item.is_spent or not free)
        yield Item(
            (BANK, 0), "Bank", [f"{counted(self.components.actions.bank.credits_per_engineer, 'credit')} an engineer"]
        )

    def _scoring(self) -> Iterator[Item]:
        components, state, ids, track = self.components, self.state, self.ids, self.components.energy_track
        for place in range(components.game.rounds):
            bonus = components.tiles.bonus[ids.bonus_tiles[state.bonus_tiles[place]]]
            tiles = {
                name: self.rules.headstream_tiles[state.headstream_tiles[one]] for one, name in ids.headstreams.items()
            }
            lines = [
                f"{bonus.vp} VP each for {bonus.counts.replace('_', ' ')}, in full from "
                f"{track.section_starts[min(place, len(track.section_starts) - 1)]} energy",
                f"Drops: {', '.join(f'{name} {drops[place]}' for name, drops in tiles.items())}",
            ]
            yield Item(None, f"Round {place + 1}", lines, place + 1 < state.round)
        prizes = ", ".join(map(str, components.final_scoring.objective_vp))
        yield Item(
            None,
            "Objective",
            [f"{prizes} VP for the most {objective_text(components.tiles.objective[ids.objectives[state.objective]])}"],
        )
        lines = [
            f"Most: {track.first_vp} VP. Second: {track.second_vp} VP. None: {track.zero_energy_vp} VP.",
            f"A round's bonus loses {track.vp_lost_per_section_behind} VP for each earlier round's energy that you "
            "fall back to.",
            f"Credits: {', '.join(f'{step.credits} from {step.energy}' for step in track.credits)} energy.",
        ]
        yield Item(None, "Each round's energy", lines)

    def _construction(self, player: Player) -> Iterator[Item]:
        components, company = self.components, self.components.companies[self.ids.companies[player.company]]
        spaces = [
            space_cost_text(one.engineers, one.fee) for one in components.construction.spaces[player.constructions :]
        ]
        yield Item(None, "Construction spaces", spaces or ["Taken"], not spaces)
        for structure in Structure:
            name, built = structure.name.lower(), player.built[structure]
            incomes = next((own for key, own in company.income.items() if key == name), [])
            paying = [(place, amounts_text(gain)) for place, gain in enumerate(incomes, 1) if any(dict(gain).values())]
            lines = [f"{'Income' if place <= built else f'At {place}'}: {text}" for place, text in paying]
            if structure == Structure.POWERHOUSE:
                lines = [
                    f"At {place}: +{bonus} energy"
                    for place, bonus in enumerate(components.powerhouse_row.production_bonus)
                    if bonus
                ]
            most = next(count for key, count in components.start.pieces.items() if key == name)
            yield Item(None, f"{name.capitalize()}s: {built} of {most}", lines)

    def _wheel(self, player: Player) -> Iterator[Item]:
        for place in reversed(range(self.rules.wheel_segments)):
            segment = player.wheel[place]
            tiles = [f"{self.ids.tiles[tile]} tile" for tile in members(segment.tiles)]
            machines = [resources_text(segment.excavators, segment.mixers)] * bool(segment.excavators or segment.mixers)
            if tiles or machines:
                title = f"Back in {counted(self.rules.wheel_segments - place, 'step')}"
                yield Item((SEGMENT, place), title, [", ".join([*tiles, *machines])])

    def of_player(self, seat: int) -> list[Item]:
        player = self.state.players[seat]
        tiles = [self.tile(number) for number in members(player.tiles)]
        return [
            *map(self.contract, player.hand[: player.hand_size]),
            Item(None, "Tiles in the supply", [", ".join(tile.title for tile in tiles) or "None"]),
            *self._wheel(player),
            *map(self.tile, members(player.advanced_tiles)),
            *self._construction(player),
            self.company(player),
            *([] if player.officer == NO_OFFICER else [self.officer(player.officer)]),
        ]

    def shared(self) -> Iterator[Shelf]:
        state, board = self.state, self.state.expansion_board
        if not state.round:
            yield Shelf(
                "The draft",
                [
                    *map(self.pair, members(state.pairs_left)),
                    *map(self.contract, members(state.starting_contracts_left)),
                ],
            )
        yield Shelf("Action spaces", list(self._actions()), state.round > 0)
        rows = reversed(state.face_up)
        yield Shelf("Contracts on display", [self.contract(one) for row in rows for one in row if one != NO_CONTRACT])
        if self.components.leeghwater:
            yield Shelf("Private buildings", [self.building(one) for one in board.rows[: board.buildings.bit_count()]])
            works = board.works[: self.components.leeghwater.work_slots]
            yield Shelf("External works", [self.work(one) for one in works if one != NO_WORK])
        yield Shelf("Rounds and scoring", list(self._scoring()))


def _terms(space: ActionSpace) -> tuple[object, ...]:
    return space.office, space.price, space.effect
