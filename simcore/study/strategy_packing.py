"""Packs a bot's forbidden kinds and its rules for the loop, by one scenario's numbers for its components."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..game.game import Game
from ..game.parameters import Part
from ..game.strategy_words import by_word
from ..jit.primitives import bit
from ..model import strategy as kernel
from .bots import Manner
from .strategies import Rule, kinds_of

UNLIMITED = (1 << 31) - 1


def _named(game: Game[Any], components: Part, names: Mapping[str, Sequence[str]], path: str) -> Iterator[kernel.Named]:
    words = game.strategy_words
    families = by_word([*words.in_moves, *words.held])
    for word, own in names.items():
        for name in own:
            try:
                yield kernel.Named(family=families[word], number=words.find(components, families[word], name))
            except InputError as error:
                raise InputError(f"{path}.{word}: {str(error)[:1].lower()}{str(error)[1:]}") from None


def _mask_of(game: Game[Any], kinds: Sequence[str]) -> int:
    return sum(bit(kinds_of(game)[kind]) for kind in set(kinds))


def _packed(game: Game[Any], components: Part, rule: Rule, tally: int) -> kernel.Rule:
    tests = [
        kernel.Test(
            of=kernel.Named(family=kernel.NO_FAMILY, number=by_word(game.strategy_words.counts)[count]),
            least=rule.at_least.get(count, -UNLIMITED),
            most=rule.at_most.get(count, UNLIMITED),
        )
        for count in rule.at_least | rule.at_most
    ]
    for key, names, wanted in (("holds", rule.holds, 1), ("lacks", rule.lacks, 0)):
        held = _named(game, components, names, f"{rule.place}.{key}")
        tests += [kernel.Test(of=one, least=wanted, most=wanted) for one in held]
    named = list(_named(game, components, rule.involves, f"{rule.place}.{rule.verb}"))
    return kernel.Rule(
        prefers=rule.verb == "prefer",
        tally=tally,
        test_count=len(tests),
        named_count=len(named),
        kinds=_mask_of(game, rule.kinds),
        families=sum({bit(one.family) for one in named}),
        tests=tests,
        named=named,
    )


def kernel_strategy(game: Game[Any], components: Part, manner: Manner) -> kernel.Strategy | None:
    """A ban comes before every rule. Raises `InputError` if a rule names what the scenario does not have."""
    rules = [kernel.Rule(tally=kernel.NO_TALLY, kinds=_mask_of(game, manner.forbidden))] if manner.forbidden else []
    rules += [_packed(game, components, rule, tally) for tally, rule in enumerate(manner.rules)]
    return kernel.Strategy(count=len(rules), rules=rules) if rules else None
