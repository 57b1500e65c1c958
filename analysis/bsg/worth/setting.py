"""Holds what stays the same while decks are varied: the cards, the field, the bots and the seed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from evenkeel.simcore.bsg.data.components import Components, DeckTable, shipped_components
from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, make_deck, random_deck, reasons_illegal
from evenkeel.simcore.bsg.decks.legality import holds_banned
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.studies.blanks import NEVER_PLAYED
from evenkeel.simcore.bsg.studies.lineups import ALL_BUILT_IN
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import Out, check_files
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.game.lineup import Lineup
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve, scenarios_of
from evenkeel.simcore.study.study import Study, as_list

from ...session.budget import Budget
from ...session.folders import claim, experiment_folder
from ...session.session import Session, open_session

POOL_FIELD = "random:1..20"
"""Random decks seldom beat the built-in ones, and so uneven a contest would shrink every card's value."""
_STAND_IN, _STAND_IN_SEEDS = "(pool)", 200


def _apart_from_built_in(source: str) -> str:
    """A file such as rush.txt is called by its whole name, as the field has a `rush` of its own."""
    path = Path(source)
    return f"{path.name}={source}" if path.suffix and path.stem in shipped_components().decks else source


def check_study(study: Study) -> None:
    if find_game(study.game) is not BSG:
        raise InputError(f"{find_game(study.game).title} is not played with decks. Give a study of {BSG.name}.")
    if len(scenarios_of(study)) > 1:
        raise InputError("Decks are measured under one scenario at a time. Give just one.")


def stand_in(study: Study) -> str:
    """A study needs a deck to be checked, and the pool's are not built yet. This one is never played."""
    components, _ = BSG.decks_under([], scenarios_of(study)[0].changes)
    decks = shipped_components().decks

    def faults(deck: DeckTable) -> tuple[bool, int]:
        return holds_banned(components, deck), len(reasons_illegal(components, deck))

    best = min(decks, key=lambda name: faults(decks[name]))
    if holds_banned(components, decks[best]):
        seeds = range(_STAND_IN_SEEDS)
        usable = (seed for seed in seeds if not holds_banned(components, random_deck(shipped_components(), seed)))
        best = next((f"random:{seed}" for seed in usable), best)
    return f"{_STAND_IN}={best}"


@dataclass(frozen=True)
class Setting:
    """Holds a checked study of one scenario that has a field."""

    study: ResolvedStudy
    lineup: Lineup
    decks: list[NamedDeck]
    flags: str
    """These are `run`'s options for all but those decks."""
    sources: list[str]

    @classmethod
    def of(cls, study: Study) -> "Setting":
        """Unless the study has a field, its decks meet the built-in ones, and the pool's random decks their like."""
        check_study(study)
        sources = as_list(study.decks)
        given = sources if study.against else list(map(_apart_from_built_in, sources))
        field = study.against or (ALL_BUILT_IN if sources else POOL_FIELD)
        resolved = resolve(replace(study, decks=given or stand_in(study), against=field))
        assert resolved.lineup is not None
        lists = resolved.scenarios[0].components["decks"]
        names = resolved.lineup.contenders if sources else []
        decks = [NamedDeck(name, make_deck(base_of(lists[name]), cards_of(lists[name]))) for name in names]
        flags = flags_of(replace(study, decks=()), resolved).partition(" ")[2]
        return cls(resolved, resolved.lineup, decks, flags, sources)

    @cached_property
    def components(self) -> Components:
        return Components.model_validate(self.study.scenarios[0].components)

    @cached_property
    def pool(self) -> list[str]:
        """Return the cards that a deck may be given: none is banned, or a scenario's blank."""
        cards = self.components.cards
        return sorted(key for key in cards if not self.components.is_banned(key) and cards[key].effect != NEVER_PLAYED)

    @property
    def bots(self) -> str:
        return self.study.played_by

    @property
    def warnings(self) -> list[str]:
        """A changed card that no deck holds yet may still be played here, so there is no warning of that."""
        return [text for text in self.study.scenarios[0].cautions if not text.startswith("These changed cards")]

    @property
    def _identity(self) -> dict[str, object]:
        study = self.study
        return {
            "decks": [named.deck for named in self.decks],
            "field": [(self.components.decks[name], weight) for name, weight in self.lineup.field],
            "scenario": {path: after for path, (_, after) in study.scenarios[0].changes.items()},
            "bots": [study.bots, self.lineup.pilots, study.bot_weights],
            "players": study.players,
            "seed": study.seed,
            "engine version": study.engine_version,
        }

    @contextmanager
    def opened(
        self,
        name: str,
        limits: Mapping[str, object],
        budget: Budget,
        out: Out,
        workers: int | None,
        scheduler: Scheduler,
        progress: bool,
        force: bool,
        writes: Sequence[str] = (),
    ) -> Iterator[tuple[Path, Session]]:
        """Open the folder and the session of the command of that name, which `writes` some files there."""
        folder = experiment_folder(out, f"deck-{name}", [self.study], limits, force)
        check_files([folder / file for file in writes], force)
        with (
            open_session(BSG.name, workers, scheduler, progress, force) as session,
            session.journaled(folder, {"command": f"deck {name}", **self._identity, **limits}, budget) as journaled,
        ):
            claim(folder, f"deck-{name}")
            yield folder, journaled

    def command(self, name: str, **options: Any) -> str:
        return command_line(f"deck {name}", *self.sources, flags=self.flags, **options)
