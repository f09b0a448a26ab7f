"""The zipped XML of an office document, streamed within limits."""

from collections.abc import Callable
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from explainer.corpus.convert import limits
from explainer.corpus.document import Unreadable

ENCRYPTED = "encrypted; save a copy without the password"
NO_TEXT = "no text (empty, all deleted, or scanned); run OCR on it if it is a scan"

_CHUNK_BYTES = 256 << 10
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP_ENCRYPTED_FLAG = 1

Attributes = dict[str, str]


class Handler:
    """Gets names without namespaces, which differ between strict and transitional OOXML."""

    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        """Whether to enter the element. Nothing more is heard of one that is not entered."""
        return True

    def end(self, name: str) -> None:
        pass

    def text(self, text: str, parent: str) -> None:
        pass


class Archive:
    def __init__(self, data: bytes, tick: Callable[[], None]) -> None:
        if data.startswith(_OLE_SIGNATURE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise Unreadable(ENCRYPTED)
            raise Unreadable("an old binary Office file under a newer name; save it as .docx")
        self._zip = ZipFile(BytesIO(data))
        self._members = {
            member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()
        }
        self._tick = tick
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def parse(self, name: str, handler: Handler) -> None:
        member = self._members[name.lower()]
        if member.flag_bits & _ZIP_ENCRYPTED_FLAG:
            raise Unreadable(ENCRYPTED)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # Neither format allows another method, and zipfile unpacks those without a bound.
            raise BadZipFile
        names: dict[str, str] = {}
        parser = _parser(handler, names)
        fed = 0
        with self._zip.open(member) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                self._tick()
                fed += len(chunk)
                self._unpacked += len(chunk)
                if self._unpacked > limits.MAX_UNPACKED_BYTES:
                    size = limits.MAX_UNPACKED_BYTES >> 20
                    raise Unreadable(f"unpacks to over {size} MB; split it")
                parser.Parse(chunk, False)
                pending = fed - parser.CurrentByteIndex
                if pending > limits.MAX_TAG_BYTES or len(names) > limits.MAX_XML_NAMES:
                    raise expat.ExpatError
        parser.Parse(b"", True)


def _parser(handler: Handler, names: dict[str, str]) -> expat.XMLParserType:
    entered = [""]
    skipped = 0

    def start(name: str, attributes: Attributes) -> None:
        nonlocal skipped
        if len(entered) + skipped > limits.MAX_DEPTH:
            raise Unreadable(f"nested over {limits.MAX_DEPTH:,} levels deep; save it again")
        if skipped:
            skipped += 1
            return
        name = name.rpartition(":")[2]
        if attributes:
            attributes = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        if handler.start(name, attributes, entered[-1]):
            entered.append(name)
        else:
            skipped = 1

    def end(_: str) -> None:
        nonlocal skipped
        if skipped:
            skipped -= 1
        else:
            handler.end(entered.pop())

    def text(text: str) -> None:
        if not skipped:
            handler.text(text, entered[-1])

    def doctype(name: str, system: str | None, public: str | None, has_subset: int) -> None:
        # Entities and default attributes are declared only there. expat fetches no outside DTD.
        if has_subset:
            raise Unreadable("declares XML entities, which are never expanded; save it again")

    parser = expat.ParserCreate(intern=names)
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.StartDoctypeDeclHandler = doctype
    return parser
