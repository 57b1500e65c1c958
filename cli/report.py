"""Defines `evenkeel report`."""

from pathlib import Path

import click

from evenkeel.simcore.errors import InputError

from .options import band_option, folder_argument, force_option
from .output import note

SIDE_BY_SIDE_GROUP = "evenkeel.side_by_side"


def _side_by_side(folders: list[Path], out: Path | None, charts: str | None, band: float, force: bool) -> Path:
    from importlib.metadata import entry_points

    from evenkeel.simcore import ResultSet

    if not out or charts:
        raise InputError("Several folders make one new report. Name it with --out FILE, and leave out --charts.")
    game = ResultSet(folders[0]).study.game
    for entry in entry_points(group=SIDE_BY_SIDE_GROUP, name=game):
        return Path(entry.load()(folders, out, band=band, force=force))
    raise InputError(f"There is no side-by-side report for {game}. Use `evenkeel compare` on two of the folders.")


@click.command(short_help="Write a result set's report, as HTML or Markdown.")
@folder_argument
@click.argument("others", nargs=-1, metavar="[DIR...]", type=click.Path(path_type=Path, readable=False))
@click.option("--format", "form", type=click.Choice(["html", "md"], case_sensitive=False), help="HTML by default.")
@click.option(
    "--charts",
    type=click.Choice(["png", "svg"], case_sensitive=False),
    help="Also write each chart as a file, in a folder beside the report. Markdown has PNG by default.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="The .html or .md file to write, in place of DIR/report.html or DIR/report.md.",
)
@force_option
@band_option
def report(
    folder: Path,
    others: tuple[Path, ...],
    form: str | None,
    charts: str | None,
    out: Path | None,
    force: bool,
    band: float,
) -> None:
    """Write DIR/report.html, one file that needs no network: what is out of balance, then the evidence.

    Several folders, such as runs with 2, 3 and 4 players, are set side by side in the file --out.

    \b
    Examples:
      evenkeel report results/first --band 3
      evenkeel report results/first --format md --charts svg
      evenkeel report results/two results/three results/four --out players.html
    """
    from evenkeel.reports import write_report
    from evenkeel.reports.core.writing import chart_folder, chart_format, is_markdown

    if out and form and is_markdown(out) != (form == "md"):
        raise InputError(f"--format {form} does not match the name {out}. Leave --format out, or change the name.")
    if others:
        note(f"Report: {_side_by_side([folder, *others], out, charts, band, force)}")
        return
    path = write_report(folder, path=out or folder / f"report.{form or 'html'}", band=band, charts=charts, force=force)
    note(f"Report: {path}")
    if chart_format(path, charts) and chart_folder(path).exists():
        note(f"Charts: {chart_folder(path)}")
