"""What tokens cost."""

import os
import re
from dataclasses import dataclass, replace

from explainer.agent import backend
from explainer.model.settings import Settings
from explainer.runtime.resources import table

_REGIONAL_PREMIUM = 1.1


@dataclass(frozen=True, kw_only=True)
class Tokens:
    """One response's usage, under the API's own names."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0
    ephemeral_1h_input_tokens: int = 0
    """The part of the cache write that is kept for an hour."""
    inference_geo: str = ""

    @property
    def all_input(self) -> int:
        return self.input_tokens + self.cache_read_input_tokens + self.cache_creation_input_tokens


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: float
    output: float
    cache_read: float
    long_context: tuple[int, float] | None = None
    regional: bool | None = None
    """Whether the premium for one region applies. With None, each response says so."""

    def of(self, tokens: Tokens) -> float:
        at_input_price = (
            tokens.input_tokens
            + tokens.cache_creation_input_tokens * 1.25
            + tokens.ephemeral_1h_input_tokens * 0.75
        )
        cost = (
            at_input_price * self.input
            + tokens.cache_read_input_tokens * self.cache_read
            + tokens.output_tokens * self.output
        ) / 1e6
        if self.long_context and tokens.all_input > self.long_context[0]:
            cost *= self.long_context[1]
        is_regional = tokens.inference_geo == "us" if self.regional is None else self.regional
        return cost * _REGIONAL_PREMIUM if is_regional else cost

    def worst(self, input_tokens: int, output_tokens: int, *, cached: bool) -> float:
        """Assumes no cache hit, and the regional premium unless it is known not to apply."""
        tokens = Tokens(
            input_tokens=0 if cached else input_tokens,
            cache_creation_input_tokens=input_tokens if cached else 0,
            output_tokens=output_tokens,
            inference_geo="us",
        )
        return self.of(tokens)


def listed(model: str) -> Price | None:
    """Returns the list price of a model id, as the API or a cloud provider spells it."""
    prices = table("prices")
    match = re.search(r"(claude-[a-z]+(?:-\d\b)+)(?:[-@]\d{8})?(?:-v\d[:\d]*)?(?:\[1m\])?$", model)
    if not match or match[1] not in prices["models"]:
        return None
    tier = prices["long_context"].get(match[1])
    price_in, price_out, cache_read = prices["models"][match[1]]
    return Price(price_in, price_out, cache_read, tier and (tier[0], tier[1]))


def model_id(model: str) -> str:
    alias = model.lower().removesuffix("[1m]")
    aliases: dict[str, str] = table("prices")["cloud_aliases" if backend.cloud() else "aliases"]
    if alias not in aliases:
        return model
    return os.environ.get(f"ANTHROPIC_DEFAULT_{alias.upper()}_MODEL") or aliases[alias]


def price_for(settings: Settings) -> Price | None:
    if settings.price is None:
        price = listed(model := model_id(settings.model))
        return price and replace(price, regional=backend.is_regional(model))
    price_in, price_out = settings.price
    # Neither a discount nor a premium is ours to assume.
    return Price(price_in, price_out, cache_read=price_in, regional=False)


def in_sdk_dollars(dollars: float, settings: Settings) -> float:
    """Returns an amount as the SDK will count it, never lower, so that its stop is never early."""
    if settings.price is None:
        return dollars
    # The SDK knows nothing of --price, and takes a model that it does not know for Opus.
    theirs = listed(model_id(settings.model)) or listed(table("prices")["aliases"]["opus"])
    assert theirs is not None
    price_in, price_out = settings.price
    if not (price_in and price_out):
        return float("inf")
    return dollars * _REGIONAL_PREMIUM * max(theirs.input / price_in, theirs.output / price_out)
