"""The one budget that all the jobs of a command share."""

from dataclasses import dataclass, replace
from typing import NamedTuple


class Need(NamedTuple):
    """What a job may cost."""

    likely: float
    first: float
    """The worst case of its first request."""
    whole: float
    """Enough for an answer and its repair."""


@dataclass(frozen=True)
class Budget:
    """Lends each job an allowance, so that jobs that run at once cannot together cross it."""

    unspent: float
    loans: tuple[float, ...] = ()

    def offer(self, need: Need, among: int, reserve: float = 0) -> float | None:
        """Returns a fair share for one of `among` jobs.

        With None, the job must wait for a loan to come back, or give up if none is out.
        `reserve` is for later work: a job's worst case may reach into it, its likely cost may not.
        """
        free = self.unspent - sum(self.loans)
        if free < max(need.whole if self.loans else need.first, need.likely + reserve):
            return None
        return min(free, max(need.whole, min(free - reserve, self.unspent / among)))

    def lend(self, allowance: float) -> "Budget":
        return replace(self, loans=(*self.loans, allowance))

    def settle(self, allowance: float, spent: float) -> "Budget":
        at = self.loans.index(allowance)
        return Budget(self.unspent - spent, self.loans[:at] + self.loans[at + 1 :])
