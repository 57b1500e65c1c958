"""The records through which Python tells the loop what to play, and in which the loop keeps its place."""

from enum import IntEnum
from typing import Annotated

from ..jit.records import F64, I8, I32, I64, MAX_SEATS, Flag, Mask, Record
from ..jit.streams import Stream
from ..model.forward_model import Moves
from ..model.network_support import Objective
from ..model.search_support import Evaluation, SearchConfig
from ..search.state import Search

MAX_GAME_MOVES = 8192
NOBODY = -1


class Policy(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    SEARCH = 2


class BotConfig(Record):
    """This is all of a bot but its weights, whose record differs from game to game."""

    policy: I8
    mistakes: F64
    temperature: F64
    has_strategy: Flag
    search: SearchConfig
    has_student: Flag
    student: I8
    """This is its place among the loop's students."""
    has_network: Flag
    is_learning: Flag
    """The bot draws its moves by its network's logits, and leaves samples."""


class Start(Record):
    """The games of a batch are set up anew, unless this says that they go on from a given position."""

    is_given: Flag
    viewer: I8
    """All that this seat cannot know is drawn anew for each game, unless it is `NOBODY`."""
    has_opening: Flag
    opening: I64


class PlayContext(Record):
    """One thread's settings and progress are kept here, so that the loop can return in mid-search and resume."""

    seed: I64
    bots: Annotated[list[BotConfig], MAX_SEATS]
    """They are in the order of the study's list, not of the seats."""
    evaluation: Evaluation
    objective: Objective
    start: Start
    with_script: Mask
    """These seats begin each game by a script."""
    max_moves: I32
    stop_clock: I32
    """If it is not 0, a game stops when its clock comes to this, and leaves its features in `search`."""

    simulations_left: I32
    """The loop returns when these are used up, which gives Python a chance to stop it."""
    finished: I32
    in_game: Flag
    scripted: Mask
    """The loop returns at each choice of these seats, until Python takes them out."""
    is_asking: Flag
    """It has returned for that, and the move is still to be made."""
    streams: Annotated[list[Stream], MAX_SEATS]
    moves: Moves
    search: Search
    learner: I8
    """This seat is learning, and has made the game's latest decision."""
    notes_owner: I8
    """The simulations' notes were made with this bot's weights."""
    logged: I32
    log: Annotated[list[I64], MAX_GAME_MOVES]
    """After a batch, this holds every move of its last game."""
