"""Sets Evenkeel up in `.venv` beside this file, if that is still to do, and then runs a command.

    python3 bootstrap.py run barrage --games 100000     any evenkeel command
    python3 bootstrap.py serve [FOLDER]                 the workbench, in a browser
    python3 bootstrap.py test                           the tests; further arguments go to pytest
    python3 bootstrap.py lint                           ruff, mypy and the import rules
    python3 bootstrap.py wheel [FOLDER]                 build this platform's wheel, with the games compiled, in dist
    python3 bootstrap.py measure                        write docs/dev/measurements.md, in some minutes
    python3 bootstrap.py limits                         write docs/reference/limits.md

It needs only Python and its standard library.
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

MIN_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
PACKAGES = ("simcore", "analysis", "reports", "cli")
EXTRAS = {"test": "test", "lint": "dev", "bench": "bench", "measure": "bench", "serve": "web"}
PAGES = {"measure": "measurements", "limits": "limits"}
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-logo"])


def check_system() -> None:
    """Exit where numba publishes no build, as pip would otherwise fail deep in compiling it."""
    if sys.version_info < MIN_PYTHON:
        sys.exit(f"Evenkeel needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    supported = "Evenkeel runs on Linux (x86-64 or ARM64), on Macs with Apple silicon, and on Windows (x86-64)."
    if platform.system() == "Darwin" and platform.machine() == "x86_64":
        sys.exit(
            f"{supported} This is Python for an Intel Mac, for which numba has no build. "
            "On an Intel Mac, use a Linux container or virtual machine. On Apple silicon, use an arm64 Python."
        )
    if sysconfig.get_platform() == "win-arm64":  # the machine alone would also match an x86-64 Python, which works
        sys.exit(f"{supported} This is Python for Windows on ARM. Use Linux in WSL, or an x86-64 Python.")


def set_up(extra: str) -> None:
    """Install the project with one of its extras, unless this very pyproject.toml already has been."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{digest}-{extra}"
    if stamp.exists():
        return
    print(f"Installing Evenkeel and what it needs in {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")) and subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)]):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv and try again.")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([*install, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above. Run the same command to try again.")
    stamp.touch()
    (ENVIRONMENT / f"installed-{digest}-").touch()


def link_packages() -> None:
    """Show mypy and editors the four folders under the names that they install as."""
    namespace = ROOT / ".types" / "evenkeel"
    namespace.mkdir(parents=True, exist_ok=True)
    for package in PACKAGES:
        if not (namespace / package).is_symlink():
            with suppress(OSError):  # Windows lets few users make links, and nothing that plays games needs them
                (namespace / package).symlink_to(Path("..", "..", package), target_is_directory=True)


def hand_over(command: list[str]) -> int:
    """Become the command, so that Ctrl-C and kills reach it alone. Windows cannot, and waits for it."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return subprocess.call(command)


def is_training(arguments: list[str]) -> bool:
    adapts = arguments[0] == "whatif" and any(word.partition("=")[0] == "--adapt" for word in arguments)
    return adapts or arguments[0] == "exploit" or arguments[:2] == ["bots", "train"]


def main(arguments: list[str]) -> int:
    check_system()
    if not arguments:
        print(__doc__)
        return 0
    set_up("train" if is_training(arguments) else EXTRAS.get(arguments[0], ""))
    link_packages()
    if arguments[0] in PAGES:
        os.chdir(ROOT)
        return hand_over([PYTHON, "-m", "tools.pages", PAGES[arguments[0]]])
    if arguments[0] == "wheel":
        os.environ["PYTHONPATH"] = str(ROOT)
        return hand_over([PYTHON, "-P", "-m", "tools.wheel", *arguments[1:]])
    if arguments[0] == "lint":
        return max(subprocess.call([str(PROGRAMS / name), *flags], cwd=ROOT) for name, *flags in LINTERS)
    if arguments[0] == "test":
        os.chdir(ROOT)
        return hand_over([PYTHON, "-m", "pytest", *(arguments[1:] or ["--numprocesses", "auto"])])
    return hand_over([str(PROGRAMS / "evenkeel"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
