"""Puts each legal move into a player's words, in a group, and ties it to its site, space or contract."""

from collections.abc import Hashable, Sequence

from evenkeel.simcore.barrage.costs import list_payments, site_fee, space_cost
from evenkeel.simcore.barrage.data.tables import triggers_in
from evenkeel.simcore.barrage.leeghwater.building_actions import access_cost
from evenkeel.simcore.barrage.leeghwater.buildings import building_fee, list_building_payments
from evenkeel.simcore.barrage.limits import SITES_PER_BASIN
from evenkeel.simcore.barrage.machine import advance, apply
from evenkeel.simcore.barrage.moves import Move, parts_of
from evenkeel.simcore.barrage.output.notation import move_text, resources_text
from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.production import production_amount
from evenkeel.simcore.barrage.rules import Technology
from evenkeel.simcore.barrage.state import State, Task
from evenkeel.simcore.barrage.terms import Structure
from evenkeel.simcore.files.notices import counted
from evenkeel.simcore.jit.records import pack, unpack
from evenkeel.simcore.model.forward_model import Moves

from ..run.position import Choice, Item, sentence_case
from .board import headstream_spot, site_spot
from .descriptions import space_cost_text, trigger_text
from .shelves import BANK, OFFICES, SEGMENT, Shelves

PROMPTS: dict[int, str] = {
    Step.ACTION: "Take an action.",
    **dict.fromkeys((Step.PAY, Step.PAY_FOR_BUILDING), "Choose how to pay."),
    Step.PRODUCE: "Produce: choose a dam, a conduit and the drops.",
    Step.MAY_PRODUCE: "You may produce.",
    Step.SECOND_PRODUCTION: "You may produce again, in another powerhouse.",
    **dict.fromkeys((Step.FULFIL, Step.FULFIL_PRIVATE, Step.FULFIL_SEVERAL), "You may fulfil a contract."),
    Step.FULFIL_ANOTHER: "You may fulfil another contract.",
    Step.MUST_FULFIL: "Fulfil a contract.",
    Step.GAIN_MACHINES: "Choose your machines.",
    Step.BUILD_FREE: "Place your free structure.",
    Step.DROPS_WAIT: "Put a drop on a headstream, where it waits.",
    Step.DROPS_FLOW: "Put a drop on a headstream. It flows at once.",
    Step.TAKE_CONTRACTS: "Take a contract.",
    Step.DISCARD: "Discard a contract.",
    Step.DRAFT_PAIR: "Draft a company and its officer.",
    Step.DRAFT_CONTRACT: "Draft a starting contract.",
    Step.MAY_USE_BUILDING: "You may use the building's action.",
    Step.BUY_WORK: "Buy an external work.",
    **dict.fromkeys((Step.DROP_ON_DAM, Step.DROP_ON_OTHER_DAM), "Put a drop behind a dam."),
    Step.RECOVER_TILE: "Take a tile back from the wheel.",
    Step.RECOVER_MACHINES: "Take machines back from the wheel.",
    Step.TAKE_PATENT: "Take an advanced tile.",
    Step.EXTRA_TURN: "You may take another turn.",
    Step.PAY_FOR_TRIGGER: "You may pay for an ability.",
}
_BUILDS = (Move.BUILD, Move.BUILD_BY_COPY, Move.BUILD_FREE)
_CONTRACTS = (Move.FULFIL, Move.TAKE_CONTRACT, Move.DISCARD, Move.DRAFT_CONTRACT)
_BUILDINGS = (Move.BUILD_BUILDING, Move.BUILD_BUILDING_BY_COPY, Move.USE_BUILDING)


