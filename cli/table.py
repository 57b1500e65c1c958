"""`evenkeel table`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from evenkeel.simcore.errors import InputError

from .options import band_option, folder_argument, format_option
from .output import note, note_if_unfinished, played_by, print_table, print_win_rates

if TYPE_CHECKING:
    import polars as pl

    from evenkeel.simcore import ResultSet

_UNUSED = {"--mean": ("band",), "--adjusted": ("where",), "--findings": ("by", "where")}
"""The options that mean nothing to each kind of table."""


def _check_options(kinds: dict[str, object]) -> None:
    asked, context = [kind for kind, is_asked in kinds.items() if is_asked], click.get_current_context()
    if len(asked) > 1:
        raise InputError(f"{' and '.join(asked)} are different tables. Ask for one at a time.")
    for option in _UNUSED.get(asked[0], ()) if asked else ():
        if context.get_parameter_source(option) != ParameterSource.DEFAULT:
            raise InputError(f"--{option} does not apply to {asked[0]}. Leave it out.")


def _print_figures(results: "ResultSet", rows: "pl.DataFrame", form: str, specs: dict[str, str], meaning: str) -> None:
    print_table(rows, form, specs)
    note(f"\n{meaning} {played_by(results.study)} Intervals are 95%.")
    note_if_unfinished(results)


@click.command(short_help="Print win rates, means or effects by any stored columns.")
@folder_argument
@click.option("--by", multiple=True, metavar="COLUMN[,COLUMN...]", help="By default, the run's headline columns.")
@click.option(
    "--where",
    multiple=True,
    metavar="COLUMN=VALUE",
    help="Count only these seats. Also !=, <, <=, > and >=; commas part alternatives. Repeatable.",
)
@click.option(
    "--mean",
    multiple=True,
    metavar="MEASURE[,MEASURE...]",
    help="Print means in place of win rates: of a stored number, one of the game's measures, or `all` of those.",
)
@click.option("--adjusted", is_flag=True, help="Print effects adjusted for seat, opponents and partners, and synergy.")
@click.option("--head-to-head", is_flag=True, help="Print how often each value of --by finishes ahead of each other.")
@click.option("--findings", is_flag=True, help="Print what is out of balance, the largest first.")
@band_option
@format_option
def table(
    folder: Path,
    by: tuple[str, ...],
    where: tuple[str, ...],
    mean: tuple[str, ...],
    adjusted: bool,
    head_to_head: bool,
    findings: bool,
    band: float,
    form: str,
) -> None:
    """Print the win rates in a result set, or other figures, grouped by any of its columns.

    \b
    Examples:
      evenkeel table results/first --by officer
      evenkeel table results/first --by company,objective --format csv
      evenkeel table results/first --by officer --where company=usa --where "seat<=2"
      evenkeel table results/first --by company --mean score,energy
      evenkeel table results/first --adjusted
      evenkeel table results/first --head-to-head --by officer
    """
    _check_options({"--mean": mean, "--adjusted": adjusted, "--head-to-head": head_to_head, "--findings": findings})
    from evenkeel.analysis import win_rates
    from evenkeel.analysis.tables import head_to_head as meetings
    from evenkeel.analysis.tables.adjusted import adjusted_effects
    from evenkeel.analysis.tables.means import means
    from evenkeel.analysis.tables.ranking import ranked_findings
    from evenkeel.analysis.tables.selection import Selection
    from evenkeel.simcore import ResultSet

    results, bounds = ResultSet(folder), ("low", "high")
    if mean:
        rows = means(results, of=mean, by=by or None, where=where)
        meaning = "Means are over the seats of finished games."
        _print_figures(results, rows, form, dict.fromkeys(["mean", *bounds], ",.3f"), meaning)
    elif adjusted:
        rows = adjusted_effects(results, by=by or None, band=band)
        meaning = (
            "An effect is added to a fair win rate with all else equal, and a synergy to what a pairing's parts "
            "predict. It is missing where the games are too few, or if two things always came together."
        )
        _print_figures(results, rows, form, dict.fromkeys(["effect", *bounds], "+z.1%"), meaning)
    elif findings:
        rows = ranked_findings(results, band=band)
        meaning = "These are shown to be out of balance. What is not listed may be balanced or undecided."
        _print_figures(results, rows.select("scenario", "finding") if form == "text" else rows, form, {}, meaning)
    else:
        rates = meetings.head_to_head if head_to_head else win_rates
        print_win_rates(
            Selection.of(results, by or None, where), rates(results, by=by or None, where=where, band=band), band, form
        )
