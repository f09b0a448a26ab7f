"""Unpacks the XML of a zipped office document within limits, and packs it again once edited."""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from typing import TypeAlias
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import ENCRYPTED
from explainer.corpus.document import Unreadable

Element: TypeAlias = etree._Element

_ZIP_ENCRYPTED_FLAG = 1
_NOT_CONTENT = ("customxml/", "docprops/", "configurations2/")


class Package:
    def __init__(self, data: bytes) -> None:
        self._paths: dict[Element, str] = {}
        self.remarks: set[str] = set()
        self._parts: dict[str, Element] = {}
        self._others: dict[str, bytes] = {}
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        for name, content in _unpack(data):
            if not name.lower().endswith((".xml", ".rels")):
                self._others[name] = content
                continue
            try:
                root = self._parts[name] = etree.fromstring(content, parser)
            except etree.XMLSyntaxError as error:
                if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
                    raise MemoryError from None
                self.remarks.add("a damaged part of it is not read")
                continue
            self._paths[root] = name
            if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
                raise Unreadable("declares XML entities, which are never expanded; save it again")

    def roots(self, *names: str) -> list[Element]:
        """Returns the parts whose top element has one of `names`: paths are only a convention."""
        return [root for root in self._parts.values() if name_of(root) in names]

    def related(self, root: Element) -> dict[str, Element]:
        """Returns the parts that a part refers to, by the ids that it uses for them."""
        folder, name = posixpath.split(self._paths[root])
        found = {}
        for link in self._parts.get(posixpath.join(folder, "_rels", f"{name}.rels"), ()):
            path = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))
            if (part := self._parts.get(path.lstrip("/"))) is not None:
                found[link.get("Id")] = part
        return found

    def pack(self) -> bytes:
        buffer = BytesIO()
        with ZipFile(buffer, "w") as archive:
            for name, content in self._others.items():
                archive.writestr(name, content)
            for name, root in self._parts.items():
                archive.writestr(name, etree.tostring(root, encoding="utf-8"))
        return buffer.getvalue()


def _unpack(data: bytes) -> Iterator[tuple[str, bytes]]:
    left = limits.MAX_UNPACKED_BYTES
    with ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")
            is_wanted = name.lower().endswith((".xml", ".rels", ".vml", "mimetype"))
            if not is_wanted or name.lower().startswith(_NOT_CONTENT) or not member.file_size:
                continue
            if member.flag_bits & _ZIP_ENCRYPTED_FLAG:
                raise Unreadable(ENCRYPTED)
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                # No office format allows another method, and zipfile unpacks those without a bound.
                raise BadZipFile
            with archive.open(member) as stream:
                content = stream.read(left + 1)
            if (left := left - len(content)) < 0:
                raise Unreadable(f"unpacks to over {limits.MAX_UNPACKED_BYTES >> 20} MB; split it")
            yield name, content


# These go by local names, since strict and transitional OOXML have different namespaces.


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def find_all(root: Element, *names: str) -> list[Element]:
    return list(root.iter(*(f"{{*}}{name}" for name in names)))


def attribute(element: Element | None, name: str, default: str = "") -> str:
    items = element.items() if element is not None else ()
    return next((text for key, text in items if key.rpartition("}")[2] == name), default)


def child(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find("{*}" + path.replace("/", "/{*}"))


def value(parent: Element | None, path: str) -> str:
    return attribute(child(parent, path), "val")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def tag_beside(element: Element, name: str) -> str:
    """Returns `name` in the namespace of `element`."""
    return str(element.tag).removesuffix(name_of(element)) + name


def append(parent: Element, path: str, text: str | None = None) -> Element:
    """Adds nested elements such as `p/r/t`, with `text` in the last, and returns the first."""
    first, _, rest = path.partition("/")
    element = etree.SubElement(parent, tag_beside(parent, first))
    if rest:
        append(element, rest, text)
    else:
        element.text = text
    return element


def empty(element: Element, text: str = "") -> None:
    """Replaces all that is inside an element."""
    del element[:]
    element.text = text


def remove(element: Element) -> None:
    """Removes an element of OOXML, in which no text follows an element."""
    if (parent := element.getparent()) is not None:
        parent.remove(element)
