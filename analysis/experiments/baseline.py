"""Finds a what-if's baseline among the result sets nearby, so that no stored game is played twice."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.runner.replay import play_again
from evenkeel.simcore.runner.run import DEFAULT_FOLDER, SPOT_CHECKS
from evenkeel.simcore.store.manifest import MANIFEST, read_manifest
from evenkeel.simcore.store.results import ResultSet, shards_of
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.session import Entry, Session
from .arms import Arm

MAX_SEARCHED = 200


def _same_games(stored: ResolvedStudy, wanted: ResolvedStudy) -> int | None:
    if stored.model_copy(update={"scenarios": []}).digest() != wanted.model_copy(update={"scenarios": []}).digest():
        return None
    rule_data = [scenario.components for scenario in stored.scenarios]
    return rule_data.index(wanted.scenarios[0].components) if wanted.scenarios[0].components in rule_data else None


def stored_baselines(session: Session, baseline: Entry, beside: Path) -> Iterator[Arm]:
    """Yield the result sets that hold the baseline's games as this engine plays them. They are never extended."""
    patterns = (f"*/{MANIFEST}", f"*/{baseline.folder_name}/{MANIFEST}")
    found = {path.parent for place in (beside, DEFAULT_FOLDER) for pattern in patterns for path in place.glob(pattern)}
    for folder in sorted(found)[:MAX_SEARCHED]:
        with suppress(InputError):
            manifest = read_manifest(folder)
            if (number := _same_games(manifest.study, baseline.study)) is None:
                continue
            if games := next((gap.start for gap in manifest.missing(number)), manifest.games_stored(number)):
                results, engine = ResultSet(folder), manifest.study.engine(number, compiling=session.display.compiling)
                shard = shards_of(results, number)[0]
                play_again(folder, manifest, engine, shard, 0, min(shard.count, SPOT_CHECKS))
                yield Arm(results, number, games)
