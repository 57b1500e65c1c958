"""`evenkeel run`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from .options import (
    against_option,
    allow_illegal_option,
    band_option,
    deck_option,
    fix_option,
    format_option,
    pilot_option,
    set_option,
)
from .output import note, print_win_rates


@click.command(short_help="Play a study, store it, and report its win rates.")
@click.argument("target", metavar="GAME|STUDY.toml")
@click.option("--games", metavar="N", help="Games in each scenario; 20000 by default.")
@click.option("--seed", metavar="S", help="The same seed gives the same games; 1 by default.")
@click.option("--players", metavar="N", help="By default 4 in Barrage, 2 in BSG.")
@click.option("--bots", metavar="NAME[,NAME...]", help="heuristic (the default) or random: one name, or one a player.")
@click.option("--setup", metavar="NAME", help="Barrage: assigned (the default), draft or introductory.")
@deck_option
@against_option
@pilot_option
@allow_illegal_option
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="[NAME=]FILE|NAME",
    help="Play this scenario file, or a built-in one: baseline, published. Repeatable.",
)
@set_option
@fix_option
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="By default a folder under results/.")
@click.option("--workers", type=int, metavar="N", help="Threads; by default one for each core.")
@click.option("--no-report", is_flag=True, help="Do not write DIR/report.html.")
@band_option
@format_option
def run(
    target: str,
    decks: tuple[str, ...],
    against: tuple[str, ...],
    pilots: list[tuple[str, str]],
    allow_illegal: bool,
    scenarios: tuple[str, ...],
    settings: list[tuple[str, str]],
    fix: list[tuple[str, str]],
    out: Path | None,
    workers: int | None,
    no_report: bool,
    band: float,
    form: str,
    **flags: str | None,
) -> None:
    """Play a study, store its games, print the headline table and write DIR/report.html.

    The same command finishes a run that was stopped, and a larger --games extends one. Flags override a study
    file, except that --set, --fix and --pilot add to it.

    \b
    Examples:
      evenkeel run barrage --games 100000 --out results/first
      evenkeel run barrage --set officers.solomon.ability.credits_per_machine=2
      evenkeel run barrage --players 3 --setup draft --fix objective=red_sites
      evenkeel run bsg --deck mine.txt --against rush:2 --against control
      evenkeel run bsg --deck random:1..30 --players 4
    """
    from evenkeel import simcore
    from evenkeel.analysis.rates import checked_band, strongest_first, win_rates
    from evenkeel.simcore.study.lineup import seen_from

    checked_band(band)
    is_file = Path(target).suffix != "" or Path(target).name != target
    study = simcore.Study.from_file(target) if is_file else simcore.Study(target)
    changes = dict(study.set)
    for path, value in settings:
        changes.pop(path, None)  # so that a path given twice takes its later place
        changes[path] = value
    fixed = {column: [value for named, value in fix if named == column] for column, _ in fix}
    given: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
    for name, sources in (("decks", decks), ("against", against), ("scenarios", scenarios)):
        if sources:  # a file named by a flag is relative to the working folder, not to the study file
            given[name] = [seen_from(source, Path.cwd()) if study.file else source for source in sources]
    given |= {"pilots": {**study.pilots, **dict(pilots)}, "allow_illegal": allow_illegal or study.allow_illegal}
    study = replace(study, set=changes, fix={**study.fix, **fixed}, **given)

    results = simcore.run(study, out, workers=workers, progress=True)
    print_win_rates(results, strongest_first(win_rates(results, band=band)), band, form)
    if no_report:
        note(f"Results: {results.folder}")
    else:
        from evenkeel.reports import write_report

        note(f"Report: {write_report(results, band=band)}")
