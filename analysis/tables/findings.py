"""What a report has found, in a form that can be ranked and compared with another report's."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..stats.verdicts import UNDECIDED


@dataclass(frozen=True)
class Finding:
    sentence: str
    """What is so, by how much and how surely, in plain words."""
    size: float = 0.0
    """The distance from fair, or the change, as a fraction of win rate. Its sign does not count in the ranking."""
    verdict: str = UNDECIDED
    key: tuple[tuple[str, str], ...] = ()
    """The stored columns and values that it is about, such as `(("officer", "viktor"),)`."""
    command: str = ""
    """Shows a typical game of its kind."""
    scenario: str = ""
    follows: bool = False
    """Whether other findings already account for it, as a strong officer does for that officer's pairings."""

    def __str__(self) -> str:
        return self.sentence


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """The largest first, then those that follow from others, then the undecided."""
    return sorted(findings, key=lambda finding: (finding.verdict == UNDECIDED, finding.follows, -abs(finding.size)))
