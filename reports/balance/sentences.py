"""Says what a search for balance found, in plain sentences, for the terminal and for its report."""

from collections.abc import Iterator

import numpy as np

from evenkeel.analysis.balancing import result as outcomes
from evenkeel.analysis.balancing.result import BalanceAnswer, shares_of_imbalance, spreads
from evenkeel.analysis.experiments.comparison import ComparisonAnswer
from evenkeel.analysis.stats.intervals import Estimate
from evenkeel.analysis.stats.verdicts import WITHIN_BAND
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.study.bots import EXPERT
from evenkeel.simcore.study.command_line import command_line

from ..core.numbers import AMOUNT, AMOUNT_CHANGE, CHANGE, GAP
from ..experiments.sentences import balance_sentences, shape_sentence

_MORE = "A larger budget may settle it."


def _by(answer: BalanceAnswer) -> str:
    return joined(f"by {grouping.title}" for grouping in answer.groupings)


def _aim(answer: BalanceAnswer) -> str:
    target = answer.start.study.target
    return "fair" if target is None else f"the target of {target:g}%"


def _band(answer: BalanceAnswer) -> str:
    return f"{100 * answer.band:g} points of {_aim(answer)}"


def furthest(answer: BalanceAnswer) -> str:
    return GAP.text(float(np.abs((answer.rates["win_rate"] - answer.rates["fair"]).to_numpy()).max()))


def _spread_change(comparison: ComparisonAnswer) -> str:
    if (measured := spreads(comparison)) is None:
        return "the games were too few to measure the spread"
    before, after, change = measured
    return (
        f"the spread went from {GAP.text(before.value)} to {GAP.text(after.value)} points "
        f"({CHANGE.text(change.value)}, interval {CHANGE.interval(change.low, change.high)})"
    )


def why_not(answer: BalanceAnswer) -> str:
    if answer.outcome == outcomes.FAIR:
        state = "fair" if answer.start.study.target is None else "on target"
        return f"The game is already {state} {_by(answer)}: every win rate is within {_band(answer)}."
    if answer.outcome == outcomes.SEEMS_FAIR:
        return (
            f"No win rate {_by(answer)} was measured more than {100 * answer.band:g} points from {_aim(answer)}, "
            f"though the games are too few to be sure of each. {_MORE}"
        )
    if answer.outcome == outcomes.IDLE:
        return "No value that was tried changed any win rate: these paths never came into play."
    if answer.found and (barred := answer.found.barred):
        moves = [
            f"{keep.measure.name} by about {AMOUNT_CHANGE.text(shift * tolerance)} against a tolerance of "
            f"{AMOUNT.text(tolerance)}"
            for (keep, tolerance), shift in zip(answer.constraints, barred.mean_shifts, strict=True)
        ]
        return (
            f"No change that was found both helps and keeps what must stay. The best would move {joined(moves)}. "
            "Widen a tolerance, or let other paths move."
        )
    if answer.fresh and answer.outcome == outcomes.NOT_KEPT:
        return "The best change that was found moved a kept measure past its tolerance on fresh seeds."
    if answer.fresh:
        return f"The best change found did not clearly help: on fresh seeds {_spread_change(answer.fresh)}. {_MORE}"
    return f"No change that was found within these ranges makes the game clearly fairer {_by(answer)}."


def _kept(answer: BalanceAnswer) -> Iterator[str]:
    for row in answer.kept.drop_nulls().iter_rows(named=True):
        is_sure = max(-row["low"], row["high"]) <= row["tolerance"]
        verdict = "beyond" if abs(row["difference"]) > row["tolerance"] else "within"
        yield (
            f"The mean of {row['measure']} moves by {AMOUNT_CHANGE.text(row['difference'])} (interval "
            f"{AMOUNT_CHANGE.interval(row['low'], row['high'])}), which is {verdict} its tolerance of "
            f"{AMOUNT.text(row['tolerance'])}{'' if is_sure or verdict == 'beyond' else ', though not surely'}."
        )


