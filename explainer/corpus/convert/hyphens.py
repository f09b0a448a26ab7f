"""Words that a line end split in two, put together so that a search finds them."""

import re

_BREAK = "\ufffe"
"""What PDFium leaves in place of a hyphen and the line end after it."""
_WORD = re.compile(rf"[\w{_BREAK}]+")


def rejoin(pages: list[str]) -> list[str]:
    """The document's own words tell "exam-ple" from "well-known", in any language."""
    if not any(_BREAK in page for page in pages):
        return pages
    words = {match[0].lower() for page in pages for match in _WORD.finditer(page)}

    def mend(match: re.Match[str]) -> str:
        parts = match[0].split(_BREAK)
        if len(parts) == 1 or (joined := "".join(parts)).lower() in words:
            return "".join(parts)
        is_compound = all(part.lower() in words for part in parts) or not parts[-1].islower()
        return "-".join(parts) if is_compound or not joined.isalpha() else joined

    return [_WORD.sub(mend, page) if _BREAK in page else page for page in pages]
