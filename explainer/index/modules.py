"""Finds the modules that a project's manifests declare, and which of them needs which."""

from dataclasses import dataclass

from explainer.corpus.document import Corpus


@dataclass(frozen=True)
class Module:
    """A unit that Gradle, Maven, .NET, npm, Cargo, Go, Composer or Python packaging declares."""

    folder: str
    """It has no closing `/`, and the top folder is the empty string."""
    name: str
    """What its build tool calls it, such as `:core:data` or `@kiln/ui`."""
    manifest: str
    """The path of its own manifest, or of the settings file that lists it if it has none."""


def modules(corpus: Corpus) -> list[Module]:
    """Returns the declared modules by folder. Those of examples and fixtures are among them."""
    return []
