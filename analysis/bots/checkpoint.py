"""Saves what a tuning has done so far, so that it can go on after an interruption."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import check_files, content_of


class Test(BaseModel):
    """Records one sequential test of a change against the best weights before it."""

    after_games: int
    n: int
    win_rate: float | None
    low: float
    high: float
    verdict: str


class Checkpoint(BaseModel):
    identity: str
    best: list[float]
    centre: list[float]
    """It is the current mean of the evolution strategy's samples."""
    average: list[float]
    """It averages the centres, with more weight on the later ones, and is what gets tested."""
    generations: int = 0
    games: int = 0
    seconds: float = 0.0
    tests: list[Test] = []


def checkpoint_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.progress")


def earlier_work(out: Path, identity: str, command: str, force: bool) -> Checkpoint | None:
    """Return an interrupted tuning's checkpoint. Raises `InputError` if going on would overwrite anything else."""
    check_files([out], force)
    file, afresh = checkpoint_of(out), "choose another `out=`, or add `force=True` to start again"
    if not (saved := content_of(file)):
        weights = content_of(out)
        if weights and not force and not weights.startswith(f"# {command}\n".encode()):
            raise InputError(f"{out} is already there, from another command. Move it, {afresh}.")
        return None
    try:
        checkpoint = Checkpoint.model_validate_json(saved)
    except ValidationError:
        problem = f"{file} is damaged. Delete it, {afresh}."
    else:
        if checkpoint.identity == identity:
            return checkpoint
        problem = (
            f"{out} belongs to an unfinished tuning with other settings. "
            f"Run the command at its top to finish that, {afresh}."
        )
    if not force:
        raise InputError(problem)
    return None
