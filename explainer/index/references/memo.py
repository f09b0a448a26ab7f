"""Remembers the results of computations that can depend on one another in a circle."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

_T = TypeVar("_T")


class Memo:
    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._provisional: dict[Hashable, Any] = {}
        self._guesses = 0

    def once(self, key: Hashable, compute: Callable[[], _T], meanwhile: _T) -> _T:
        """Returns the result of `compute`. Whatever asks for it before it is done gets `meanwhile`.

        A result that rests on such a guess is kept only until the outermost computation ends.
        Otherwise an answer would depend on which questions came before it.
        """
        if key in self._known:
            return cast(_T, self._known[key])
        if key in self._provisional:
            self._guesses += 1
            return cast(_T, self._provisional[key])
        is_outermost, guesses = not self._provisional, self._guesses
        self._provisional[key] = meanwhile
        try:
            result = self._provisional[key] = compute()
        finally:
            if is_outermost:
                self._provisional.clear()
        if is_outermost or guesses == self._guesses:
            self._known[key] = result
            self._provisional.pop(key, None)
        return result
