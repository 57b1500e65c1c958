"""What a tuning has done so far, and the file that lets it go on after an interruption."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.study.drafts import write_whole


class Test(BaseModel):
    """Of a change against the best weights before it."""

    after_games: int
    n: int
    win_rate: float | None
    low: float
    high: float
    verdict: str


class Logbook(BaseModel):
    identity: str
    """A hash of all that decides the result."""
    best: list[float]
    """The weights that were last accepted."""
    centre: list[float]
    """Where the evolution has come to."""
    average: list[float]
    """Of the centres, with more weight on the later ones. It is what gets tested."""
    generations: int = 0
    games: int = 0
    seconds: float = 0.0
    tests: list[Test] = []


def logbook_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.progress")


def write_out(path: Path, text: str) -> None:
    try:
        write_whole(path, text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another --out.") from None


def earlier_work(out: Path, identity: str) -> Logbook | None:
    """That of an interrupted tuning. Raises `InputError` if going on would overwrite anything else."""
    file = logbook_of(out)
    try:
        logbook = Logbook.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        if out.exists():
            raise InputError(f"{out} is already there. Delete it, or choose another --out.") from None
        return None
    except OSError as error:
        raise InputError(f"Cannot use {out}: {error.strerror}. Choose another --out.") from None
    except ValidationError:
        raise InputError(f"{file} is damaged. Delete it and {out} to start again, or choose another --out.") from None
    if logbook.identity != identity:
        raise InputError(
            f"{out} belongs to an unfinished tuning with other settings. Run the command at its top to finish that, "
            "or choose another --out."
        )
    return logbook
