"""One run's spending, and what it can still afford."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from explainer.agent.prices import Price, Tokens, listed
from explainer.model.settings import Settings
from explainer.runtime.tokens import cautious

_MESSAGE_OVERHEAD = 300  # tokens that the CLI and our notices add to a turn
_TOOL_TURN = 1_000  # output tokens of a turn that only calls tools, with some thinking
_USEFUL_READ = 2_000


@dataclass
class Turn:
    price: Price | None
    expected_input: int
    reported: Tokens = field(default_factory=Tokens)
    streamed: int = 0
    """Output tokens, as estimated from the stream."""
    settled: bool = False

    @property
    def tokens(self) -> Tokens:
        """As the API reported them; estimated where it did not, or was cut off before it could."""
        tokens = self.reported
        if not tokens.all_input:
            tokens = replace(tokens, input_tokens=self.expected_input)
        if not self.settled or not self.reported.all_input:
            tokens = replace(tokens, output_tokens=max(tokens.output_tokens, self.streamed))
        return tokens

    @property
    def cost(self) -> float:
        return self.price.of(self.tokens) if self.price else 0.0


class Meter:
    def __init__(
        self, settings: Settings, price: Price | None, allowance: float, first_input: int
    ) -> None:
        self._settings, self._price = settings, price
        self._output = settings.max_output_tokens
        self._allowance, self._first_input = allowance, first_input
        self._added = 0
        self._unanswered = 0.0
        self.turns: list[Turn] = []

    @property
    def current(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    def begin(self, model: str) -> None:
        price = self._price
        if price and self._settings.price is None:
            price = listed(model) or price
        self.turns.append(Turn(price, self.next_input))
        self._added = 0

    def record(self, usage: Mapping[str, Any]) -> None:
        """Take in usage figures, which the API gives as running totals for the current turn."""
        if turn := self.current:
            figures = {**usage, **(usage.get("cache_creation") or {})}
            for name, known in vars(turn.reported).items():
                if isinstance(figure := figures.get(name), int):
                    setattr(turn.reported, name, max(known, figure))

    def add(self, text: str) -> None:
        """Count text that the next request will carry."""
        self._added += cautious(text) + 50

    def reset_added(self) -> None:
        self._added = 0

    def write_off_request(self) -> None:
        """A request got no response, and may have been billed all the same."""
        self._unanswered += self.worst(self.next_input)

    @property
    def committed(self) -> float:
        """The most that can have been billed: a turn that never settled counts at its limit."""
        return self._unanswered + sum(
            turn.cost
            if turn.settled or not turn.price
            else turn.price.of(replace(turn.tokens, output_tokens=self._output))
            for turn in self.turns
        )

    @property
    def next_input(self) -> int:
        if (turn := self.current) is None:
            return self._first_input
        context = turn.tokens.all_input + turn.tokens.output_tokens
        return context + self._added + _MESSAGE_OVERHEAD

    def worst(self, input_tokens: int) -> float:
        # Never below the first request's, so that this stops a run before the SDK's backstop does.
        tokens = max(input_tokens, self._first_input)
        return self._price.worst(tokens, self._output) if self._price else 0.0

    @property
    def backstop(self) -> float:
        """The SDK checks its limit after a response, so it is set one request short of ours."""
        return max(self._allowance - self.worst(0), 0) + 1e-6

    def affords(self, more_input: int = 0, after_spending: float = 0) -> bool:
        worst = self.worst(self.next_input + more_input)
        return self.committed + after_spending + worst <= self._allowance + 1e-12

    @property
    def context_room(self) -> int:
        return max(0, self._settings.context_tokens - self.next_input - self._output)

    @property
    def room(self) -> int:
        """The tokens that can still be read, with money and context left for the answer."""
        # _TOOL_TURN is kept back for the refusals and notices that may follow in this turn.
        sizes = range(self.context_room + 1)
        too_many = bisect_left(sizes, True, key=lambda n: not self.affords(n + _TOOL_TURN))
        return max(0, too_many - 1)

    def affords_reading_turn(self) -> bool:
        """Whether the next turn can go on reading, and the answer still follow."""
        turn = self._price.worst(self.next_input, _TOOL_TURN) if self._price else 0.0
        return self.affords(_TOOL_TURN + _USEFUL_READ, after_spending=turn)

    def fits_reading_turn(self) -> bool:
        return self.context_room > _TOOL_TURN + _USEFUL_READ
