"""Says in a line what a component costs and does, from its rule data."""

from evenkeel.simcore.barrage.data import powers
from evenkeel.simcore.barrage.data.components import AdvancedTile, BasinsTile, Company, ObjectiveTile, Officer
from evenkeel.simcore.barrage.data.triggers import Trigger
from evenkeel.simcore.barrage.limits import MAX_VP
from evenkeel.simcore.files.notices import counted
from evenkeel.simcore.game.parameters import Part

_AMOUNTS = {
    "vp": "{} VP",
    "energy": "{} energy",
    "contract_energy": "{} energy that may fulfil a contract",
    "build_conduit": "a free conduit of up to ×{}",
    "fulfil_max": "fulfil a contract that needs up to {}",
    "produce": "produce at {:+}",
}
_NOUNS = {
    "credits": ("credit", ""),
    "excavators": ("excavator", ""),
    "mixers": ("mixer", ""),
    "engineers": ("engineer", ""),
    "machines": ("machine", " of your choice"),
    "rotate": ("wheel step", ""),
    "drops_wait": ("waiting drop", ""),
    "drops_flow": ("flowing drop", ""),
    "build_elevation": ("free elevation", ""),
    "build_powerhouse": ("free powerhouse", ""),
    "advanced_tile": ("advanced tile", ""),
    "take_contracts": ("contract", ""),
}
_OBJECTIVES = {
    "red_sites": "bases and powerhouses on sites with a fee",
    "strongest_area": "pieces in your strongest area",
    "weakest_area": "pieces in your weakest area",
    "linked_bases": "bases linked to your own conduit and powerhouse",
}


def amounts_text(part: Part) -> str:
    """Describe a reward, a cost or the effect of an action space."""
    words = []
    for name, value in part:
        if name == "fulfil_max" and value == MAX_VP:
            words.append("fulfil any contract in hand")
        elif name in _AMOUNTS and (value or name == "produce"):
            words.append(_AMOUNTS[name].format(value))
        elif name == "build_base" and value:
            words.append(f"a free base on a {' or '.join(value)}")
        elif value:
            words.append(counted(value, _NOUNS[name][0]) + _NOUNS[name][1])
    return ", ".join(words) or "nothing"


def space_cost_text(engineers: int, credits: int) -> str:
    return counted(engineers, "engineer") + (f", {counted(credits, 'credit')}" if credits else "")


def power_text(power: powers.Power) -> str:
    fields, values = type(power).model_fields, dict(power)
    if isinstance(reward := values.get("reward"), Part):
        return f"{fields['kind'].description}: {amounts_text(reward)}."
    numbers = [f"{fields[name].description}: {value}." for name, value in power if type(value) is int and value]
    spaces = [space_cost_text(space.engineers, space.fee) for space in values.get("spaces", ())]
    return " ".join(
        [
            f"{fields['kind'].description}.",
            *numbers,
            *([f"Each round's uses cost {'; '.join(spaces)}."] if spaces else []),
        ]
    )


def trigger_text(trigger: Trigger) -> str:
    terms = trigger.model_dump(exclude_defaults=True, exclude={"when", "gain", "cost"})
    limits = "; ".join(
        (name if value is True else f"{name} {value}").translate(str.maketrans("_", " ", "[]{}'"))
        for name, value in terms.items()
    )
    cost = f"pay {amounts_text(trigger.cost)} for " if any(value for _, value in trigger.cost) else ""
    return f"On {trigger.when.replace('_', ' ')}{limits and f' ({limits})'}: {cost}{amounts_text(trigger.gain)}."


def ability_lines(owner: Company | Officer | AdvancedTile, proviso: str = "") -> list[str]:
    """The `proviso` holds for the ability, and not for the triggers."""
    power = owner.effect if isinstance(owner, AdvancedTile) else owner.ability
    is_blank = power.kind == "none" and owner.triggers
    return [*([] if is_blank else [proviso + power_text(power)]), *map(trigger_text, owner.triggers)]


def objective_text(tile: ObjectiveTile | BasinsTile) -> str:
    if isinstance(tile, BasinsTile):
        return f"basins with at least {counted(tile.min_pieces, 'piece')} of yours"
    return _OBJECTIVES[tile.counts]
