"""Builds positions from a few words, and plays them with moves in the notation that `replay` prints.

`B5L 2:1` is a dam with its level and drops; `C5R` is a conduit and `P10_0` a powerhouse. Only the listed
pieces are on the map, so a position need not be reachable in play.
"""

import copy
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import count

from evenkeel.simcore.barrage import machine, setup
from evenkeel.simcore.barrage.board import legal_sites, put_piece
from evenkeel.simcore.barrage.contracts import add_to_hand, kind_and_place, refill_contracts, turn_up
from evenkeel.simcore.barrage.data.expansion import expanded
from evenkeel.simcore.barrage.data.ids import Ids
from evenkeel.simcore.barrage.data.packing import pack_rules
from evenkeel.simcore.barrage.data.plans import make_plan
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.limits import MAX_FACE_UP
from evenkeel.simcore.barrage.output.notation import move_text, resources_text
from evenkeel.simcore.barrage.pending import Step, push_phase
from evenkeel.simcore.barrage.state import Dam, Segment, State
from evenkeel.simcore.barrage.terms import (
    NEUTRAL,
    NO_CONTRACT,
    NO_OFFICER,
    NO_TILE,
    NO_WORK,
    ContractKind,
    Structure,
)
from evenkeel.simcore.game.parameters import Change
from evenkeel.simcore.jit.primitives import bit, members
from evenkeel.simcore.jit.records import pack, unpack
from evenkeel.simcore.model.forward_model import Moves, Outcome

COMPANIES = ("usa", "germany", "italy", "france")
COUNTERS = ("vp", "credits", "excavators", "mixers", "engineers", "energy")
PLENTY = 20
LEEGHWATER = {"game.expansion": "leeghwater"}
IDS = Ids(BARRAGE.baseline)
ALL_IDS = Ids(expanded(BARRAGE.baseline))
"""These include the expansion's ids. The base game's keep their numbers."""
STRUCTURE_BY_LETTER = {"B": Structure.BASE, "C": Structure.CONDUIT, "P": Structure.POWERHOUSE}


@dataclass
class Seat:
    """What one company has. Lists of ids are separated by spaces."""

    pieces: str = ""
    officer: str | None = None
    vp: int = 10
    credits: int = PLENTY
    excavators: int = PLENTY
    mixers: int = PLENTY
    engineers: int = 12
    energy: int = 0
    hand: str = ""
    fulfilled: str = ""
    tiles: str = ""
    """Advanced tiles in the supply. The starting tiles are there too, unless they are on the wheel."""
    wheel: dict[int, str] = field(default_factory=dict)
    """The wheel's contents by position, such as `{5: "base, 4 excavators"}`."""
    constructions: int = 0
    copies: int = 0
    buildings: str = ""
    """The private buildings activated, each from its first empty building space."""
    works: str = ""


def names_in(names, mask):
    return {names[number] for number in members(mask)}


def first(number, pieces):
    """The first few pieces of a list."""
    return ", ".join(pieces.split(", ")[:number])


class Company:
    """One player of a game in words. Any other attribute is that of the player's record."""

    def __init__(self, game, seat):
        self.seat, self.record, self._marked = seat, game.state.players[seat], game.marked[seat]

    def __getattr__(self, name):
        return getattr(self.record, name)

    @property
    def changes(self):
        """The counters that have moved since the start, or since `Game.mark`."""
        moved = {name: getattr(self.record, name) - before for name, before in self._marked.items()}
        return {name: change for name, change in moved.items() if change}

    @property
    def tiles(self):
        return names_in(ALL_IDS.tiles, self.record.tiles)

    @property
    def wheel(self):
        wheel = {}
        for place, segment in enumerate(self.record.wheel):
            contents = sorted(names_in(ALL_IDS.tiles, segment.tiles))
            if segment.excavators or segment.mixers:
                contents.append(resources_text(segment.excavators, segment.mixers))
            if contents:
                wheel[place] = ", ".join(contents)
        return wheel

    @property
    def hand(self):
        return {ALL_IDS.contracts[contract] for contract in self.record.hand[: self.record.hand_size]}

    @property
    def fulfilled(self):
        return _contracts_in(self.record.fulfilled)

    @property
    def buildings(self):
        return names_in(ALL_IDS.buildings, self.record.buildings)

    @property
    def works(self):
        return names_in(ALL_IDS.works, self.record.works)

    def vp_from(self, source):
        return self.record.stats.vp_from[source]


