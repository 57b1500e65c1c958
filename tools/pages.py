"""Writes the manual's generated pages from the templates beside this file: `python -m tools.pages limits`."""

import hashlib
import os
import pkgutil
import platform
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import jinja2

ROOT = Path(__file__).resolve().parent.parent
PAGES = {"limits": ROOT / "docs/reference/limits.md", "measurements": ROOT / "docs/dev/measurements.md"}
WORK = ROOT / "results" / "measurements"
"""What each command printed is kept here until the page is written, so that an interrupted run goes on."""
HEADING_LINES = 2


def constant(name: str) -> object:
    return pkgutil.resolve_name(f"evenkeel.{name}")


def printed(command: str) -> str:
    """Run an `evenkeel` command, and return its tables in Markdown."""
    WORK.mkdir(parents=True, exist_ok=True)
    kept = WORK / f"{hashlib.sha256(command.encode()).hexdigest()}.md"
    if not kept.exists():
        print(f"evenkeel {command}", file=sys.stderr)
        line = [sys.executable, "-m", "evenkeel.cli", *shlex.split(command), "--format", "md"]
        kept.write_bytes(subprocess.run(line, cwd=WORK, stdout=subprocess.PIPE, check=True).stdout)
    return kept.read_text(encoding="utf-8").strip()


def show(command: str, ends: int = 0) -> str:
    """Give a command with its tables, or with so many rows from each end of its one table."""
    lines = printed(command).splitlines()
    if ends:
        lines = lines[: HEADING_LINES + ends] + lines[-ends:]
    return "\n".join(["```sh", f"evenkeel {command}", "```", "", *lines])


def machine() -> str:
    return f"{platform.system()} on {platform.machine()} with {os.cpu_count()} cores"


def render(page: str) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        finalize=lambda value: f"{value:,}" if isinstance(value, int | float) else value,
    )
    template = environment.get_template(f"{page}.md.jinja")
    return template.render(constant=constant, show=show, machine=machine, version=version)


def write(page: str) -> None:
    PAGES[page].write_text(render(page), encoding="utf-8")
    if page == "measurements":
        shutil.rmtree(WORK)


if __name__ == "__main__":
    write(sys.argv[1])
