"""Which company (B11) and officer (B12) abilities apply now. Each acts in the chapter that it changes.

A scenario can give a company an officer's kind of ability, or the reverse, so the chapters ask only for the kind.
"""

from ..jit.primitives import bit, has, jit, members
from .automa.terms import LevelFeature
from .rules import Rules
from .state import Player
from .terms import Ability, Structure


@jit
def company_has(player: Player, rules: Rules, ability: int) -> bool:
    """Whether the company has this ability and it is on, which it is from the third powerhouse (B11.1)."""
    return (
        rules.companies[player.company].ability == ability
        and player.built[Structure.POWERHOUSE] >= rules.ability_from
        and not has(player.missing_features, LevelFeature.COMPANY_ABILITY)
    )


@jit
def officer_has(player: Player, ability: int) -> bool:
    return player.officer_ability == ability


@jit
def has_ability(player: Player, ability: int) -> bool:
    return has(player.abilities, ability)


@jit
def automa_has(player: Player, ability: int) -> bool:
    """Whether the player is an Automa with this ability, which then changes its choices (A11)."""
    return player.is_automa and has_ability(player, ability)


@jit
def tile_in_effect(player: Player, structure: int, number: int) -> int:
    """To an Automa without tile effects, any tile is the structure's basic one (A2.6)."""
    return structure if has(player.missing_features, LevelFeature.TILE_EFFECTS) else number


@jit
def joint_amount(ability: int, first: int, second: int) -> int:
    """When company and officer have the same kind, gains add up, and of two prices or limits the better counts."""
    if ability == Ability.TOP_LEVEL_CAPACITY or ability == Ability.PRODUCTION_FLOOR:
        return max(first, second)
    is_price = (
        ability == Ability.FLAT_BASE_COST
        or ability == Ability.CONDUIT_WITH_MIXERS
        or ability == Ability.CREDITS_FOR_MACHINES
    )
    return min(first, second) if is_price else first + second


@jit
def ability_amount(player: Player, ability: int) -> int:
    """The ability's number if the player has it now, otherwise 0."""
    return player.ability_amounts[ability]


@jit
def update_abilities(player: Player, rules: Rules) -> None:
    """Work out which abilities apply, after a change of acting officer or a new powerhouse."""
    for ability in members(player.abilities):
        player.ability_amounts[ability] = 0
    officer, company = rules.officers[player.acting_officer], rules.companies[player.company]
    player.officer_ability, player.abilities = officer.ability, bit(officer.ability)
    player.ability_amounts[officer.ability] = officer.amount
    if company_has(player, rules, company.ability):
        player.abilities |= bit(company.ability)
        player.ability_amounts[company.ability] = company.amount
        if company.ability == officer.ability:
            player.ability_amounts[company.ability] = joint_amount(company.ability, company.amount, officer.amount)


@jit
def act_as(player: Player, rules: Rules, officer: int) -> None:
    """From now on this officer's ability applies: the player's own, or the one that Mahiri copies (B12.7)."""
    if officer != player.acting_officer:
        player.acting_officer = officer
        update_abilities(player, rules)


@jit
def cost_modifier(player: Player, rules: Rules, structure: int) -> int:
    """The machines that the player's abilities add to this structure's cost."""
    if not rules.has_cost_modifiers:
        return 0
    machines = rules.officers[player.acting_officer].cost_modifiers[structure]
    if company_has(player, rules, Ability.COST_MODIFIER):
        return machines + rules.companies[player.company].cost_modifiers[structure]
    return machines


@jit
def is_copier(rules: Rules, officer: int) -> bool:
    """Whether this is Mahiri, or an officer like her (B12.7)."""
    return rules.officers[officer].ability == Ability.COPY_OFFICER


@jit
def count_use(player: Player, rules: Rules, ability: int, uses: int) -> None:
    """Count uses of an ability for whichever of company and officer has it. For Mahiri the copy step is the use."""
    if company_has(player, rules, ability):
        player.stats.company_ability_uses += uses
    if rules.officers[player.officer].ability == ability:
        player.stats.officer_ability_uses += uses