class Game:
    """A game in progress. `game.italy` is a `Company`."""

    ids = ALL_IDS

    def __init__(self, state, rules):
        self.state, self.rules, self.moves = state, rules, Moves()
        self.mark()

    def __getattr__(self, name):
        if name not in ALL_IDS.companies.values():
            raise AttributeError(name)
        return next(player for player in self.players if ALL_IDS.companies[player.company] == name)

    def mark(self):
        """Count each company's `changes` from here."""
        self.marked = [{name: getattr(player, name) for name in COUNTERS} for player in self.state.players]

    # Moves

    def _listed(self):
        machine.advance(self.state, self.rules, self.moves)
        assert not self.state.faulted
        listed = {move_text(self.ids, move): move for move in self.moves.items[: self.moves.count]}
        assert len(listed) == self.moves.count, "a move is listed twice"
        return listed

    def legal(self, start=""):
        """The legal moves, or those that start in this way."""
        return {text for text in self._listed() if text.startswith(start)}

    def choices(self):
        """The legal moves within the turn or the income under way; none if it is over."""
        return set() if self.step in (Step.ACTION, Step.WATER_FLOW) else self.legal()

    def sites(self, building, ending=""):
        """The sites of the legal moves that read `<building> <site> <ending>`."""
        pattern = re.compile(rf"{building} (\w+) ?{ending}")
        return {match[1] for text in self.legal() if (match := pattern.fullmatch(text))}

    def play(self, *texts):
        """Make each move, which must be legal, and run on to the next choice or to the end of phase 2."""
        for text in texts:
            listed = self._listed()
            assert text in listed, f"{text!r} is not among {sorted(listed)}"
            machine.apply(self.state, self.rules, listed[text])
            self._run_until(Step.WATER_FLOW)
        return self

    def fork(self):
        fork = copy.copy(self)
        fork.state = unpack(State, pack(self.state)[0])
        return fork

    def outcomes(self, verb):
        """The game after each way through a choice that is split in steps, such as `take` or `drop`."""
        choices = self.choices()
        if not any(text.startswith(verb) for text in choices):
            return [self]
        return [outcome for text in choices for outcome in self.fork().play(text).outcomes(verb)]

    # Phases

    def _run_until(self, *steps):
        self.moves.count = 0
        while self.state.depth and self.step not in steps and not self.moves.count:
            machine.run_step(self.state, self.rules, self.moves)

    def _stop_acting(self, acting=()):
        """Drop the turn that is about to start, and let all but these companies have passed."""
        if self.step == Step.ACTION:
            self.state.depth -= 1
        assert self.step >= Step.NEXT_TURN, f"{self.step.name} is still to be resolved"
        if self.step == Step.NEXT_TURN:
            for player in self.players:
                player.record.passed = ALL_IDS.companies[player.company] not in acting

    def _skip_to(self, *steps):
        self._stop_acting()
        self._run_until(*steps)
        return self

    def phase_3(self):
        """Everyone passes, and the game stops after this phase."""
        return self._skip_to(Step.SCORE_ROUND)

    def phase_4(self):
        return self._skip_to(Step.END_ROUND, Step.SCORE_GAME)

    def phase_5(self):
        return self._skip_to(Step.START_ROUND)

    def next_round(self):
        """Stop at the first choice of the next round."""
        return self._skip_to()

    def final_scoring(self):
        assert self.state.round == self.rules.rounds
        self._skip_to()
        outcome = Outcome()
        machine.conclude(self.state, self.rules, outcome)
        return outcome

    def turn_of(self, *companies):
        """Let all the other companies pass. Call it between turns."""
        self._stop_acting(companies)
        self._run_until()
        return self

    # What is on the table

    @property
    def step(self):
        return Step(self.state.pending[self.state.depth - 1].step) if self.state.depth else None

    @property
    def players(self):
        return [Company(self, seat) for seat in range(self.state.player_count)]

    @property
    def order(self):
        players = self.players
        return [ALL_IDS.companies[players[seat].company] for seat in self.state.order[: len(players)]]

    @property
    def mover(self):
        self._listed()
        return ALL_IDS.companies[self.state.players[self.moves.seat].company]

    @property
    def dams(self):
        """Every dam as `B5L 2:1`, in the order of the map."""
        dams = {name: self.state.dams[site] for site, name in ALL_IDS.sites[Structure.BASE].items()}
        return ", ".join(f"{name} {dam.level}:{dam.drops}" for name, dam in dams.items() if dam.level)

    @property
    def waiting(self):
        drops = {name: self.state.waiting[number] for number, name in ALL_IDS.headstreams.items()}
        return {name: waiting for name, waiting in drops.items() if waiting}

    @property
    def face_up(self):
        """The private contracts on offer and the national ones still open."""
        return {ALL_IDS.contracts[number] for row in self.state.face_up for number in row if number != NO_CONTRACT}

    @property
    def piles(self):
        return _contracts_in(self.state.piles)

    @property
    def patents(self):
        offer = self.state.patents[: self.rules.patent_offers]
        return [None if tile == NO_TILE else ALL_IDS.tiles[tile] for tile in offer]

    @property
    def works(self):
        slots = self.state.expansion_board.works[: self.rules.leeghwater.work_slots]
        return [None if work == NO_WORK else ALL_IDS.works[work] for work in slots]


