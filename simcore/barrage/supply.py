"""Every gain and payment of a player's supply goes through one of these (B1.5)."""

from ..jit.primitives import jit
from .state import Player
from .terms import Source


@jit
def gain_vp(player: Player, vp: int, source: int) -> None:
    player.vp += vp
    player.stats.vp_from[source] += vp


@jit
def gain_credits(player: Player, credits: int) -> None:
    """An Automa holds none: it gains VP, and pays them, instead (A3.1)."""
    if player.is_automa:
        gain_vp(player, credits, Source.CREDITS)
    else:
        player.credits += credits


@jit
def pay_credits(player: Player, credits: int) -> None:
    gain_credits(player, -credits)


@jit
def gain_machines(player: Player, excavators: int, mixers: int) -> None:
    player.excavators += excavators
    player.mixers += mixers


@jit
def gain_energy(player: Player, energy: int) -> None:
    """Add track energy (B1.6)."""
    player.energy += energy


@jit
def can_afford(player: Player, engineers: int, credits: int) -> bool:
    return player.engineers >= engineers and player.credits >= credits


@jit
def place_engineers(player: Player, engineers: int, credits: int) -> None:
    """Take a space, and pay what it asks (B3.5)."""
    player.engineers -= engineers
    pay_credits(player, credits)
