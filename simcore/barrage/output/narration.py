"""A game's log: each move, and what it changed.

The log is made by running the rules uncompiled, one step at a time, and comparing the position before and
after. So it shows what the engine did, and holds no rule of its own.
"""

from collections.abc import Iterator

from ...files.notices import counted
from ...game.narrator import Narrator
from ...jit.primitives import members
from ...model.forward_model import Moves
from ..automa.plans import PREFIX
from ..data.components import Components
from ..data.ids import Ids
from ..final_scoring import rank_of
from ..machine import apply, run_step
from ..moves import Move, parts_of
from ..pending import Step
from ..rules import Rules
from ..state import State
from ..terms import NO_CONTRACT, NO_OFFICER, NO_TILE, NO_WORK, Source, Structure
from .notation import move_text

_RESOURCES = {"credits": "credit", "excavators": "excavator", "mixers": "mixer"}
_STEP_LABELS: dict[int, str] = {
    Step.ROTATE: "the wheel turns",
    Step.TILE_EFFECT: "the tile's effect",
    Step.INCOME: "income",
    Step.FILL_HEADSTREAMS: "headstreams fill",
    Step.WATER_FLOW: "water flows",
    Step.SCORE_ROUND: "round scoring",
    Step.SCORE_GAME: "final scoring",
}
_ONE_PLAYER_STEPS = (Step.ROTATE, Step.TILE_EFFECT, Step.INCOME)
_COLUMN_GAP = 2
_FACTS = dict[tuple[int | None, str], int]