class Chooser:
    def __init__(self, shelves: Shelves, seat: int) -> None:
        self._shelves, self._ids, self._rules, self._state = shelves, shelves.ids, shelves.rules, shelves.state
        self._seat, self._player, self._listed = seat, shelves.state.players[seat], Moves()

    def _spot(self, structure: int, site: int) -> str:
        return site_spot(structure, self._ids.sites[structure][site])

    def _paid(self, tile: Technology, fee: int) -> str:
        """Word the first of the payments just listed, with the construction space and the site's fee."""
        engineers, space_fee = space_cost(self._player, self._rules, tile)
        _, excavators, mixers, credits = parts_of(self._listed.items[0])
        machines = [resources_text(excavators, mixers)] * bool(excavators or mixers)
        others = ["or pay another way"] * (self._listed.count > 1)
        return ", ".join([*machines, space_cost_text(engineers, space_fee + fee + credits), *others])

    def _building_cost(self, structure: int, site: int, number: int) -> str:
        tile, self._listed.count = self._rules.tiles[number], 0
        list_payments(self._player, self._rules, structure, site, tile, self._listed)
        return self._paid(tile, site_fee(self._rules, structure, site, tile))

    def _production(self, index: int, move: int, task: Task) -> tuple[int, Choice]:
        (_, dam, conduit, drops), names = parts_of(move), self._ids.sites
        power, is_second = drops * self._rules.conduits[conduit].value, task.step == Step.SECOND_PRODUCTION
        energy = production_amount(self._player, self._rules, power, task.amount, is_second)
        route, detail = f"{names[Structure.BASE][dam]} via {names[Structure.CONDUIT][conduit]}", counted(drops, "drop")
        if self._state.conduit_owners[conduit] != self._seat:
            fee = self._shelves.components.foreign_conduit
            credits = counted(drops * fee.credits_to_owner, "credit")
            detail += f"; the conduit's owner gets {credits} from you, and {drops * fee.vp_to_owner} VP"
        keys = self._spot(Structure.BASE, dam), self._spot(Structure.CONDUIT, conduit)
        return energy, Choice(index, f"Produce {energy} energy from {route}", [f"From {route}"], keys, detail)

    def _best_production(self, move: int) -> list[str]:
        """Look at what a turbine space would allow, as a lone production is made without asking."""
        after, listed = unpack(State, pack(self._state)[0]), Moves()
        apply(after, self._rules, move)
        advance(after, self._rules, listed)
        task, moves = after.pending[max(0, after.depth - 1)], listed.items[: listed.count]
        found = [self._production(0, one, task) for one in moves if parts_of(one)[0] == Move.PRODUCE]
        best = max(found, key=lambda one: one[0])[1] if found else None
        return [f"At most {best.text.removeprefix('Produce ')}: {best.detail}."] if best else []

    def _private_building_cost(self, move: int) -> str:
        (kind, number, second, tile), player, rules = parts_of(move), self._player, self._rules
        if kind == Move.USE_BUILDING:
            return space_cost_text(*access_cost(player, rules, rules.leeghwater.buildings[number], second))
        self._listed.count = 0
        list_building_payments(player, rules, move, self._listed)
        return self._paid(rules.tiles[tile], building_fee(rules, second, rules.tiles[tile]))

    def choice(self, index: int, move: int) -> Choice:
        (kind, first, second, third), shelves = parts_of(move), self._shelves
        text = sentence_case(move_text(self._ids, move))

        def plain(groups: Sequence[str] = (), key: Hashable = None, detail: str = "") -> Choice:
            return Choice(index, text, groups, [] if key is None else [key], detail)

        def about(item: Item, *groups: str) -> Choice:
            return plain(groups, item.key, " ".join(item.lines))

        if kind == Move.USE_SPACE:
            item, office = shelves.action(first), shelves.spaces[first].office
            lines = self._best_production(move) if office == "turbine" else item.lines
            return Choice(
                index, item.title, [OFFICES[office]], [item.key], " ".join([f"{shelves.space_cost(first)}.", *lines])
            )
        if kind == Move.PAY_FOR_TRIGGER:
            return Choice(index, "Pay for it", detail=trigger_text(triggers_in(shelves.components)[first][3]))
        if kind == Move.BANK:
            credits = counted(first * shelves.components.actions.bank.credits_per_engineer, "credit")
            return Choice(index, f"Take {credits}", ["Bank"], [(BANK, 0)], counted(first, "engineer"))
        if kind in _BUILDS:
            groups = f"Build: {Structure(first).name.lower()}", f"Basin {self._ids.basins[second // SITES_PER_BASIN]}"
            cost = "" if kind == Move.BUILD_FREE else self._building_cost(first, second, third)
            return plain(groups, self._spot(first, second), cost)
        if kind == Move.PRODUCE:
            return self._production(index, move, self._state.pending[self._state.depth - 1])[1]
        if kind in _CONTRACTS:
            return about(item := shelves.contract(first), item.title.split()[0])
        if kind in _BUILDINGS:
            verb = "Use a building" if kind == Move.USE_BUILDING else "Build: building"
            return plain([verb, (item := shelves.building(first)).title], item.key, self._private_building_cost(move))
        if kind == Move.BUY_WORK:
            item, due = shelves.work(first), shelves.components.external_works[self._ids.works[first]].cost
            price = (due.excavators + due.mixers) * self._state.pending[self._state.depth - 1].amount
            return plain((), item.key, f"{counted(price, 'credit')}. {item.lines[-1]}")
        if kind == Move.COMPLETE_WORK:
            return about(shelves.work(first), "External works")
        if kind in (Move.RECOVER_TILE, Move.TAKE_PATENT):
            return about(shelves.tile(first))
        if kind == Move.COPY_OFFICER:
            space = self._rules.officers[self._player.officer].spaces[self._player.copies]
            lines = [f"{space_cost_text(space.engineers, space.fee)}.", *shelves.officer(first).lines]
            return plain(["Copy an officer"], detail=" ".join(lines))
        if kind == Move.DRAFT_PAIR:
            return Choice(index, f"Draft {(item := shelves.pair(first)).title}", (), [item.key])
        if kind == Move.DROP:
            return plain(key=headstream_spot(self._ids.headstreams[first]))
        if kind == Move.DROP_ON_DAM:
            return plain(key=self._spot(Structure.BASE, first))
        return plain(key=(SEGMENT, first) if kind == Move.RECOVER_MACHINES else None)
