"""Tells a git URL from a path, and makes the addresses that a report may show."""

import re
from typing import Annotated, TypedDict

from msgspec import Meta

_URL = re.compile(r"(?:https?|ssh|git|file)://.+|[\w.-]+@[\w.-]+:(?!//).+", re.IGNORECASE)
_FORGE = re.compile(
    r"(?:\w+://)?(?:[^@/]*@)?((?:www\.)?git(hub|lab)\.[\w.-]+?)(?::\d+/|[:/])(.+?)(?:\.git)?/?"
)


class Origin(TypedDict):
    """The repository that a report was made from."""

    url: str
    ref: str | None
    commit: Annotated[str, Meta(pattern=r"^[0-9a-f]{40,64}\Z")]


def is_url(location: object) -> bool:
    return isinstance(location, str) and _URL.fullmatch(location) is not None


def without_credentials(url: str) -> str:
    """Keeps the user's name only for SSH, where it is part of the address."""
    url = re.sub(r"(?i)^(ssh://[^/@:]*):[^/]*@", r"\1@", url)
    return re.sub(r"(?i)^(https?://)[^/]*@([^?#]*).*|^(https?://[^?#]*).*", r"\1\2\3", url)


def name_of(url: str) -> str:
    last = re.split(r"[/:]", without_credentials(url).rstrip("/").removesuffix(".git").rstrip("/"))[
        -1
    ]
    return re.sub(r"[^\w.-]", "", last).strip(".")[:100] or "repository"


def permalink(origin: Origin) -> str | None:
    """Returns the address of the commit's files on GitHub or GitLab, or None for another host."""
    if not (match := _FORGE.fullmatch(origin["url"])):
        return None
    view = "blob" if match[2] == "hub" else "-/blob"
    return f"https://{match[1]}/{match[3]}/{view}/{origin['commit']}/"