class BarrageNarrator(Narrator):
    """Every seat sees all that it tells (B1.7)."""

    def __init__(self, components: Components, rules: Rules, state: State) -> None:
        self.ids, self.rules, self.state = Ids(components), rules, state
        self.seats = range(state.player_count)
        self.name_width = max(map(len, [*self.ids.companies.values(), f"seat {state.player_count}"]))

    def who(self, seat: int) -> str:
        player = self.state.players[seat]
        return self.ids.companies[player.company] if player.all_engineers else f"seat {seat + 1}"

    def column(self, seat: int) -> str:
        """The seat's name, padded so that the moves line up whichever companies play."""
        return self.who(seat).ljust(self.name_width + _COLUMN_GAP)

    def role(self, seat: int) -> str:
        """The seat's level if it is an Automa, and its officer if it has one."""
        player = self.state.players[seat]
        level = [PREFIX + self.ids.automa_levels[player.level]] if player.is_automa else []
        return ", ".join(level if player.officer == NO_OFFICER else [*level, self.ids.officers[player.officer]])

    def offer(self) -> list[str]:
        """The contracts, the patents and the external works on display."""
        return self.contracts() + self.patents() + self.works()

    def contracts(self) -> list[str]:
        return [self.ids.contracts[number] for row in self.state.face_up for number in row if number != NO_CONTRACT]

    def patents(self) -> list[str]:
        return [self.ids.tiles[tile] for tile in self.state.patents[: self.rules.patent_offers] if tile != NO_TILE]

    def works(self) -> list[str]:
        slots = self.state.expansion_board.works[: self.rules.leeghwater.work_slots]
        return [self.ids.works[work] for work in slots if work != NO_WORK]

    def automa_marks(self, free_spaces: int, offer: list[str]) -> list[str]:
        """What an action of the Automa's tile has done to the shared boards."""
        marks = {
            "blocks": [self.ids.spaces[space] for space in members(free_spaces & ~self.state.free_spaces)],
            "removes": [name for name in offer if name not in self.offer()],
            "turns up": [name for name in self.offer() if name not in offer],
        }
        return [f"{verb} {' '.join(names)}" for verb, names in marks.items() if names]

    def facts(self) -> _FACTS:
        """The numbers that the log follows, by their seat (None for the map) and name."""
        state, facts = self.state, _FACTS()
        for seat in self.seats:
            player = state.players[seat]
            for source in Source:
                facts[seat, f"VP ({source.name.lower().replace('_', ' ')})"] = player.stats.vp_from[source]
            facts |= {(seat, name): getattr(player, name) for name in ("energy", *_RESOURCES, "engineers")}
        for site, name in self.ids.sites[Structure.BASE].items():
            facts[None, name] = state.dams[site].drops
        return facts | {(None, name): state.waiting[number] for number, name in self.ids.headstreams.items()}

    def changes(self, before: _FACTS, actor: int | None) -> list[str]:
        """What differs from `before`: one item for each player affected, and one for the water."""
        found: dict[int | None, list[str]] = {}
        for (seat, name), now in self.facts().items():
            change = now - before[seat, name]
            if change and seat is None:
                found.setdefault(seat, []).append(f"{name} {before[seat, name]} to {now}")
            elif change:
                noun = name.removesuffix("s") if abs(change) == 1 else name
                found.setdefault(seat, []).append(f"{change:+} {noun}")
        labels = {seat: "" if seat == actor else f"{self.who(seat)} " for seat in self.seats} | {None: "drops: "}
        return [labels[seat] + ", ".join(found[seat]) for seat in sorted(found, key=lambda seat: labels[seat] != "")]

    def set_up(self) -> Iterator[str]:
        state, ids = self.state, self.ids
        rounds = range(self.rules.rounds)
        yield f"Objective: {ids.objectives[state.objective]}"
        yield "Bonus tiles: " + ", ".join(ids.bonus_tiles[state.bonus_tiles[index]] for index in rounds)
        yield "Headstreams, by round: " + "; ".join(
            f"{name} " + " ".join(str(self.rules.headstream_tiles[state.headstream_tiles[number]][i]) for i in rounds)
            for number, name in ids.headstreams.items()
        )
        yield "Neutral dams: " + ", ".join(
            f"{ids.sites[Structure.BASE][site]} (level {state.dams[site].level})"
            for site in members(state.taken[Structure.BASE])
        )
        if rows := state.expansion_board.rows[: self.rules.leeghwater.buildings_in_play]:
            yield "Private buildings: " + ", ".join(ids.buildings[number] for number in rows)
        if removed := state.expansion_board.removed_patents:
            yield "Advanced tiles left out: " + ", ".join(ids.tiles[tile] for tile in members(removed))

    def standing(self, seat: int) -> str:
        player, ids = self.state.players[seat], self.ids
        resources = ", ".join(counted(getattr(player, name), noun) for name, noun in _RESOURCES.items())
        hand = " ".join(ids.contracts[contract] for contract in player.hand[: player.hand_size]) or "none"
        buildings = " ".join(ids.buildings[number] for number in members(player.buildings))
        return (
            f"  {self.who(seat)} (seat {seat + 1}, {self.role(seat)}): "
            f"{player.vp} VP, {resources}; contracts in hand: {hand}{buildings and f'; buildings: {buildings}'}"
        )

    def round_heading(self) -> Iterator[str]:
        state, ids = self.state, self.ids
        yield ""
        yield f"Round {state.round} (bonus: {ids.bonus_tiles[state.bonus_tiles[state.round - 1]]})"
        yield from map(self.standing, state.order[: state.player_count])
        yield "  Contracts on display: " + " ".join(self.contracts())
        if patents := self.patents():
            yield "  Patents: " + " ".join(patents)
        if works := self.works():
            yield "  External works: " + " ".join(works)

    def automatic_step(self, step: int, seat: int, detail: int, before: _FACTS) -> Iterator[str]:
        if step == Step.START_ROUND:
            yield from self.round_heading()
        elif step == Step.TURN_TILE:
            player, deck, tiles = self.state.players[seat], self.state.deck, self.ids.automa_tiles
            if self.state.is_steered or (player.is_automa and player.engineers > 0):
                turned = f"actions of tile {tiles[deck.actions]}, criteria of tile {tiles[deck.criteria]}"
                yield f"{'':6}{self.column(seat)}({'steered by Mahiri: ' if self.state.is_steered else ''}{turned})"
        elif step == Step.TRIGGER:
            changes = self.changes(before, seat)
            yield f"{'':6}{self.column(seat)}(trigger {self.ids.triggers[detail]})" + (
                f"  [{'; '.join(changes)}]" if changes else ""
            )
        elif step in _ONE_PLAYER_STEPS:
            if changes := self.changes(before, seat):
                yield f"{'':6}{self.column(seat)}({_STEP_LABELS[step]})  [{'; '.join(changes)}]"
        elif step in _STEP_LABELS and (changes := self.changes(before, None)):
            yield f"{'':6}{_STEP_LABELS[step].capitalize()}:"
            yield from (f"{'':8}{change}" for change in changes)

    def until_choice(self, moves: Moves) -> Iterator[str]:
        state, moves.count = self.state, 0
        while moves.count == 0 and state.depth > 0 and not state.faulted:
            task, before = state.pending[state.depth - 1], self.facts()
            step, seat, detail = task.step, task.seat, task.detail
            run_step(state, self.rules, moves)
            if moves.count == 0:
                yield from self.automatic_step(step, seat, detail, before)

    def move(self, number: int, move: int, moves: Moves) -> Iterator[str]:
        state, before = self.state, self.facts()
        task = state.pending[state.depth - 1]
        seat, who, indent = task.seat, self.column(task.seat), "" if task.step == Step.ACTION else "  "
        boards = (state.free_spaces, self.offer()) if parts_of(move)[0] == Move.FOLLOW_TILE else None
        closed, owned = state.expansion_board.first_spaces_closed, state.players[seat].advanced_tiles
        apply(state, self.rules, move)
        marks = self.automa_marks(*boards) if boards else []
        if parts_of(move)[0] == Move.USE_SPACE:
            marks += [f"takes {self.ids.tiles[tile]}" for tile in members(state.players[seat].advanced_tiles & ~owned)]
        if state.expansion_board.first_spaces_closed != closed:  # L9.3
            marks.append("closes the cheap action space")
        changes = "; ".join(self.changes(before, seat) + marks)
        yield f"{number:4}  {who}{indent}{move_text(self.ids, move)}" + (f"  [{changes}]" if changes else "")

    def result(self, moves: Moves) -> Iterator[str]:
        if self.state.depth > 0:
            return
        yield ""
        yield "Result"
        for seat in sorted(self.seats, key=lambda seat: rank_of(self.state, seat)):
            player, rank = self.state.players[seat], rank_of(self.state, seat)
            yield f"  {rank}. {self.who(seat)} ({self.role(seat)}): {player.vp} VP"
