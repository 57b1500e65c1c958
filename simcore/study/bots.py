"""Finds bots by their names, which are `KIND[+MODIFIER=VALUE...]` as docs/guide/bots.md describes."""

import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..errors import InputError, advice, choose, folded, quoted
from ..files.limits import MAX_LISTED
from ..files.text import is_file, plain, typed_path
from ..files.values import whole_number
from ..game.game import Game
from ..jit.records import Packed, Record
from ..play.context import BotConfig, Policy
from ..search.configs import lookahead_config, search_config
from .networks import NETWORK, SUFFIX, network_in, packed_network, read_network, shipped_network
from .strategies import RULES, Rule, checked_together, kinds_of
from .students import STUDENT, shipped_student
from .weights import (
    HEURISTIC,
    MAX_WEIGHT,
    description_of,
    has_only_rules,
    locate_weights,
    read_weights,
    rules_in,
    shipped_weights,
    weights_record,
)

RANDOM = "random"
LOOKAHEAD = "lookahead"
EXPERT = "expert"
SEARCH = "search"
DEFAULT_BOT = HEURISTIC
DEFAULT_SIMULATIONS = 200
MAX_SIMULATIONS = 100_000
MAX_BOT_LENGTH = 1000
_MODIFIERS = ("weights", "mistakes", "forbid", "prefer", RULES)
_REPEATABLE = ("forbid", "prefer")
_MODIFIER = re.compile(r"\s*(\w*)\s*[=:]?(.*)", re.DOTALL)


class SeatBots(ABC):
    """This is mixed into a `Game` that has bots which are kinds of seat, with rules of their own.

    The rules make such a seat's moves forced ones, so the state must say which seats these are.
    """

    seat_bots: dict[str, str]

    @abstractmethod
    def with_bots(self, bots: Sequence[str]) -> Game[Any]:
        """Return the game as one study plays it. `bots` has each player's bot by name, as the kernel numbers them."""


def seat_bots_of(game: Game[Any]) -> dict[str, str]:
    """Map each bot that plays by rules of its own to its description."""
    return game.seat_bots if isinstance(game, SeatBots) else {}


class Manner(BaseModel):
    model_config = ConfigDict(frozen=True)

    policy: Literal["random", "heuristic", "lookahead", "expert", "search"]
    simulations: int = 0
    mistakes: float = 0.0
    """The bot slips in this share of its decisions."""
    forbidden: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = Field((), repr=False)
    is_learning: bool = False
    """The bot explores, and its games give samples to train on."""


@dataclass(frozen=True)
class Bot:
    name: str
    """Result sets store this name, which is the same however it was typed and has no file's folder."""
    source: str
    """`--bots` finds the bot again by this."""
    manner: Manner
    weights: dict[str, Any] | None


def usual_weights(game: Game[Any]) -> dict[str, Any]:
    """Return the weights that a style or a file builds on."""
    return read_weights(game, shipped_weights(game)[HEURISTIC])


def _tastes_in(game: Game[Any], file: Path) -> dict[str, Any]:
    """The student plays for the default weights alone, as it would not heed a change to them."""
    weights = read_weights(game, file)
    is_usual = file == shipped_weights(game)[HEURISTIC] or has_only_rules(game, file)
    return weights | (shipped_student(game) if is_usual else {})


def has_expert(game: Game[Any]) -> bool:
    return shipped_network(game).is_file()


def how_to_train(game: Game[Any]) -> str:
    command = shlex.join(["evenkeel", "bots", "train", game.name, "--out", str(shipped_network(game))])
    return f"To have a bot learn it from the rules, run: {command}"


def _stands_in_for_heuristic(game: Game[Any]) -> bool:
    """A game that has a network and no heuristic is played by `expert` unless another bot is named."""
    return game.forward_model.score_moves is None and has_expert(game)


def _is_network(file: Path) -> bool:
    return file.suffix.lower() == SUFFIX


def known_bots(game: Game[Any]) -> dict[str, str]:
    """Return the built-in bots by name, each with a line that describes it."""
    styles = {name: description_of(file) for name, file in shipped_weights(game).items()}
    usual = (
        f"Scores its moves by {'a tiny network' if shipped_student(game) else 'rules of thumb'}, and plays the best."
    )
    if game.forward_model.score_moves is None:
        usual = f"This game has none, so it plays {'as expert' if has_expert(game) else 'at random'}."
    return {
        RANDOM: "Plays any legal move.",
        **styles,
        HEURISTIC: usual,
        **{f"{name}:{usual_weights(game).get(name, 0):.0f}": text for name, text in game.numbered_bots.items()},
        LOOKAHEAD: "Tries each promising move, and evaluates what follows.",
        **({EXPERT: "Judges its moves with a network that it learned by self-play."} if has_expert(game) else {}),
        f"{SEARCH}:{DEFAULT_SIMULATIONS}": "Monte Carlo tree search, with that many simulations a decision.",
        **seat_bots_of(game),
    }


