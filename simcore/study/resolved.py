"""Looks up every name and file of a study and checks every value, which gives what a manifest stores."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from ..errors import InputError, choose, quoted
from ..files.limits import MAX_GAMES, MAX_LISTED, MAX_SEED
from ..files.values import bounded
from ..game.decks import DeckGame
from ..game.game import Game, find_game
from ..game.lineup import DeckRequest, Lineup
from ..game.parameters import Part, flatten
from ..game.plugins import built_in_games
from ..jit.records import MAX_SEATS
from ..model.strategy import Strategy
from ..play.engine import Build, Engine
from ..play.scripts import Script
from .bots import DEFAULT_BOT, Bot, Manner, SeatBots, by_name, how_to_train, kernel_bot, kernel_network
from .openings import is_opening, openings_in, tidy_opening, without_openings
from .roster import bots_of
from .scenarios import BASELINE, CUSTOM, Scenario, load_scenarios
from .strategies import Rule
from .strategy_packing import kernel_strategy
from .students import student_in
from .study import Study, as_list, folder_of

_OPTIONAL_KEYS = ("decks", "field", "pilots", "target")
COLUMN_VERSION = 2


def _plain_manner(weights: dict[str, Any] | None) -> Manner:
    return Manner(policy="random" if weights is None else "heuristic")


def _with_bots(game: Game[Any], bots: list[str]) -> Game[Any]:
    return game.with_bots(bots) if isinstance(game, SeatBots) else game


class ResolvedScenario(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    description: str
    changes: dict[str, tuple[Any, Any]]
    """It maps each path that differs from the baseline to its value before and after."""
    cautions: list[str] = []
    """A reader of the results must be warned of these, such as that a deck is not legal."""
    components: dict[str, Any]


class ResolvedStudy(BaseModel):
    """With a game's number, this decides the whole of that game."""

    model_config = ConfigDict(frozen=True)

    game: str
    engine_version: int
    seed: int
    players: int
    setup: str
    fix: list[tuple[str, str]]
    bots: list[str]
    bot_weights: dict[str, dict[str, Any] | None]
    bot_manners: dict[str, Manner] = {}
    """It has each bot that does more than play at random, or play the move that its weights score best."""
    lineup: Lineup | None = None
    scenarios: list[ResolvedScenario]
    teams: int = 0
    target: float | None = None
    """These two are as `Game` has them, though a study may name another target."""
    column_version: int = 1
    """A result set is replayed and extended with its columns written as they were when it was begun."""

    @property
    def openings(self) -> dict[int, list[str]]:
        """Map each seat that is given its first moves, numbered from 0, to those moves."""
        return openings_in(self.fix)

    @property
    def rules(self) -> dict[str, tuple[Rule, ...]]:
        """Map each bot that has rules to them."""
        return {name: rules for name in self.bot_weights if (rules := self.bot(name).manner.rules)}

    @property
    def fair(self) -> float:
        """Return the rate at which a seat ought to win."""
        return 1 / (self.teams or self.players) if self.target is None else self.target / 100

    @property
    def roster(self) -> list[str]:
        """The kernel numbers the bots in this order."""
        return self.lineup.roster(self.bots) if self.lineup else self.bots

    @property
    def played_by(self) -> str:
        return " and ".join(self.bot_weights)

    def edition(self, scenario: int) -> str:
        """Name the edition of the rules that a scenario plays, for use in a sentence."""
        editions, options = find_game(self.game).editions, self.scenarios[scenario].components.get("options", {})
        if not editions:
            return f"version {self.engine_version} of the rules"
        published = editions["published"]
        played = {option: options.get(option, False) for option in published}
        if played == published:
            return "the published edition of the rules"
        unlike = [
            f"{option} = {json.dumps(played[option])} (published: {json.dumps(value)})"
            for option, value in published.items()
            if played[option] != value
        ]
        name = "the default" if played == editions["default"] else "a custom"
        return f"{name} edition of the rules, with {', '.join(unlike)}"

    @property
    def editions(self) -> str:
        played = {scenario.name: self.edition(number) for number, scenario in enumerate(self.scenarios)}
        if len(set(played.values())) == 1:
            return self.edition(0)
        return "; ".join(f"{edition} in {name}" for name, edition in played.items())

    def edition_note(self, scenario: int, values: Iterable[object]) -> str:
        """Return what a finding about these components must add, if their strength depends on the edition."""
        notes = find_game(self.game).edition_notes(self.scenarios[scenario].components.get("options", {}))
        named = {part for value in values for part in re.split(r"\W+", str(value))}
        return "".join(f" {note}" for key, note in notes.items() if key in named)

    def bot(self, name: str) -> Bot:
        weights = self.bot_weights[name]
        return Bot(name, name, self.bot_manners.get(name, _plain_manner(weights)), weights)

    def with_bots(self, bots: Sequence[Bot]) -> "ResolvedStudy":
        """Return the study with these bots, one for each player, and no pilots."""
        settings = {
            "bots": [bot.name for bot in bots],
            "bot_weights": {bot.name: bot.weights for bot in bots},
            "bot_manners": {bot.name: bot.manner for bot in bots},
            "lineup": self.lineup and self.lineup.model_copy(update={"pilots": {}}),
        }
        return self.model_copy(update=settings)

    def seated_game(self) -> Game[Any]:
        game = _with_bots(find_game(self.game), self.bots)
        return game.with_lineup(self.lineup, self.bots) if self.lineup and isinstance(game, DeckGame) else game

    def components(self, scenario: int) -> Part:
        model: type[Part] = find_game(self.game).model
        try:
            return model.model_validate(self.scenarios[scenario].components)
        except ValidationError as error:
            is_ours = self.game in built_in_games()
            fix = "Upgrade Evenkeel, or restore the manifest" if is_ours else "Run the study again into a new folder"
            raise InputError(
                f"This Evenkeel does not know the stored rule data of {self.game} (engine {self.engine_version}), at "
                f"{'.'.join(map(str, error.errors()[0]['loc']))}. {fix}."
            ) from None

    @property
    def has_field(self) -> bool:
        """Whether its decks are contenders that meet a field, and not each other."""
        return bool(self.lineup and self.lineup.field)

    def strategies(self, components: Part) -> list[Strategy | None]:
        game = find_game(self.game)
        packed = {name: kernel_strategy(game, components, self.bot(name).manner) for name in self.bot_weights}
        return [packed[name] for name in self.roster]

    def script(self, scenario: int) -> Script:
        game, components = self.seated_game(), self.components(scenario)
        return Script(self.openings, game.move_namer(components, game.pack_rules(components)), game.begins_turn)

    def engine(
        self, scenario: int, build: Build = Build.FAST, compiling: Callable[[int, int], None] = lambda *_: None
    ) -> Engine:
        game, components = self.seated_game(), self.components(scenario)
        plan = game.plan(components, self.players, self.setup, without_openings(self.fix))
        bots = {name: kernel_bot(game, self.bot(name)) for name in self.bot_weights}
        seated = [bots[name] for name in self.roster]
        networks = [kernel_network(find_game(self.game), self.bot(name)) for name in self.roster]
        students = [student_in(self.bot(name).weights) for name in self.roster]
        rules = game.pack_rules(components)
        guides = networks, students, self.strategies(components), self.script(scenario) if self.openings else None
        try:
            return Engine(game.forward_model, rules, plan, seated, self.seed, build, compiling, *guides)
        except Exception:
            game.explain_compile_failure()
            raise

    def _identity(self) -> dict[str, Any]:
        """Return all that decides the rows, which a scenario's description does not."""
        apart = {"scenarios", "lineup", "bot_manners", "teams", "target", "column_version"}
        identity = self.model_dump(mode="json", exclude=apart)
        if self.rules:
            identity["rules"] = {name: [rule.model_dump() for rule in own] for name, own in self.rules.items()}
        identity |= {} if self.target is None else {"target": self.target}
        if self.lineup:
            lineup = self.lineup.model_dump(mode="json")
            identity |= {key: lineup[key] for key in ("field", "pilots", "lists")} | {"decks": lineup["contenders"]}
        identity["scenarios"] = [scenario.name for scenario in self.scenarios]
        return identity | {"rule_data": [scenario.components for scenario in self.scenarios]}

    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self._identity()).encode()).hexdigest()[:8]

    def differences_from(self, stored: "ResolvedStudy") -> Iterator[str]:
        mine, theirs = self._identity(), stored._identity()
        for key in ("game", "engine_version", "seed", "players", "setup", "fix", "bots", "scenarios", *_OPTIONAL_KEYS):
            if key in mine and key in theirs and mine[key] != theirs[key]:
                yield f"{key.replace('_', ' ')} {quoted(theirs[key])} there, {quoted(mine[key])} here"
        if self.roster == stored.roster and self.bot_weights != stored.bot_weights:
            yield "the bots' weights"
        if self.roster == stored.roster and mine.get("rules") != theirs.get("rules"):
            yield "the bots' rules"
        lists, stored_lists = mine.get("lists", {}), theirs.get("lists", {})
        yield from (f"the cards of deck {name}" for name in lists if stored_lists.get(name, lists[name]) != lists[name])
        for new, old in zip(self.scenarios, stored.scenarios, strict=False):
            if new.name == old.name and new.components != old.components:
                paths = [path for path in new.changes | old.changes if new.changes.get(path) != old.changes.get(path)]
                if paths or lists == stored_lists:
                    yield f"in scenario {new.name}, {', '.join(paths[:5]) or 'the rule data'}"


