"""Keeps the folder's text, and the model's, from acting on whatever displays it."""

import re
from collections.abc import Sequence

# Control codes, the marks that reorder text, line separators and lone surrogates.
ACTIVE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u2028\u2029\ud800-\udfff"
_ACTIVE = re.compile(f"[{ACTIVE}]")
_SPACES = re.compile(r"[ \t\n]{2,}|[\t\n]")


def inert(text: str) -> str:
    """With each such character spelled out. Line ends and tabs stay."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", inert(text)).strip()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def dollars(amount: float) -> str:
    return f"${amount:.2f}" if amount >= 0.1 or round(amount, 2) == amount else f"${amount:.4f}"
