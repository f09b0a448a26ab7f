"""Settings from flags, then EXPLAINER_* variables, then the user's own file.

Nothing is ever read from the folder being explained, or from the working folder.
"""

import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from explainer.errors import ExplainerError
from explainer.model.settings import Settings, parse_price


def _patterns(text: str) -> tuple[str, ...]:
    return tuple(pattern.strip() for pattern in text.split(",") if pattern.strip())


# What can be set outside a flag, and how its text is read.
_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("engine", "model", "language", "instruction"), str),
    **dict.fromkeys(("max_turns", "max_output_tokens", "context_tokens", "jobs"), int),
    **dict.fromkeys(("max_budget_usd", "timeout"), float),
    **dict.fromkeys(("include", "exclude"), _patterns),
    "price": parse_price,
    "support": lambda text: bool(["false", "true", "0", "1"].index(text.lower()) % 2),
}


def load_settings(**given: Any) -> Settings:
    """The settings that the command line would use, with `given` in the place of its flags."""
    file = _config_file()
    stored = {name: (value, f"{name} in {file}") for name, value in _read(file).items()}
    for name in _READERS:
        if text := os.environ.get(variable := f"EXPLAINER_{name.upper()}"):
            stored[name] = text, variable
    chosen = {name: _value(name, *entry) for name, entry in stored.items() if name not in given}
    try:
        return Settings(**chosen | given)
    except ExplainerError as error:
        blamed = (
            stored[name][1] for name in chosen if f"--{name.replace('_', '-')} " in str(error)
        )
        origin = next(blamed, None)
        raise ExplainerError(f"{error} It comes from {origin}." if origin else error) from None


def _config_file() -> Path:
    home = os.environ.get("XDG_CONFIG_HOME", "")
    # A relative one would be found in whatever folder the command is run in.
    return Path(
        home if os.path.isabs(home) else os.path.expanduser("~/.config"), "explainer/config.toml"
    )


def _read(file: Path) -> dict[str, Any]:
    if not file.is_absolute() or not os.path.exists(file):
        return {}
    from explainer.corpus.read import read_named_text

    try:
        values = tomllib.loads(read_named_text(file, "The config file"))
    except (ValueError, RecursionError) as error:
        raise ExplainerError(f"{file} is not valid TOML: {error}. Mend or remove it.") from None
    values = {name.replace("-", "_"): value for name, value in values.items()}
    if unknown := values.keys() - _READERS.keys():
        raise ExplainerError(f"{file} sets {min(unknown)!r}. It can set: {', '.join(_READERS)}.")
    return values


def _value(name: str, value: object, origin: str) -> Any:
    if isinstance(value, list) and name in ("include", "exclude"):
        return tuple(map(str, value))
    try:
        return _READERS[name](",".join(map(str, value)) if isinstance(value, list) else str(value))
    except (ValueError, ExplainerError):
        kinds = {"price": "two prices, IN,OUT", "support": "true or false"}
        kind = kinds.get(name, "a whole number" if _READERS[name] is int else "a number")
        raise ExplainerError(f"{origin} is {value!r}. Give {kind}.") from None