def scenarios_of(study: Study) -> list[Scenario]:
    folder, origin = folder_of(study), f"{study.file} or `set=`" if study.file else "`set=`"
    game, sources, extra = find_game(study.game), as_list(study.scenarios), list(flatten(study.set, origin))
    if study.baseline is None:
        return load_scenarios(game, sources, extra, folder)
    (base,) = load_scenarios(game, [str(study.baseline)], [], folder)
    above = load_scenarios(game, sources, extra, folder) if sources or extra else []
    return [replace(scenario, changes=base.changes + scenario.changes) for scenario in above] or [base]


def _resolve_scenario(
    game: Game[Any],
    scenario: Scenario,
    components: Part,
    players: int,
    setup: str,
    fix: list[tuple[str, str]],
    cautions: list[str],
    bots: Sequence[Bot],
) -> ResolvedScenario:
    try:
        warnings = [*cautions, *game.warnings(components)]
        game.pack_rules(components)
        game.plan(components, players, setup, without_openings(fix))
        for bot in bots:
            kernel_strategy(game, components, bot.manner)
    except InputError as error:
        where = "" if scenario.name in (BASELINE, CUSTOM) else f"Scenario {scenario.name}: "
        raise InputError(f"{where}{error}") from None
    return ResolvedScenario(
        name=scenario.name,
        description=scenario.description,
        changes=game.differences(game.baseline, components),
        cautions=warnings,
        components=components.model_dump(mode="json", by_alias=True),
    )


