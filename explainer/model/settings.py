"""How a command runs: its engine, its limits and which files it takes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from explainer.errors import ExplainerError

Engine = Literal["auto", "agent", "offline"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field is the command-line option of the same name."""

    engine: Engine = "auto"
    model: str = "sonnet"
    max_turns: int = 12
    """Model responses in one agent run. Checked before each request."""
    max_budget_usd: float = 0.50
    """For the whole command. Checked before each request, against its worst case."""
    max_output_tokens: int = 12_000
    """For one response, thinking included. Enforced by the API."""
    timeout: float = 900
    """Seconds for the whole command. Checked throughout."""
    context_tokens: int = 200_000
    """The most that one request and its response may hold. Checked before each read."""
    jobs: int = 4
    """Agent runs at once, where a task has several."""
    price: tuple[float, float] | None = None
    """Dollars per million tokens, in and out."""
    language: str | None = None
    instruction: str | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    trace: Path | None = None
    dry_run: bool = False
    show_prompts: bool = False
    ref: str | None = None
    """The branch, tag or commit to read, when PATH is a git URL."""
    support: bool = True
    """Whether a model judges if each claim follows from its quotes. The rules always apply."""

    def __post_init__(self) -> None:
        if self.engine not in get_args(Engine):
            raise ExplainerError(f"--engine is {self.engine!r}. Use auto, agent or offline.")
        if isinstance(self.include, str) or isinstance(self.exclude, str):
            raise ExplainerError('include and exclude take lists of patterns, such as ["*.md"].')
        if not self.model.strip():
            raise ExplainerError("--model is empty. Name a model, such as sonnet.")
        for name in ("max_turns", "max_output_tokens", "context_tokens", "jobs"):
            _require_positive(name, getattr(self, name), whole=True)
        for name in ("max_budget_usd", "timeout"):
            _require_positive(name, getattr(self, name), whole=False)
        if self.context_tokens <= self.max_output_tokens:
            raise ExplainerError(
                f"--max-output-tokens {self.max_output_tokens} leaves no room for a prompt in "
                f"--context-tokens {self.context_tokens}. Lower the first or raise the second."
            )
        if self.price is not None and not (
            len(self.price) == 2 and all(_is_number(p) and p >= 0 for p in self.price)
        ):
            raise ExplainerError(_BAD_PRICE)


_BAD_PRICE = "--price takes dollars per million tokens, in and out, such as 3,15 (0,0 if free)."


def parse_price(text: str) -> tuple[float, float]:
    try:
        price_in, price_out = (float(part) for part in text.split(","))
    except ValueError:
        raise ExplainerError(_BAD_PRICE) from None
    return price_in, price_out


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _require_positive(name: str, value: float, *, whole: bool) -> None:
    if not _is_number(value) or value <= 0 or (whole and not isinstance(value, int)):
        kind = "a whole number" if whole else "a finite number"
        raise ExplainerError(
            f"--{name.replace('_', '-')} is {value!r}. Give {kind} above zero; "
            "a limit cannot be turned off."
        )
