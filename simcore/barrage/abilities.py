"""Which company (B11) and officer (B12) abilities apply now. Each acts in the chapter that it changes."""

from ..kernel.primitives import jit
from .rules import Rules
from .state import Player
from .terms import Ability, Structure


@jit
def company_has(player: Player, rules: Rules, ability: int) -> bool:
    """A company's ability is on from its third powerhouse (B11.1)."""
    return (
        rules.companies[player.company].ability == ability and player.built[Structure.POWERHOUSE] >= rules.ability_from
    )


@jit
def company_amount(player: Player, rules: Rules, ability: int) -> int:
    """The ability's number if the company has it switched on, otherwise 0."""
    return rules.companies[player.company].amount if company_has(player, rules, ability) else 0


@jit
def officer_has(player: Player, rules: Rules, ability: int) -> bool:
    return rules.officers[player.acting_officer].ability == ability


@jit
def officer_amount(player: Player, rules: Rules, ability: int) -> int:
    """The ability's number if the acting officer has it, otherwise 0."""
    officer = rules.officers[player.acting_officer]
    return officer.amount if officer.ability == ability else 0


@jit
def is_copier(rules: Rules, officer: int) -> bool:
    """Whether this is Mahiri, or an officer like her (B12.7)."""
    return rules.officers[officer].ability == Ability.COPY_OFFICER


@jit
def note_officer_use(player: Player) -> None:
    """Count one use of the player's own officer. For Mahiri the copy step is the use."""
    if player.acting_officer == player.officer:
        player.tally.officer_ability_uses += 1