def _lineup(game: Game[Any], study: Study, pilots: dict[str, str], scenarios: list[Scenario]) -> Lineup | None:
    decks, against = as_list(study.decks), as_list(study.against)
    if isinstance(game, DeckGame):
        request = DeckRequest(decks, against, list(pilots.items()), study.allow_illegal, folder_of(study))
        return game.choose_lineup(request, [scenario.changes for scenario in scenarios])
    values = {"decks": decks, "against": against, "pilots": pilots, "allow_illegal": study.allow_illegal}
    if given := [f"`{name}=`" for name, value in values.items() if value]:
        raise InputError(f"{game.title} is not played with decks. Leave out {' and '.join(given)}.")
    return None


def _check_counts(study: Study) -> None:
    """Refuse overlong lists before any of their items is looked up."""
    for what, count, most in (
        ("bots", sum(names.count(",") + 1 for names in as_list(study.bots)), MAX_SEATS),
        ("pilots", len(study.pilots), MAX_LISTED),
        ("fixed values", sum(len(as_list(values)) for values in study.fix.values()), MAX_LISTED),
    ):
        if count > most:
            raise InputError(f"A study can name at most {most} {what}, not {count:,}.")


def _target(game: Game[Any], study: Study) -> float | None:
    if study.target is None:
        return game.target
    if game.target is None:
        raise InputError(
            f"{game.title} is not solo or co-operative, so its fair win rate is fixed. Leave out `target=`."
        )
    return bounded(str(study.target).removesuffix("%"), "target, a win rate in percent,", 1, 99)


