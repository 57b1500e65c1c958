"""Turns `--deck`, `--against` and `--pilot` into a lineup, and says what is amiss with its decks."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ...errors import MAX_LISTED, InputError, choose, quoted
from ...files.text import plain, typed_path
from ...game.lineup import DeckRequest, Lineup
from ...game.parameters import Change
from ..data.components import Components
from ..decks import NamedDeck, base_of, cards_of, check_deck, load_deck
from ..limits import MAX_DECKS
from .card_changes import with_card_changes

ALL_BUILT_IN = "builtin"
_RANDOM = re.compile(r"(?:[^=]*=)?\s*random:[^:]*", re.IGNORECASE)
_SEED_RANGE = re.compile(r"random:\s*([0-9]{1,16})\s*(?:\.\.|-)\s*([0-9]{1,16})", re.IGNORECASE)


class DeckReader:
    """Reads a study's decks, each once for all its scenarios."""

    def __init__(self, baseline: Components, scenarios: Sequence[Sequence[Change]], folder: Path) -> None:
        self._baseline, self._scenarios, self._folder = baseline, scenarios, folder
        self._count = 0

    def _make_room(self, decks: int) -> None:
        self._count += decks
        if self._count > MAX_DECKS:
            raise InputError(f"A study can have at most {MAX_DECKS} decks, its field among them.")

    @cached_property
    def _pools(self) -> list[Components]:
        """Where a file's cards are looked up: the baseline with all that the scenarios add, then each scenario."""
        changed = [with_card_changes(self._baseline, changes)[0] for changes in self._scenarios if changes]
        tables = {
            table: {key: face for pool in [*changed, self._baseline] for key, face in getattr(pool, table).items()}
            for table in ("bases", "cards")
        }
        return [self._baseline.model_copy(update=tables), *changed]

    def _is_file(self, source: str) -> bool:
        files = (source, source.partition("=")[2].strip())
        return any(file and os.path.exists(typed_path(file, self._folder)) for file in files)  # noqa: PTH110 (never raises)

    def _one(self, source: str) -> NamedDeck:
        if not self._is_file(source):
            return load_deck(self._baseline, source, self._folder)
        first, *others = self._pools
        try:
            return load_deck(first, source, self._folder)
        except InputError:
            for pool in others:
                with suppress(InputError):
                    return load_deck(pool, source, self._folder)
            raise

    def read(self, source: str) -> list[NamedDeck]:
        """The decks that one source means: `builtin` and `random:1..30` are several."""
        name, _, typed = plain(source).rpartition("=")
        seeds = _SEED_RANGE.fullmatch(typed.strip())
        if not (seeds or typed.strip().casefold().replace("-", "") == ALL_BUILT_IN) or (name and self._is_file(source)):
            self._make_room(1)
            return [self._one(source)]
        if name:
            raise InputError(f"{quoted(source)} gives one name to several decks. Leave out {name}=.")
        if not seeds:
            self._make_room(len(self._baseline.decks))
            return [NamedDeck(name, dict(deck)) for name, deck in self._baseline.decks.items()]
        if not 0 <= int(seeds[2]) - int(seeds[1]) < MAX_DECKS:
            raise InputError(f"{quoted(source)} must be 1 to {MAX_DECKS} seeds, the lowest first, as in random:1..30.")
        self._make_room(int(seeds[2]) - int(seeds[1]) + 1)
        return [self._one(f"random:{seed}") for seed in range(int(seeds[1]), int(seeds[2]) + 1)]

    def read_all(self, sources: Sequence[str]) -> list[NamedDeck]:
        """Read decks, whose names must differ. No source at all means the built-in ones."""
        decks = [named for source in sources or [ALL_BUILT_IN] for named in self.read(source)]
        _refuse_namesakes(decks, "`decks=`")
        return decks

    def weighted(self, source: str) -> list[tuple[NamedDeck, float]]:
        """Read `DECK[:WEIGHT]`. In `random:7` the number is a seed, and `random:7:2` has a weight too."""
        deck, colon, typed = source.rpartition(":")
        weight = 1.0
        if colon and not _RANDOM.fullmatch(source) and not self._is_file(source):
            with suppress(ValueError):
                weight, source = float(plain(typed).strip().removesuffix("%")), deck
        if not 0 < weight < math.inf:
            raise InputError(f"`against=` {source}: a weight must be a number above 0, not {quoted(typed)}.")
        return [(named, weight) for named in self.read(source)]


def _refuse_namesakes(decks: Sequence[NamedDeck], flag: str) -> None:
    names = [named.name for named in decks]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"Two decks are called {quoted(name)}. Drop one, or name it with {flag} NAME=FILE.")


def _pilots(request: DeckRequest, names: list[str]) -> dict[str, str]:
    pilots = {}
    for typed, bot in request.pilots:
        exact = [name for name in (typed, Path(typed).stem) if name in names]
        pilots[exact[0] if exact else choose(typed, names, "deck in this study for `pilots=` called")] = bot
    return {name: pilots[name] for name in names if name in pilots}


def choose_lineup(baseline: Components, request: DeckRequest, scenarios: Sequence[Sequence[Change]]) -> Lineup:
    reader = DeckReader(baseline, scenarios, request.folder)
    contenders = reader.read_all(request.decks)
    field = [entry for source in request.against for entry in reader.weighted(source)]
    _refuse_namesakes([named for named, _ in field], "`against=`")
    lists = {named.name: named.deck for named in contenders}
    for named, _ in field:  # a deck may be in its own field
        if lists.setdefault(named.name, named.deck) != named.deck:
            _refuse_namesakes([named, named], "`against=`")
    return Lineup(
        contenders=[named.name for named in contenders],
        field=[(named.name, weight) for named, weight in field],
        pilots=_pilots(request, list(lists)),
        lists=lists,
        allow_illegal=request.allow_illegal,
    )


def _idle_changes(baseline: Components, components: Components, lineup: Lineup) -> Iterator[str]:
    """Warn of the changed or new cards, bases and decks that no game will see."""
    decks = [components.decks[name] for name in lineup.lists]
    in_play = {
        "bases": {base_of(deck) for deck in decks},
        "cards": {key for deck in decks for key in cards_of(deck)},
        "decks": set(lineup.lists),
    }
    banned = {key for deck in lineup.lists.values() for key in (base_of(deck), *cards_of(deck))}
    banned = set(filter(components.is_banned, banned))
    for table, played in in_play.items():
        before, after = getattr(baseline, table), getattr(components, table)
        changed = [key for key in after if after[key] != before.get(key)]
        if idle := [key if table == "decks" else after[key].name for key in changed if key not in played | banned]:
            more = f" and {len(idle) - MAX_LISTED} more" if len(idle) > MAX_LISTED else ""
            yield f"These changed {table} are not played in this study: {'; '.join(idle[:MAX_LISTED])}{more}."


def deck_warnings(baseline: Components, components: Components, lineup: Lineup) -> list[str]:
    """List the warnings about a lineup. Every illegal deck is refused at once, unless the lineup allows them."""
    found, refusals = [], []
    for name in lineup.lists:
        try:
            named = NamedDeck(name, components.decks[name])
            if reasons := check_deck(components, named, allow_illegal=lineup.allow_illegal):
                found.append(
                    f"Deck {name} is illegal, and is played only because illegal decks are allowed. {' '.join(reasons)}"
                )
        except InputError as error:
            refusals.append(str(error))
    if refusals:
        raise InputError("\n".join(refusals))
    return [*found, *_idle_changes(baseline, components, lineup)]