def _number(name: str, least: int, most: int) -> int:
    kind, _, typed = name.partition(":")
    try:
        number = whole_number(typed)
    except ValueError:
        number = least - 1
    if not least <= number <= most:
        raise InputError(f"In {kind}:N, N must be a whole number from {least} to {most:,}, not {quoted(typed)}.")
    return number


def _rate(typed: str) -> float:
    text = plain(typed)
    try:
        rate = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        rate = -1.0
    if not 0 <= rate <= 1:
        raise InputError(f"mistakes must be a share from 0 to 1, such as 0.1 or 10%, not {quoted(typed)}.")
    return float(f"{rate:g}")


def _split(typed: str, folder: Path) -> tuple[str, dict[str, list[str]]]:
    parts = typed.replace("\uff0b", "+").split("+")
    ends = (end for end in range(len(parts), 1, -1) if is_file(folder / "+".join(parts[:end]).strip()))
    end = next(ends, 1)
    modifiers: dict[str, list[str]] = {}
    for part in parts[end:]:
        [(typed_name, value)] = _MODIFIER.findall(part.replace("\uff1d", "="))[:1]
        name = choose(typed_name, _MODIFIERS, "modifier of a bot called")
        if name in modifiers and name not in _REPEATABLE:
            raise InputError(f"{quoted(typed)} gives {name} twice. Keep one.")
        modifiers.setdefault(name, []).append(value.strip())
    return "+".join(parts[:end]).strip(), modifiers


def _named_file(game: Game[Any], file: Path) -> tuple[str, str]:
    style = next((name for name, shipped in shipped_weights(game).items() if shipped == file), None)
    if style:
        return style, style
    return (file.name if file.suffix else f"{file.name}.toml"), str(file)


def _kind(game: Game[Any], typed: str, folder: Path) -> Bot:
    name, styles = re.sub(r"\s*:\s*", ":", folded(typed)), shipped_weights(game)
    if name == RANDOM:
        return Bot(name, name, Manner(policy="random"), None)
    if name in seat_bots_of(game):
        return Bot(name, name, Manner(policy="heuristic"), {})
    if name == LOOKAHEAD:
        return Bot(name, name, Manner(policy="lookahead"), _tastes_in(game, styles[HEURISTIC]))
    if name == EXPERT and not has_expert(game):
        raise InputError(f"{game.title} has no {EXPERT} yet. {how_to_train(game)}")
    if name == EXPERT or (name == HEURISTIC and _stands_in_for_heuristic(game)):
        return Bot(EXPERT, EXPERT, Manner(policy="expert"), read_network(game, shipped_network(game)))
    if name.partition(":")[0] == SEARCH:
        count = DEFAULT_SIMULATIONS if name == SEARCH else _number(name, 1, MAX_SIMULATIONS)
        name = f"{SEARCH}:{count}"
        weights = read_network(game, shipped_network(game)) if has_expert(game) else usual_weights(game)
        return Bot(name, name, Manner(policy="search", simulations=count), weights)
    if (weight := name.partition(":")[0]) in game.numbered_bots:
        number = _number(name, 0, MAX_WEIGHT)
        name = f"{weight}:{number}"
        return Bot(name, name, Manner(policy="heuristic"), usual_weights(game) | {weight: number})
    file = styles.get(name, typed_path(typed, folder))
    if not is_file(file):
        if file.suffix == ".toml" or _is_network(file):
            raise InputError(
                f"There is no {'network' if _is_network(file) else 'weights'} file {file}. Check its name and folder."
            )
        raise InputError(f"There is no bot {quoted(typed)}. {advice(typed, known_bots(game))}")
    if _is_network(file):
        return Bot(*_named_file(game, file), Manner(policy="expert"), read_network(game, file))
    bot = Bot(*_named_file(game, file), Manner(policy="heuristic"), _tastes_in(game, file))
    if has_only_rules(game, file):
        bot = replace(_kind(game, HEURISTIC, folder), name=bot.name, source=bot.source)
    return replace(bot, manner=bot.manner.model_copy(update={RULES: tuple(rules_in(game, file))}))


def _rules_file(game: Game[Any], typed: str, folder: Path) -> Path:
    if not is_file(file := typed_path(typed, folder)):
        raise InputError(f"There is no file of rules {quoted(typed)}. Check its name and folder.")
    read_weights(game, file)
    if not has_only_rules(game, file):
        raise InputError(
            f"{file}: +rules takes a file that has [[rules]] and no weights. Play one with weights by itself, "
            "or give it to lookahead or search as +weights."
        )
    return file


def _kinds(game: Game[Any], modifiers: dict[str, list[str]], verb: str) -> list[str]:
    if verb in modifiers and not kinds_of(game):
        raise InputError(f"{game.title} has no kinds of action to {verb}. Leave out +{verb}.")
    return list(dict.fromkeys(choose(text, kinds_of(game), "kind of action") for text in modifiers.get(verb, ())))


