"""Builds the report of `openings`."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version

import polars as pl

from evenkeel.analysis.experiments.openings import FINAL, FINALISTS, OpeningsAnswer
from evenkeel.analysis.stats.intervals import MANY_DEALS
from evenkeel.analysis.stats.verdicts import HELPS, HURTS
from evenkeel.analysis.tables.names import words
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.study.openings import MOVE_MARK

from ..core.document import Chapter, Document, Fact, Section, Table
from ..core.dot_chart import effect_chart
from ..core.facts import closing_facts, setup_words
from ..core.numbers import CHANGE, RATE, Row
from ..core.style import VALUE_MARKS
from .tables import Formats, table_of

MAX_CHARTED = 30
MAX_NAMED = 3
CARD = "card"
MEANING = (
    "In the games where a move is legal, the seat wins “changed” with it and “baseline” when the bot chooses. "
    "“chosen” is how often the bot makes it by itself. A series of moves counts wherever its first is legal, and "
    "“whole” is how often it was then made to its end."
)
METHOD = (
    "Intervals are 95%, and allow for games that share a deal. A verdict needs the whole interval outside or inside "
    "the band, with a margin for flukes among its stage's rows. The bots play on by themselves after the forced move, "
    "so a move that needs a plan to follow it may be underrated."
)
_MARKS = "Each line is the 95% interval, and the grey band counts as little effect."


def _table(title: str, rows: pl.DataFrame, formats: Formats, is_open: bool) -> Table:
    """A difference has its interval in its own cell, so that the table fits a page."""
    cells = pl.Series([CHANGE.estimate(row, "difference") for row in rows.to_dicts()], dtype=pl.String)
    rows = rows.drop("low", "high").with_columns(difference=cells)
    table = table_of(title, rows, formats, is_open=is_open)
    return replace(table, numeric=[*table.numeric, rows.columns.index("difference")])


def moves_table(moves: pl.DataFrame, title: str) -> Table:
    formats = dict.fromkeys(("legal", "whole", "chosen", "baseline", "changed"), RATE.text)
    moves = moves if (moves["whole"] < 1).any() else moves.drop("whole")
    return _table(title, moves.drop("stage"), formats, len(moves) <= FINALISTS)


def _sides(answer: OpeningsAnswer) -> tuple[str, str]:
    first, second = answer.hands.columns[answer.hands.columns.index("n") + 1 :][:2]
    return first, second


def hands_table(answer: OpeningsAnswer, hands: pl.DataFrame) -> Table:
    first, second = _sides(answer)
    title = f"By what the hand holds, with the points that {second} adds to {first}"
    return _table(title, hands, {first: RATE.text, second: RATE.text}, False)


def _hand(row: Row) -> str:
    return row["value"] if row["hand"] == CARD else f"{words(row['hand'])}: {row['value']}"


def _hand_sentences(answer: OpeningsAnswer) -> Iterator[str]:
    first, second = _sides(answer)
    for move, sign in ((second, 1), (first, -1)):
        rows = answer.hands.filter(verdict=move).sort(sign * pl.col("difference"), descending=True)
        named = [
            f"{_hand(row)} (by {100 * sign * row['difference']:.1f} points)" for row in rows[:MAX_NAMED].to_dicts()
        ]
        more = f", and {len(rows) - MAX_NAMED} more" if len(rows) > MAX_NAMED else ""
        yield f"Hands with which {move} is clearly better: {'; '.join(named) or 'none is shown'}{more}."


def opening_sentences(answer: OpeningsAnswer) -> Iterator[str]:
    final = answer.moves.filter(stage=FINAL).drop_nulls("low")
    if final.is_empty():
        yield "There are too few games to tell."
        return
    best = final.row(0, named=True)
    rivals = final[1:].filter(pl.col("high") >= best["low"]).height
    yield (
        f"Seat {answer.seat} did best with {best['move']}: it wins {RATE.text(best['changed'])}, which is "
        f"{CHANGE.estimate(best, 'difference')} points on the bot's own choice."
        + (f" It is not clearly ahead of {rivals} other {'move' if rivals == 1 else 'moves'}." if rivals else "")
    )
    better = final.filter(verdict=HELPS)["move"].to_list()
    yield f"Clearly better than the bot's own choice: {joined(better) if better else 'none is shown'}."
    if worse := answer.moves.filter(verdict=HURTS).height:
        yield f"Clearly worse: {worse} of the {len(answer.moves)} moves."
    if len(answer.hands):
        yield from _hand_sentences(answer)


def _moves_section(answer: OpeningsAnswer, moves: pl.DataFrame, title: str, reading: str) -> Section:
    shown = moves.drop_nulls("low").head(MAX_CHARTED)
    caption = "Points of win rate, against the bot's own choice"
    chart = effect_chart(shown, "move", "difference", caption, answer.band, marks=VALUE_MARKS) if len(shown) else None
    return Section(title, f"{reading} {_MARKS} {MEANING}", chart, [moves_table(moves, "The numbers")])


def _hands_section(answer: OpeningsAnswer, hands: pl.DataFrame, title: str) -> Section:
    (first, second), common = _sides(answer), hands.filter(pl.col("n") >= MANY_DEALS)
    shown = common.filter(pl.col("n").rank("ordinal", descending=True) <= MAX_CHARTED)
    shown = shown.with_columns(label=pl.Series(map(_hand, shown.to_dicts()), dtype=pl.String), term="hand")
    shown = shown.with_columns(pl.col("verdict").replace({second: HELPS, first: HURTS}))
    caption = f"Points of win rate that {second} adds to {first}"
    chart = effect_chart(shown, "label", "difference", caption, answer.band, marks=VALUE_MARKS) if len(shown) else None
    reading = f"Each of these hands was played both ways. The chart has the commonest. {_MARKS}"
    return Section(title, reading, chart, [hands_table(answer, hands)])


def _sections(answer: OpeningsAnswer) -> Iterator[Section]:
    final, screened = answer.moves.filter(stage=FINAL), answer.moves.filter(pl.col("stage") != FINAL)
    if screened.is_empty():
        yield _moves_section(answer, final, "The moves", "Each was played on the same deals.")
    else:
        fresh = "These did best in the screening, and their figures come from fresh deals alone."
        yield _moves_section(answer, final, "The best moves", fresh)
        yield _moves_section(answer, screened, "The other moves", "These played only the screening's deals.")
    if len(answer.hands):
        yield _hands_section(answer, answer.hands.filter(pl.col("hand") != CARD), "By the kinds of card in the hand")
        yield _hands_section(answer, answer.hands.filter(hand=CARD), "By each card in the hand")


def openings_document(answer: OpeningsAnswer) -> Document:
    study = answer.study
    given = study.openings.get(answer.seat - 1)
    setup = Fact("Set-up", "; ".join(setup_words(study)))
    return Document(
        title=f"Openings in {study.seated_game().title}",
        lead=f"{answer.games:,} games tried {len(answer.moves)} moves for seat {answer.seat} of {study.players}"
        f"{f', after {MOVE_MARK.join(given)}' if given else ''}, played by {study.played_by} bots under "
        f"{study.editions}. Other players may rank them differently.",
        warnings=answer.warnings,
        summary=list(opening_sentences(answer)),
        chapters=[Chapter("The evidence", list(_sections(answer)))],
        facts=closing_facts(answer.command, [setup], study, study.scenarios, METHOD, version("evenkeel")),
    )
