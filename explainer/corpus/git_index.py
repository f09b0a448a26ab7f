"""Lists the paths in git's index, since a repository can make `git ls-files` run a program."""

import struct
from io import BytesIO
from pathlib import Path

from dulwich.bitmap import EWAHBitmap
from dulwich.index import UnsupportedIndexFormat, read_cache_entry, read_index_header
from dulwich.object_format import ObjectFormat, get_object_format

from explainer.corpus.disk import read_if_present

# dulwich sees no more than this at once, as it takes quadratic time over an endless name.
_MAX_ENTRY_BYTES = 4200
_MAX_ENTRIES = 1_000_000
_DAMAGED = (AssertionError, IndexError, UnsupportedIndexFormat, ValueError, struct.error)


def tracked_paths(git_dir: Path, object_format: str) -> list[bytes]:
    """Returns the sorted paths. A damaged index gives none, so it brings no ignored file back."""
    try:
        hashes = get_object_format(object_format)
        paths, link = _read(git_dir / "index", hashes)
        shared_id, bitmaps = link[: hashes.oid_length], link[hashes.oid_length :]
        if any(shared_id):  # a split index holds only the changes to a shared one
            shared, _ = _read(git_dir / f"sharedindex.{shared_id.hex()}", hashes)
            deleted = EWAHBitmap(bitmaps, max_bit_count=len(shared)).bits
            paths += (path for position, path in enumerate(shared) if position not in deleted)
    except _DAMAGED:
        return []
    return sorted(paths)


def _read(file: Path, hashes: ObjectFormat) -> tuple[list[bytes], bytes]:
    """Returns one file's paths and its `link` extension, at which dulwich's own loop gives up."""
    data = read_if_present(file)
    data, checksum = data[: -hashes.oid_length], data[-hashes.oid_length :]
    version, count = read_index_header(BytesIO(data))
    if count > _MAX_ENTRIES or (any(checksum) and checksum != hashes.hash_object(data)):
        raise ValueError("too large, or damaged")
    paths, path, at = [], b"", 12
    for _ in range(count):
        entry = data[at : at + _MAX_ENTRY_BYTES]
        if version == 4:
            # An entry says how much to cut from the path before it. dulwich misreads a cut of
            # 128 or more, which takes two bytes, so that cut is made here and it is given 0.
            flags = 40 + hashes.oid_length
            cut = flags + (4 if entry[flags] & 0x40 else 2)
            if entry[cut] >= 128:
                path = path[: -((entry[cut] - 127) * 128 + entry[cut + 1])]
                entry, at = entry[:cut] + b"\0" + entry[cut + 2 :], at + 1
        stream = BytesIO(entry)
        path = read_cache_entry(stream, version, path, hashes).name
        if len(path) > _MAX_ENTRY_BYTES:
            raise ValueError("path too long")
        paths.append(path)
        at += stream.tell()
    if data.startswith(b"IEOT", at):  # the only extension that git writes before `link`
        at += 8 + int.from_bytes(data[at + 4 : at + 8])
    return paths, data[at + 8 :] if data.startswith(b"link", at) else b""