def _contracts_in(masks):
    places = {name: kind_and_place(number) for number, name in ALL_IDS.contracts.items()}
    return {name for name, (kind, place) in places.items() if masks[kind] & bit(place)}


@cache
def _components_with(changes):
    return BARRAGE.changed([Change(*change, "the test") for change in changes])


@cache
def _rules_with(changes):
    return pack_rules(_components_with(changes))


def rules_with(changes=None):
    """The rules record, with the values at some paths changed."""
    return _rules_with(tuple((changes or {}).items()))


def new_game(players=4, mode="assigned", number=0, fix=(), changes=None):
    """A game as the engine sets it up, at its first choice."""
    state, rules = State(), rules_with(changes)
    plan = make_plan(_components_with(tuple((changes or {}).items())), players, mode, fix)
    setup.set_up(state, rules, plan, 5, number, Outcome())
    game = Game(state, rules)
    game.legal()
    return game


def _pieces_in(text):
    """The structure, site, level and drops of each piece."""
    for name, level, drops in re.findall(r"(\w+)(?: (\d):(\d))?", text):
        structure = STRUCTURE_BY_LETTER[name[0]]
        yield structure, ALL_IDS.sites[structure].number(name), int(level or 1), int(drops or 0)


def _segment(text):
    machines = {noun: int(number) for number, noun in re.findall(r"(\d+) (excavator|mixer)", text)}
    tiles = ALL_IDS.tiles.mask(part for part in text.split(", ") if not part[0].isdigit())
    return Segment(tiles=tiles, excavators=machines.get("excavator", 0), mixers=machines.get("mixer", 0))


