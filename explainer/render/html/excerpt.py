"""A source's lines, numbered, with the quote marked."""

from explainer.model.report import Source
from explainer.render.html.markup import element, text


def excerpt(source: Source) -> str:
    before = source.before.split("\n") if source.before else []
    after = source.after.split("\n") if source.after else []
    lines = [
        *((text(line), "") for line in before),
        *((line, ' class="cited"') for line in _marked(source)),
        *((text(line), "") for line in after),
    ]
    # The number is an attribute, so that copying the lines leaves it behind.
    rows = "".join(
        f'<div{kind} data-line="{number}"><span dir="auto">{line}</span></div>'
        for number, (line, kind) in enumerate(lines, int(source.start) - len(before))
    )
    return (
        f'<figure class="excerpt"><figcaption>quote found in {element("bdi", source.place)}'
        f"</figcaption>{rows}</figure>"
    )


def _marked(source: Source) -> list[str]:
    """A quote that matched only after folding has no known ends, so its lines are marked whole."""
    start = source.lines.find(source.quote) if source.quote else -1
    start, end = (start, start + len(source.quote)) if start >= 0 else (0, len(source.lines))
    marked = "\n".join(
        f"<mark>{text(line)}</mark>" if line else "" for line in source.lines[start:end].split("\n")
    )
    return (text(source.lines[:start]) + marked + text(source.lines[end:])).split("\n")
