"""What can be asked of a folder. Each task's package defines its own request."""

from dataclasses import Field
from typing import Any, ClassVar, Protocol


class Request(Protocol):
    """A frozen dataclass that holds one command's own arguments."""

    name: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
