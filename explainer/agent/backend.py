"""Which model service the environment names."""

import os
from urllib.parse import urlsplit

_CREDENTIALS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
_CLOUDS = ("BEDROCK", "VERTEX", "FOUNDRY", "ANTHROPIC_AWS", "MANTLE")


def cloud() -> str | None:
    for name in _CLOUDS:
        if os.environ.get(f"CLAUDE_CODE_USE_{name}", "").lower() in ("1", "true", "yes", "on"):
            return name.replace("_", " ").title()
    return None


def is_regional(model: str) -> bool | None:
    """Says whether a cloud's endpoint is a regional one. Elsewhere each response says so."""
    if cloud() == "Bedrock":
        return "global." not in model
    return os.environ.get("CLOUD_ML_REGION") != "global" if cloud() == "Vertex" else None


def is_configured() -> bool:
    return bool(cloud()) or any(map(os.environ.get, (*_CREDENTIALS, "ANTHROPIC_BASE_URL")))


def base_url() -> str:
    return os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com"


def name() -> str:
    """Returns the host alone, for messages, since a URL can hold a password."""
    try:
        return cloud() or urlsplit(base_url()).netloc.rpartition("@")[2] or "ANTHROPIC_BASE_URL"
    except ValueError:
        return "ANTHROPIC_BASE_URL"


def is_dead(wait: float) -> bool:
    """Says whether even a bare HEAD goes unanswered, as it would not at a slow model."""
    import http.client
    import urllib.request

    if cloud() or os.environ.get("API_TIMEOUT_MS"):  # the user has said how long to wait
        return False
    try:
        request = urllib.request.Request(base_url(), method="HEAD")
        urllib.request.urlopen(request, timeout=wait).close()
    except (OSError, ValueError, http.client.HTTPException) as error:
        return isinstance(getattr(error, "reason", error), TimeoutError)
    return False
