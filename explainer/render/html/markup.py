"""The one way in which a report's strings become markup."""

from html import escape

from explainer.render.text import inert


def text(value: object) -> str:
    """Safe between tags, and in an attribute in quotes."""
    return escape(inert(str(value)))


def element(tag: str, value: object, kind: str = "") -> str:
    """`value` as text that runs in its own direction. `tag` and `kind` must be literals."""
    named = f' class="{kind}"' if kind else ""
    return f'<{tag}{named} dir="auto">{text(value)}</{tag}>'
