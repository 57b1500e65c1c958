"""The construction wheel (B5.6). A segment's index is its position; 0 is the open segment."""

from ..jit.primitives import clear, copy_into, jit
from .rules import Rules
from .state import Player
from .supply import gain_machines

OPEN_SEGMENT = 0


@jit
def load_wheel(player: Player, tiles: int, excavators: int, mixers: int) -> None:
    """Move a tile (as a mask, which may be empty) and machines from the supply to the open segment."""
    segment = player.wheel[OPEN_SEGMENT]
    segment.tiles, segment.excavators, segment.mixers = tiles, excavators, mixers
    player.tiles &= ~tiles
    player.excavators -= excavators
    player.mixers -= mixers


@jit
def rotate(player: Player, rules: Rules, steps: int) -> None:
    """Turn the wheel. What a step brings round to the open segment goes back to the supply."""
    last = rules.wheel_segments - 1
    for _ in range(min(steps, rules.wheel_segments)):
        returning = player.wheel[last]
        player.tiles |= returning.tiles
        gain_machines(player, returning.excavators, returning.mixers)
        for position in range(last, OPEN_SEGMENT, -1):
            copy_into(player.wheel[position], player.wheel[position - 1])
        clear(player.wheel[OPEN_SEGMENT])


@jit
def tiles_on_wheel(player: Player, rules: Rules) -> int:
    tiles = 0
    for position in range(rules.wheel_segments):
        tiles |= player.wheel[position].tiles
    return tiles
