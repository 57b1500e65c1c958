"""The one rule for whose seats count towards a rate, what rate is fair for them, and whether it may get a verdict."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from evenkeel.simcore.game.lineup import CONTENDER, ROLE
from evenkeel.simcore.study.bots import seat_bots_of
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..stats.verdicts import DIFFICULTY, GAP, WIN_RATE, Words

BOT, OPPONENT = "bot", "opponent"
_KEYS = ("scenario", "game", "deal")
_ALWAYS_ASSIGNED = (*_KEYS, "seat", BOT)


@dataclass(frozen=True)
class CountedSeats:
    column: str | None = None
    """Only the seats that have one of the `values` in this column count. Without it, all do."""
    values: tuple[str, ...] = ()
    fair: float | None = None
    """The fair win rate. Where the seats that count need not win their share, it is None, and their mean is fair."""
    words: Words = WIN_RATE

    @property
    def columns(self) -> list[str]:
        return [self.column] if self.column else []

    @property
    def test(self) -> pl.Expr:
        return pl.col(self.column).is_in(self.values) if self.column else pl.lit(True)

    def of(self, seats: pl.DataFrame) -> pl.DataFrame:
        return seats.filter(self.test) if self.column else seats


def automas(study: ResolvedStudy) -> list[str]:
    """The study's bots that play by rules of their own."""
    game = study.seated_game()
    return [bot for bot in study.bots if bot in seat_bots_of(game)]


def verdict_words(study: ResolvedStudy, columns: Collection[str]) -> Words:
    """A rate against an opponent is higher or lower than usual. It is not that opponent's own strength."""
    if study.target is not None:
        return DIFFICULTY
    names_opponent = any(column.startswith(OPPONENT) for column in columns)
    return GAP if names_opponent and set(study.seated_game().factors).isdisjoint(columns) else WIN_RATE


def counted_seats(study: ResolvedStudy, columns: Collection[str] = ()) -> CountedSeats:
    """The seats that count towards any figure that is grouped or filtered by these columns.

    An Automa's seats do not count, unless the figure is about `bot`; if only Automas play, the first bot's do. The
    field's seats do not count, unless it is about `role` or about `bot` alone.
    """
    even = study.fair
    if (apart := automas(study)) and BOT not in columns:
        return CountedSeats(BOT, tuple(dict.fromkeys(bot for bot in study.bots if bot not in apart)) or (apart[0],))
    if study.has_field and ROLE not in columns and set(columns) - set(_KEYS) != {BOT}:
        own = {column for column in study.seated_game().lineup_columns if not column.startswith(OPPONENT)}
        is_about_decks = not columns or not own.isdisjoint(columns)
        return CountedSeats(ROLE, (CONTENDER,), even if is_about_decks else None)
    return CountedSeats(fair=even, words=WIN_RATE if study.target is None else DIFFICULTY)


def whose_seats(study: ResolvedStudy, columns: Collection[str]) -> list[str]:
    """Say whose rates a table by these columns holds, and what is fair for them, wherever that is not plain."""
    counted, sentences = counted_seats(study, columns), []
    if counted.column == BOT:
        sentences.append("The Automa's seats are left out; group by bot to see them.")
    elif counted.column:
        sentences.append("These are the rates of the decks under test; group by role to see their opponents' too.")
    if study.teams:
        whose = "Each seat has its team's win" if study.target is None else "The players win or lose together"
        sentences.append(f"{whose}{'' if study.target is None else ', and fair is the target'}.")
    if counted.fair is None:
        sentences.append("Fair is the average of the seats that count.")
    if verdict_words(study, columns) == GAP:
        sentences.append("Each rate is against that opponent, and not the opponent's own.")
    return sentences


def unassigned(study: ResolvedStudy, scenario: int, columns: Collection[str]) -> list[str]:
    """The columns that stand in the way of a verdict, since a rate by them shows an association and not a cause.

    They are those that players chose or achieved. Beside an Automa, `bot` with any other column is one too, as the gap
    between the Automa and the players would show in every row.
    """
    others = [column for column in columns if column not in _ALWAYS_ASSIGNED]
    assigned = study.seated_game().assigned_columns(study.components(scenario), study.setup, others) if others else ()
    is_mixed = BOT in columns and len(set(columns) - set(_KEYS)) > 1 and automas(study)
    return [column for column in others if column not in assigned] + ([BOT] if is_mixed else [])


def association_note(study: ResolvedStudy, scenario: int, columns: Collection[str]) -> str:
    """Why rates by these columns have no verdict, and how to test the cause. It is empty if they have one."""
    if not (chosen := unassigned(study, scenario, columns)):
        return ""
    if chosen == [BOT]:
        return "These rates include the gap between the Automa and the players. Leave out `bot` to get verdicts."
    return (
        f"The study did not assign {chosen[0]!r}, so these rates are an association, not a cause, and get no verdict. "
        f"To test the cause: {study.seated_game().cause_command(chosen[0])}"
    )