def _seat(state, rules, number, company, seat):
    officer = ALL_IDS.officers.number(seat.officer) if seat.officer else NO_OFFICER
    setup.seat_player(state, rules, number, ALL_IDS.companies.number(company), officer)
    state.order[number], player = number, state.players[number]
    for name in (*COUNTERS, "constructions", "copies"):
        setattr(player, name, getattr(seat, name))
    for structure, site, level, drops in _pieces_in(seat.pieces):
        for piece in [structure] + [Structure.ELEVATION] * (level - 1):
            assert legal_sites(state, rules, number, piece) & bit(site), f"cannot build {seat.pieces}"
            put_piece(state, rules, number, piece, site)
        if structure == Structure.BASE:
            state.dams[site].drops = drops
    on_wheel = 0
    for place, contents in seat.wheel.items():
        player.wheel[place] = _segment(contents)
        on_wheel |= player.wheel[place].tiles
    owned = player.tiles | ALL_IDS.tiles.mask(seat.tiles.split()) | on_wheel
    player.tiles = owned & ~on_wheel
    player.advanced_tiles = owned & ALL_IDS.tiles.mask(ALL_IDS.advanced_tiles.values())
    for name in seat.hand.split():
        add_to_hand(player, ALL_IDS.contracts.number(name))
    for name in seat.fulfilled.split():
        kind, place = kind_and_place(ALL_IDS.contracts.number(name))
        player.fulfilled[kind] |= bit(place)


def _lay_contracts(state, rules, face_up, held):
    for kind in ContractKind:
        state.face_up[kind] = [NO_CONTRACT] * MAX_FACE_UP
    for colour in (ContractKind.GREEN, ContractKind.YELLOW, ContractKind.RED):
        state.piles[colour] = rules.contract_piles[colour]
    for name in face_up + held:
        contract = ALL_IDS.contracts.number(name)
        kind, place = kind_and_place(contract)
        state.piles[kind] &= ~bit(place)
        if name in face_up:
            state.face_up[kind][state.face_up[kind].index(NO_CONTRACT)] = contract
    refill_contracts(state, rules)


def _stack_green_pile(state, names):
    """Piles are drawn lazily from the shuffle key, so search for a key that gives this order."""
    wanted, trial = [ALL_IDS.contracts.number(name) for name in names], State()
    pile = sum(bit(kind_and_place(contract)[1]) for contract in wanted)
    for key in count():
        trial.shuffle_key, trial.piles[ContractKind.GREEN] = key, pile
        trial.face_up[ContractKind.GREEN] = [NO_CONTRACT] * MAX_FACE_UP
        turn_up(trial, ContractKind.GREEN, len(wanted))
        if trial.face_up[ContractKind.GREEN][: len(wanted)] == wanted:
            state.shuffle_key, state.piles[ContractKind.GREEN] = key, pile
            return


def _set_up_expansion_board(state, rules, seats, buildings, works):
    """The private buildings named or activated are in play, from the top, with others to make up the number."""
    board, activated = state.expansion_board, [name for seat in seats.values() for name in seat.buildings.split()]
    named = [ALL_IDS.buildings.number(name) for name in buildings + activated]
    board.rows = rows = list(dict.fromkeys([*named, *ALL_IDS.buildings]))[: rules.leeghwater.buildings_in_play]
    board.buildings = sum(map(bit, rows))
    if works:
        board.works = [ALL_IDS.works.number(name) for name in works] + [NO_WORK] * (len(board.works) - len(works))
        board.work_pile, board.works_shown = board.work_pile | board.works_shown, ALL_IDS.works.mask(works)
    for player, seat in zip(state.players, seats.values(), strict=False):
        player.buildings = ALL_IDS.buildings.mask(seat.buildings.split())
        player.works = ALL_IDS.works.mask(seat.works.split())
        board.works_shown |= player.works
        for number in members(player.buildings):
            board.taken_spaces[number] |= board.taken_spaces[number] + 1
    board.work_pile &= ~board.works_shown


