"""Builds a wheel for this platform and this Python, with the built-in games compiled.

python3 bootstrap.py wheel [FOLDER]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from bootstrap import PACKAGES, ROOT
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.jit.cache import CACHE_VARIABLE
from evenkeel.simcore.jit.compiler import this_processor
from evenkeel.simcore.jit.shipped import SHIPPED, baseline_of

FILES = ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE", "setup.py", "bootstrap.py")
_COMPILE = """
import sys
from evenkeel.simcore.runner.progress import Log
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study
study = resolve(Study(sys.argv[1]))
study.engine(0, compiling=Log(study.seated_game().title).compiling)
"""


def copy_source(target: Path) -> None:
    """Wheels are built from a copy, since setuptools leaves files beside the source."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, target / package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in FILES:
        shutil.copy(ROOT / name, target)


def _compile_into(folder: Path, processor: str) -> None:
    settings = {CACHE_VARIABLE: str(folder), "NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": ""}
    commands = [[sys.executable, "-P", "-c", _COMPILE, game] for game in built_in_games()]
    compiles = [subprocess.Popen(command, env=os.environ | settings) for command in commands]
    failures = [process.wait() for process in compiles]
    if any(failures) or len(list(folder.glob("*.nbc"))) != len(compiles):
        sys.exit("A game could not be compiled and saved, so no wheel was built.")


def main(out: str = "dist") -> None:
    _, processor, _ = baseline_of(this_processor())
    with tempfile.TemporaryDirectory() as scratch:
        copy_source(source := Path(scratch, "source"))
        _compile_into(source / SHIPPED.relative_to(SHIPPED.parents[2]), processor)
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        if subprocess.call([*build, "--wheel-dir", scratch, source]):
            sys.exit("The wheel could not be built; pip's message is above.")
        (wheel,) = Path(scratch).glob("*.whl")
        try:
            Path(out).mkdir(parents=True, exist_ok=True)
            print(shutil.copy(wheel, out))
        except OSError as error:
            sys.exit(f"Cannot write to {out}: {error.strerror}. Name another folder.")
    print(f"Its kernels are for {processor} processors and numba {version('numba')}.", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) > 2 or any(word.startswith("-") for word in sys.argv[1:]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
