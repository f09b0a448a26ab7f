"""The one budget that all the runs of a command share."""

import asyncio


class Budget:
    """Lends each run an allowance, so that runs at the same time cannot together cross it."""

    def __init__(self, budget: float) -> None:
        self._unspent = budget
        self._loans: list[float] = []
        self._queue = asyncio.Lock()  # first come, first served
        self._returned = asyncio.Event()

    async def borrow(self, least: float, among: int) -> float | None:
        """A fair share, or None when `least` will never be free."""
        async with self._queue:
            wanted = 2 * least  # an answer and its repair
            while self._loans and self._free < wanted:
                self._returned.clear()
                await self._returned.wait()
            if self._free < least:
                return None
            allowance = min(self._free, max(wanted, self._unspent / among))
            self._loans.append(allowance)
            return allowance

    def settle(self, allowance: float, spent: float) -> None:
        self._loans.remove(allowance)
        self._unspent -= spent
        self._returned.set()

    @property
    def _free(self) -> float:
        return self._unspent - sum(self._loans)
