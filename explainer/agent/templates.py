"""Goal templates and notices: strict text files, kept in prompts/."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from explainer.errors import ExplainerError
from explainer.runtime.resources import PROMPTS

_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
_FRONT_MATTER = re.compile(r"\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
_TYPES = ("string", "integer", "number", "boolean")
_RESERVED = ("id", "text", "basis", "sources")


@dataclass(frozen=True)
class Field:
    """Something that a claim carries beside its text."""

    description: str = ""
    type: str = "string"
    values: tuple[str, ...] = ()
    required: bool = False
    many: bool = False
    """Its value is a list. Only the built-in templates can ask for that."""


@dataclass(frozen=True)
class Template:
    name: str
    text: str
    fields: dict[str, Field]

    def fill(self, **values: object) -> str:
        """Fills the placeholders in one pass, so that braces in a value stay text."""
        if unknown := set(_PLACEHOLDER.findall(self.text)) - values.keys():
            raise ExplainerError(
                f"{self.name} has the placeholder {{{{{min(unknown)}}}}}, which nothing fills. "
                "Write its value in its place."
            )
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), self.text)


@cache
def built_in(name: str) -> Template:
    return parse((PROMPTS / f"{name}.md").read_text(encoding="utf-8"), name, is_built_in=True)


def notice(name: str, **values: object) -> str:
    return Template(name, _notices()[name], {}).fill(**values)


@cache
def _notices() -> dict[str, str]:
    return tomllib.loads((PROMPTS / "notices.toml").read_text(encoding="utf-8"))


def parse(text: str, name: str, *, is_built_in: bool = False) -> Template:
    text = text.strip()
    fields = {}
    if text.startswith("+++"):
        if not (front := _FRONT_MATTER.match(text)):
            raise ExplainerError(f"{name} opens its fields with +++. Close them with a line +++.")
        try:
            head = tomllib.loads("\n" + front[1])  # so that its line numbers are the file's
        except (ValueError, RecursionError) as error:
            raise ExplainerError(f"{name}: the fields are not valid TOML: {error}.") from None
        declared = head.pop("fields", {})
        if head or not isinstance(declared, dict):
            raise ExplainerError(f"{name}: only [fields.NAME] tables go between the +++ lines.")
        fields = {key: _field(key, spec, name, is_built_in) for key, spec in declared.items()}
        text = text[front.end() :].strip()
    if not text:
        raise ExplainerError(f"{name} has no goal. Write what to look for, in plain sentences.")
    return Template(name, text, fields)


def _field(key: str, spec: Any, name: str, is_built_in: bool) -> Field:
    if key in _RESERVED or not re.fullmatch(r"[A-Za-z]\w{0,63}", key, re.ASCII):
        raise ExplainerError(
            f"{name}: a field cannot be called {key!r}. Use letters, digits and _, "
            f"and none of {', '.join(_RESERVED)}."
        )
    kinds = {"description": str, "type": str, "values": list, "required": bool}
    kinds |= {"many": bool} if is_built_in else {}
    if not (
        isinstance(spec, dict)
        and all(isinstance(value, kinds.get(option, ())) for option, value in spec.items())
        and spec.get("type", "string") in (("string",) if spec.get("values") else _TYPES)
        and all(isinstance(value, str) for value in spec.get("values", ()))
    ):
        raise ExplainerError(
            f"{name}: [fields.{key}] takes description (text), required (true or false), and "
            f"either values (a list of texts) or type ({', '.join(_TYPES)})."
        )
    return replace(Field(**spec), values=tuple(spec.get("values", ())))