def find_bot(game: Game[Any], typed: str, folder: Path = Path()) -> Bot:
    """Return the bot that a user named. Files are found relative to `folder`."""
    if len(typed) > MAX_BOT_LENGTH:
        raise InputError(f"A bot's name must be at most {MAX_BOT_LENGTH:,} characters: {quoted(typed)}.")
    kind, modifiers = _split(typed, folder)
    bot = _kind(game, kind, folder)
    name, source, weights, rules = bot.name, bot.source, bot.weights, list(bot.manner.rules)
    if modifiers and name in seat_bots_of(game):
        raise InputError(f"{name} plays by rules of its own, and takes no modifier. Write just {name}.")
    if "weights" in modifiers:
        if bot.manner.policy not in (LOOKAHEAD, SEARCH):
            raise InputError(f"Only lookahead and search take +weights. Name the style or file in place of {name}.")
        file = locate_weights(game, modifiers["weights"][0], folder)
        if _is_network(file) and bot.manner.policy == LOOKAHEAD:
            raise InputError(f"lookahead uses no network. Play {file} by itself, or as search+weights={file}.")
        weights = read_network(game, file) if _is_network(file) else _tastes_in(game, file)
        rules += [] if _is_network(file) else rules_in(game, file)
        short, whole = (text.removeprefix(f"{HEURISTIC}:") for text in _named_file(game, file))
        if short != HEURISTIC or NETWORK in (bot.weights or {}):
            name, source = f"{name}+weights={short}", f"{source}+weights={whole}"
    if RULES in modifiers:
        file = _rules_file(game, modifiers[RULES][0], folder)
        rules, (short, whole) = rules_in(game, file) + rules, _named_file(game, file)
        name, source = f"{name}+{RULES}={short}", f"{source}+{RULES}={whole}"
    if "mistakes" in modifiers and bot.name == RANDOM:
        raise InputError("random has no better move to miss. Leave out +mistakes.")
    mistakes = _rate(modifiers["mistakes"][0]) if "mistakes" in modifiers else 0.0
    forbidden, preferred = tuple(sorted(_kinds(game, modifiers, "forbid"))), _kinds(game, modifiers, "prefer")
    if both := [kind for kind in preferred if kind in forbidden]:
        raise InputError(f"{quoted(typed)} both forbids and prefers {both[0]}. Keep one.")
    rules = [*(Rule(name=f"+prefer={kind}", verb="prefer", kinds=[kind]) for kind in preferred), *rules]
    tail = f"+mistakes={mistakes:g}" if mistakes > 0 else ""
    tail += "".join(f"+forbid={action}" for action in forbidden) + "".join(f"+prefer={kind}" for kind in preferred)
    own = {"mistakes": mistakes, "forbidden": forbidden, RULES: checked_together(rules, name + tail)}
    return Bot(name + tail, source + tail, bot.manner.model_copy(update=own), weights)


def find_bots(game: Game[Any], names: Sequence[str], folder: Path = Path()) -> list[Bot]:
    if len(names) > MAX_LISTED:
        raise InputError(f"A list can name at most {MAX_LISTED} bots, not {len(names):,}.")
    return [find_bot(game, name, folder) for name in names]


def by_name(bots: Iterable[Bot]) -> dict[str, Bot]:
    """Index the bots by name. Raises `InputError` if two that play differently share a name."""
    named: dict[str, Bot] = {}
    for bot in bots:
        first = named.setdefault(bot.name, bot)
        if (first.weights, first.manner.rules) != (bot.weights, bot.manner.rules):
            raise InputError(f"{first.source} and {bot.source} would both be called {bot.name}. Rename one file.")
    return named


def kernel_network(game: Game[Any], bot: Bot) -> Packed | None:
    network = network_in(game, bot.weights)
    return packed_network(network.layers) if network else None


def kernel_bot(game: Game[Any], bot: Bot) -> tuple[BotConfig, Record]:
    model, manner = game.forward_model, bot.manner
    config = BotConfig(mistakes=manner.mistakes)
    weights = dict(bot.weights or {})
    config.has_network, config.is_learning = weights.pop(NETWORK, None) is not None, manner.is_learning
    config.has_student = weights.pop(STUDENT, None) is not None
    if manner.policy == LOOKAHEAD:
        config.policy, config.search = Policy.SEARCH, lookahead_config(model)
    elif manner.policy == SEARCH:
        config.policy, config.search = Policy.SEARCH, search_config(model, manner.simulations, config.has_network)
    elif manner.policy == EXPERT and model.network_support and model.network_support.expert.simulations:
        config.policy, config.search = Policy.SEARCH, model.network_support.expert
    else:
        config.policy = Policy.RANDOM if manner.policy == RANDOM else Policy.HEURISTIC
    if manner.policy == EXPERT and model.network_support:
        config.temperature = model.network_support.temperature
    return config, weights_record(model.weights, weights)
