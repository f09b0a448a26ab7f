"""One conversation's spending, and what it can still afford. A meter is a value."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from explainer.agent.job import Shortage
from explainer.agent.prices import Price, Tokens, listed
from explainer.model.settings import Settings
from explainer.runtime.tokens import cautious

_MESSAGE_OVERHEAD = 300  # tokens that the CLI and our notices add to a turn
_TOOL_TURN = 1_000  # output tokens of a turn that only calls tools, with some thinking
_USEFUL_READ = 2_000
_ENOUGH_TO_LEARN_FROM = 1_000
_MARGIN, _MOST_SCALE = 1.05, 3.0


@dataclass(frozen=True)
class Turn:
    price: Price | None
    tokens: Tokens
    """As the API reported them; estimated where it did not, or was cut off before it could."""
    limit: int
    settled: bool = False

    @property
    def cost(self) -> float:
        return self.price.of(self.tokens) if self.price else 0.0


@dataclass(frozen=True)
class Meter:
    settings: Settings
    price: Price | None
    allowance: float
    first_input: int
    cached: bool = True
    scale: float = 1.0
    """What cautious counts are multiplied by, once the API has reported more than one allowed."""
    first_turn: int = 0
    """The number of turns before the present child was started."""
    turns: tuple[Turn, ...] = ()
    added: int = 0
    """Tokens of new text that the next request will carry."""
    unanswered: float = 0.0
    """The worst case of the requests that got no response, and may have been billed."""

    def with_new_turn(self, model: str, reported: Tokens) -> "Meter":
        price = self.price
        if price and self.settings.price is None:
            price = replace(listed(model) or price, regional=price.regional)
        scale = max(self.scale, self._scale_shown_by(reported))
        if not reported.all_input:
            reported = replace(reported, input_tokens=self.next_input)
        turn = Turn(price, reported, self.settings.max_output_tokens)
        return replace(self, turns=(*self.turns, turn), added=0, scale=scale)

    def _scale_shown_by(self, reported: Tokens) -> float:
        counted = self.added * self.scale if self.turns[self.first_turn :] else self.next_input
        if counted < _ENOUGH_TO_LEARN_FROM:
            return 0
        true = counted + reported.all_input - self.next_input
        return min(_MOST_SCALE, self.scale * true / counted * _MARGIN)

    def restarted(self, first_input: int, settings: Settings) -> "Meter":
        """Returns the meter for a new child, which has none of the conversation so far."""
        turns = len(self.turns)
        return replace(self, first_input=first_input, settings=settings, first_turn=turns, added=0)

    def with_turn_ended(self, reported: Tokens, streamed: int, settled: bool) -> "Meter":
        """`streamed` is our own count of the output, for when the API's is missing."""
        *earlier, turn = self.turns
        output = reported.output_tokens
        if not (settled and reported.all_input):
            output = max(output, streamed)
        tokens = replace(reported if reported.all_input else turn.tokens, output_tokens=output)
        return replace(self, turns=(*earlier, replace(turn, tokens=tokens, settled=settled)))

    def with_text(self, text: str) -> "Meter":
        return replace(self, added=self.added + cautious(text) + 50)

    def with_request_lost(self) -> "Meter":
        return replace(self, unanswered=self.unanswered + self.worst(self.next_input))

    @property
    def committed(self) -> float:
        """The most that can have been billed: a turn that never settled counts at its limit."""
        return self.unanswered + sum(
            turn.cost
            if turn.settled or not turn.price
            else turn.price.of(replace(turn.tokens, output_tokens=turn.limit))
            for turn in self.turns
        )

    @property
    def next_input(self) -> int:
        if not self.turns[self.first_turn :]:
            return int(self.first_input * self.scale)
        last = self.turns[-1].tokens
        return (
            last.all_input + last.output_tokens + int(self.added * self.scale) + _MESSAGE_OVERHEAD
        )

    def worst(self, input_tokens: int) -> float:
        # Never below the first request's, so that this stops a run before the SDK's backstop does.
        tokens = max(input_tokens, self.first_input)
        return self._cost(tokens, self.settings.max_output_tokens)

    def _cost(self, tokens_in: int, tokens_out: int) -> float:
        return self.price.worst(tokens_in, tokens_out, cached=self.cached) if self.price else 0.0

    @property
    def backstop(self) -> float:
        """The SDK checks its limit after a response, so it is set one request short of ours."""
        left = self.allowance - self.committed - self.worst(0)
        return max(left, 0) + 1e-6 if self.price else float("inf")

    def affords(self, more_input: int = 0, after_spending: float = 0) -> bool:
        worst = self.worst(self.next_input + more_input)
        return self.committed + after_spending + worst <= self.allowance + 1e-12

    @property
    def context_room(self) -> int:
        settings = self.settings
        return max(0, settings.context_tokens - self.next_input - settings.max_output_tokens)

    @property
    def room(self) -> int:
        """The tokens that can still be read, with money and context left for the answer."""
        # _TOOL_TURN is kept back for the refusals and notices that may follow in this turn.
        sizes = range(self.context_room + 1)
        too_many = bisect_left(sizes, True, key=lambda n: not self.affords(n + _TOOL_TURN))
        return int(max(0, too_many - 1) / self.scale)

    @property
    def shortage(self) -> Shortage:
        """Names the limit that `room` comes from."""
        return "context" if self.affords(self.context_room + _TOOL_TURN) else "money"

    def affords_reading_turn(self) -> bool:
        """Says whether the next turn can go on reading, and the answer still follow."""
        turn = self._cost(self.next_input, _TOOL_TURN)
        return self.affords(_TOOL_TURN + _USEFUL_READ, after_spending=turn)

    def fits_reading_turn(self) -> bool:
        return self.context_room > _TOOL_TURN + _USEFUL_READ
