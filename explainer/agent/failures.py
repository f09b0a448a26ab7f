"""Tells what a failed request means, and words the cause and the remedy."""

import os
import re
from typing import Literal

from explainer.agent import backend
from explainer.agent.events import Failed

Cause = Literal[
    "no_key", "billing", "key", "access", "model", "overflow", "streaming", "busy", "unreachable"
]
FATAL: tuple[Cause, ...] = ("no_key", "billing", "key", "access", "model")
"""No retry heals these, and every other job would meet them too."""

_OFFLINE = "or use --engine offline"
_BILLING = r"credit balance|usage limits?\b|spend(ing)? (cap|limit)|billing|budget has been|insufficient.quota"  # noqa: E501
_OVERFLOW = r"prompt is too long|context (window|length|size)|too large"


def cause_of(failure: Failed) -> Cause | None:
    def says(pattern: str) -> bool:
        return re.search(pattern, failure.detail, re.IGNORECASE) is not None

    kind, status = failure.kind, failure.status
    signs: list[tuple[Cause, bool]] = [
        ("no_key", says("not logged in")),
        ("billing", kind == "billing_error" or status == 402 or says(_BILLING)),
        (
            "access",
            status == 403 or says("(organization|account) (has been|is) (disabled|suspended)"),
        ),
        ("key", kind == "authentication_failed" or status == 401),
        ("model", kind == "model_not_found" or status == 404),
        ("streaming", says("eager_input_streaming")),
        ("busy", status in (429, 529) or kind in ("rate_limit", "overloaded")),
        ("overflow", status == 413 or says(_OVERFLOW)),
        ("unreachable", status is None and (not failure.detail or says("connect|timed out"))),
    ]
    return next((cause for cause, is_shown in signs if is_shown), None)


def describe(failure: Failed, model: str) -> str:
    """Returns our explanation, and then the service's own words."""
    service, cause = backend.name(), cause_of(failure)
    if cause == "no_key":
        return _no_key(service)
    explanations: dict[Cause | None, str] = {
        "billing": f"{service} says that the account is out of credit or over its spending limit. "
        f"Add credit or raise that limit, {_OFFLINE}.",
        "key": f"{service} refused the credentials (HTTP 401, authentication failed). "
        f"Check ANTHROPIC_API_KEY or your provider's login, {_OFFLINE}.",
        "access": f"{service} does not allow this request (HTTP {failure.status}). Check the "
        "account and the permissions of the key, or choose a --model that it may use.",
        "model": f"{service} does not know the model {model!r}, or you have no access to it. "
        "Check --model, and ANTHROPIC_BASE_URL if it is set.",
        "overflow": "The request was too long for the model. Set --context-tokens to its window.",
        "busy": f"{service} stayed {trouble(failure.status)} through every retry. "
        "Try again later, or with --jobs 1.",
        "unreachable": f"{service} could not be reached. Check the network and "
        f"ANTHROPIC_BASE_URL, {_OFFLINE}. For a slow server, set API_TIMEOUT_MS.",
    }
    other = f"{service} failed. Try again, {_OFFLINE}."
    if failure.status and failure.status < 500:
        other = f"{service} refused the request (HTTP {failure.status}). Try another --model."
    said = f" It said: {failure.detail.strip()[:400]}" if failure.detail.strip() else ""
    return explanations.get(cause, other) + said


def trouble(status: int | None) -> str:
    names = {429: "rate limited", 529: "overloaded"}
    return f"{names.get(status, 'failing')} (HTTP {status})" if status else "not answering"


def _no_key(service: str) -> str:
    remedy = "Set ANTHROPIC_API_KEY"
    if os.environ.get("ANTHROPIC_BASE_URL"):
        remedy += " or ANTHROPIC_AUTH_TOKEN to that server's own key (any value, if it checks none)"
    return (
        f"No API key was found for {service}. {remedy}, {_OFFLINE}. Your Claude settings are not "
        "loaded, so an apiKeyHelper, a key stored by the Console login and ANTHROPIC_PROFILE do "
        "not apply: put the key that they give into that variable."
    )