def _tidy_fix(game: Game[Any], components: Part, study: Study, bots: list[str]) -> list[tuple[str, str]]:
    given = {column: as_list(values) for column, values in study.fix.items()}
    openings = [tidy_opening(game, bots, column, given.pop(column)) for column in study.fix if is_opening(column)]
    if len(dict(openings)) < len(openings):
        raise InputError("`fix=` gives one seat two openings. Keep one.")
    return sorted({*openings, *(game.tidy_fix(components, column, one) for column in given for one in given[column])})


def _resolve(study: Study) -> ResolvedStudy:
    game = find_game(study.game)
    bounded(study.games, "games", 1, MAX_GAMES)
    _check_counts(study)
    setup = choose(study.setup or game.setups[0], game.setups, "set-up")
    bots, piloted = bots_of(game, study)
    players, seated = len(bots), [bot.name for bot in bots]
    game, named = _with_bots(game, seated), by_name([*bots, *piloted.values()])
    pilots = {deck: bot.name for deck, bot in piloted.items()}
    scenarios = scenarios_of(study)
    if (lineup := _lineup(game, study, pilots, scenarios)) and isinstance(game, DeckGame):
        game = game.with_lineup(lineup, seated)
        bots += [named[name] for name in lineup.pilots.values()]
        if len(lineup.roster(seated)) > MAX_SEATS:
            raise InputError(f"A study can have at most {MAX_SEATS} different bots, its pilots among them.")
    components = [game.changed(scenario.changes) for scenario in scenarios]
    fix = _tidy_fix(game, components[0], study, seated)
    cautions = [
        *game.fix_warnings(fix),
        *(f"Seat {seat + 1} is given its first moves, which affects every seat's rate." for seat in openings_in(fix)),
    ]
    if DEFAULT_BOT in seated and game.forward_model.score_moves is None:
        cautions.append(
            f"{game.title} has no heuristic and no network, so that bot plays at random. {how_to_train(game)}"
        )
    return ResolvedStudy(
        game=game.name,
        engine_version=game.version,
        seed=bounded(study.seed, "seed", 0, MAX_SEED),
        players=players,
        setup=setup,
        fix=fix,
        bots=seated,
        bot_weights={bot.name: bot.weights for bot in bots},
        bot_manners={bot.name: bot.manner for bot in bots if bot.manner != _plain_manner(bot.weights)},
        lineup=lineup,
        teams=game.teams,
        target=_target(game, study),
        column_version=COLUMN_VERSION,
        scenarios=[
            _resolve_scenario(game, scenario, changed, players, setup, fix, cautions, bots)
            for scenario, changed in zip(scenarios, components, strict=True)
        ],
    )


def resolve(study: Study) -> ResolvedStudy:
    """Raises `InputError` for anything that would stop the study from being played."""
    try:
        return _resolve(study)
    except InputError as error:
        if study.file is None or str(study.file) in str(error):
            raise
        raise InputError(f"{study.file}: {error}") from None
