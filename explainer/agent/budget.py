"""The one budget that all the jobs of a command share."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Budget:
    """Lends each job an allowance, so that jobs that run at once cannot together cross it."""

    unspent: float
    loans: tuple[float, ...] = ()

    def offer(self, least: float, among: int) -> float | None:
        """Returns a fair share for one of `among` jobs, whose first request may cost `least`.

        With None, the job must wait for a loan to come back, or give up if none is out.
        """
        free, wanted = self.unspent - sum(self.loans), 2 * least  # an answer and its repair
        if free < (wanted if self.loans else least):
            return None
        return min(free, max(wanted, self.unspent / among))

    def lend(self, allowance: float) -> "Budget":
        return replace(self, loans=(*self.loans, allowance))

    def settle(self, allowance: float, spent: float) -> "Budget":
        at = self.loans.index(allowance)
        return Budget(self.unspent - spent, self.loans[:at] + self.loans[at + 1 :])
