"""The CLI's failures, as messages that name the cause and the remedy."""

import os
import re

from explainer.agent import backend

_OFFLINE = "or use --engine offline"


def describe(kind: str, status: int | None, detail: str, model: str) -> str:
    service = backend.name()
    said = f" It said: {detail.strip()[:300]}" if detail.strip() else ""
    if "not logged in" in detail.lower():
        if os.environ.get("ANTHROPIC_BASE_URL"):
            return (
                f"No API key was found for {service}. Set ANTHROPIC_API_KEY or "
                f"ANTHROPIC_AUTH_TOKEN to that server's own key (any value, if it checks none), "
                f"{_OFFLINE}."
            )
        return f"No API key was found. Set ANTHROPIC_API_KEY, {_OFFLINE}."
    if kind == "authentication_failed" or status in (401, 403):
        return (
            f"{service} refused the credentials (HTTP {status or 401}, authentication failed). "
            f"Check ANTHROPIC_API_KEY or your provider's login, {_OFFLINE}."
        )
    if kind == "model_not_found" or status == 404:
        return (
            f"{service} does not know the model {model!r}, or you have no access to it. "
            "Check --model, and ANTHROPIC_BASE_URL if it is set."
        )
    if kind == "billing_error":
        return f"{service} reports a billing problem. Check the account's credit.{said}"
    if is_overflow(detail):
        return "The request was too long for the model. Set --context-tokens to its context window."
    if status in (429, 529) or kind in ("rate_limit", "overloaded"):
        return f"{service} stayed {trouble(status)} through every retry. Try again later."
    if status is None and (not detail or re.search("connect|timed out", detail, re.IGNORECASE)):
        return (
            f"{service} could not be reached. Check the network and ANTHROPIC_BASE_URL, {_OFFLINE}."
        )
    return f"{service} failed. Try again, {_OFFLINE}.{said}"


def trouble(status: int | None) -> str:
    names = {429: "rate limited", 529: "overloaded"}
    return f"{names.get(status, 'failing')} (HTTP {status})" if status else "not answering"


def is_overflow(detail: str) -> bool:
    return bool(
        re.search(r"prompt is too long|context (window|length|size)|too large", detail, re.I)
    )