def position(
    *,
    players=4,
    round=1,
    phase=2,
    acting="",
    neutral="",
    waiting=None,
    face_up="",
    green_pile="",
    patents="",
    occupied="",
    copyable="",
    headstream_tiles="2 6 3 7",
    bonus="advanced_tiles",
    objective="red_sites",
    buildings="",
    works="",
    changes=None,
    **seats,
):
    """A standard game with a `Seat` for each company named, in turn order; the others follow.

    In phase 2 the first company is to move, and the others have passed unless `acting` names them. No
    national contract is open unless `face_up` names it. The default headstream tiles give no water in
    round 2, and the `bonus` tile is that of every round. `buildings` and `works` need `LEEGHWATER` among the `changes`.
    """
    state, rules = State(player_count=players, round=round), rules_with(changes)
    seats |= {company: Seat() for company in COMPANIES if company not in seats}
    seats = dict(list(seats.items())[:players])
    for _, site, level, drops in _pieces_in(neutral):
        state.dams[site] = Dam(owner=NEUTRAL, level=level, drops=drops)
        state.taken[Structure.BASE] |= bit(site)
    for number, (company, seat) in enumerate(seats.items()):
        _seat(state, rules, number, company, seat)
        state.players[number].passed = phase == 2 and number > 0 and company not in acting.split()
    for name, drops in (waiting or {}).items():
        state.waiting[ALL_IDS.headstreams.number(name)] = drops

    held = [name for seat in seats.values() for name in f"{seat.hand} {seat.fulfilled}".split()]
    _lay_contracts(state, rules, face_up.split(), held)
    if green_pile:
        _stack_green_pile(state, green_pile.split())
    setup.open_offices(state, rules)
    if rules.has_leeghwater:
        _set_up_expansion_board(state, rules, seats, buildings.split(), works.split())
        state.patent_pile, state.expansion_board.removed_patents = (
            state.patent_pile | state.expansion_board.removed_patents,
            0,
        )
    if patents:
        state.patents = [ALL_IDS.tiles.number(name) for name in patents.split()]
        state.patent_pile = sum(rules.tiles_of_level) & ~ALL_IDS.tiles.mask(patents.split())
    state.free_spaces &= ~ALL_IDS.spaces.mask(occupied.split())
    state.copyable_officers = ALL_IDS.officers.mask(copyable.split())
    state.headstream_tiles = [ALL_IDS.headstream_tiles.number(name) for name in headstream_tiles.split()]
    state.bonus_tiles = [ALL_IDS.bonus_tiles.number(bonus)] * rules.rounds
    state.objective = ALL_IDS.objectives.number(objective)

    if phase == 1:
        state.round -= 1
    push_phase(state, Step.START_ROUND if phase == 1 else Step.NEXT_TURN)
    game = Game(state, rules)
    if rules.trigger_count:
        game.ids = Ids(_components_with(tuple(changes.items())))
    game.legal()
    return game


STEP_COUNTER = {1: "base"}
"""A wheel on which `take_reward` can count up to four steps."""


def take_reward(game, company):
    """Take all that is on offer, and return the company's changes in the words of a reward (B9.1).

    Drops go to `HA`. A free structure is declined, and stands in the result as the sites that were offered.
    """
    taken = {}
    while choices := game.choices():
        if "drop HA" in choices:
            waiting = game.waiting.get("HA", 0)
            game.play("drop HA")
            part = "drops_wait" if game.waiting.get("HA", 0) > waiting else "drops_flow"
            taken[part] = taken.get(part, 0) + 1
        elif min(choices).startswith("gain"):
            machines = taken["machines"] = len(choices) - 1
            assert choices == {f"gain {resources_text(machines - mixers, mixers)}" for mixers in range(machines + 1)}
            game.play(f"gain {resources_text(machines, 0)}")
        else:
            _, structure, _ = max(choices).split()
            taken[f"build_{structure}"] = game.sites(f"free {structure}")
            game.play("decline")
    player = getattr(game, company)
    reward = player.changes | taken | {"rotate": min(player.wheel, default=1) - 1}
    reward["excavators"] = reward.get("excavators", 0) - taken.get("machines", 0)
    return {part: amount for part, amount in reward.items() if amount}