def outcome_sentences(answer: BalanceAnswer) -> list[str]:
    if answer.outcome != outcomes.PROPOSED or answer.fresh is None:
        return [f"Nothing is proposed. {why_not(answer)}", *_kept(answer)]
    count, verdicts = len(answer.settings), answer.rates["verdict"].to_list()
    unsure = len(verdicts) - sum(verdict in WITHIN_BAND for verdict in verdicts)
    fairness = f"{unsure} of the {len(verdicts)} are not shown to be" if unsure else "every one is surely"
    if len(verdicts) == 1:
        fairness = "is not shown to be" if unsure else "is surely"
    return [
        f"The proposal changes {count} {'path' if count == 1 else 'paths'}. On {answer.fresh.baseline.games:,} fresh "
        f"games without it and as many with it, {_by(answer)}, {_spread_change(answer.fresh)}.",
        f"The furthest win rate is now {furthest(answer)} points from {_aim(answer)}, and {fairness} within "
        f"{100 * answer.band:g} points of that.",
        *_kept(answer),
    ]


def side_effect_sentences(fresh: ComparisonAnswer) -> list[str]:
    """Say what changed in how the game plays, and name any other balance that clearly changed."""
    contrast = fresh.contrasts[0]
    return [shape_sentence(contrast), *balance_sentences(fresh, contrast)[len(fresh.groupings) :]]


def _share(share: Estimate) -> str:
    value, low, high = (round(100 * one) for one in share)
    return f"about {value} (anywhere from {low} to {high})"


def _check_verdict(bot: str | None, before: Estimate, after: Estimate) -> str:
    if before.high < 0:
        return "So they rank the groups the other way round, and the proposal may do them harm."
    if after.high < 0:
        return "So for them the proposal goes too far."
    if before.low <= 0 and before.high >= 1:
        return "So the check is too small to tell whether they share the imbalance. Give it more with --check-games."
    if before.low <= 0:
        return f"So {bot} is not shown to share the imbalance, and the check does not support the proposal."
    if after.low > 0:
        return "So they share the imbalance, and some of it is left for them."
    if max(-after.low, after.high) > before.value / 2:
        return "So they share the imbalance, but the games are too few to tell how much of it the proposal removes."
    return "So they share the imbalance, and the proposal removes most of it for them too."


def check_sentences(answer: BalanceAnswer) -> list[str]:
    start = answer.start.study
    has_learned = any(start.bot(name).manner.policy == EXPERT for name in start.bots)
    if answer.check is None and answer.proposal and has_learned and start.game not in built_in_games():
        train = command_line(
            "bots train", start.game, players=start.players, scenario=answer.proposal, out="adapted.npz"
        )
        return [
            f"This bot has not trained under the proposal, which may therefore go too far. Train it there: {train}. "
            "Then search again with --bots adapted.npz, until the proposal stays the same."
        ]
    if answer.check is None or answer.fresh is None:
        return [
            "It was not checked with other bots. --check-games N has stronger bots play N games without the "
            "proposal and N with it, unless the study's own are as strong, and --check-with names another bot."
        ]
    contrast, shares = answer.check.contrasts[0], shares_of_imbalance(answer.fresh, answer.check)
    opening = (
        f"The check with {answer.check_with} bots played {contrast.before.games:,} games without the proposal and as "
        "many with it"
    )
    if shares is None:
        return [f"{opening}, which is too few to tell anything. Give --check-games a larger number."]
    intervals = (contrast.later.rates(grouping).clustered().interval() for grouping in answer.groupings)
    reach = max(float((high - low).max()) / 2 for low, high in intervals)
    limit = f", so the check cannot tell whether one is within {_band(answer)}" if reach > answer.band else ""
    reverse = " Below 0, the strong and the weak have changed places." if min(one.low for one in shares) < 0 else ""
    return [
        f"{opening}. Call the imbalance that the search set out to remove 100, and none 0. For these bots it is "
        f"{_share(shares[0])} without the proposal, and {_share(shares[1])} with it.{reverse} "
        f"{_check_verdict(answer.check_with, *shares)}",
        f"For them {_spread_change(answer.check)}. Each win rate is known to ±{GAP.text(reach)} points{limit}.",
    ]
