"""The errors that a caller can act on."""


class ExplainerError(Exception):
    """Bad input or settings. The message names the cause and the remedy."""
