"""Reads one day of one channel in Slack's JSON export."""

import json
import re
from collections import ChainMap, defaultdict
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import Converted, Writer, one_line
from explainer.corpus.disk import read_regular
from explainer.corpus.document import Unreadable
from explainer.corpus.markup import unescape

_Message = dict[str, Any]

_DAY = re.compile(r"(?:^|/)\d{4}-\d\d-\d\d\.json\Z")
_LINK = re.compile(r"<([@#!]?)([^<>|]++)(?:\|([^<>]*+))?>")
_STRUCK = re.compile(r"(?<![\w~])~(?=[^\s~])([^~\n]{1,2000})(?<=[^\s(/-])~(?![\w~$£€])")
_NOT_SAID = (
    "channel_join",
    "channel_leave",
    "group_join",
    "group_leave",
    "message_deleted",
    "message_changed",
)
_MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_MAX_USERS_BYTES = 100 << 20


def is_day(path: str) -> bool:
    return _DAY.search(path) is not None


def read_day(text: str, file: Path, has_users: bool) -> Converted | None:
    """Returns None for other JSON. With `has_users`, names come from the export's users.json."""
    if sum(map(text.count, ",[{")) > limits.MAX_JSON_VALUES:
        return None
    try:
        messages = json.loads(text)
        if not (messages and all(m["type"] == "message" and m["ts"] for m in messages)):
            return None
        users = file.parent.parent / "users.json"
        names = _names(users, users.stat().st_mtime_ns) if has_users else {}
        return _write(messages, file.parent.name, file.stem, names)
    except (OSError, *_MISSHAPEN):
        return None  # it is then read as the JSON that it is


@lru_cache(maxsize=1)
def _names(file: Path, changed_at: int) -> dict[str, str]:
    try:
        users = json.loads(read_regular(file, _MAX_USERS_BYTES)[0])
        return {user["id"]: _name(user.get("profile") or {}) or _name(user) for user in users}
    except (Unreadable, *_MISSHAPEN):
        return {}


def _name(profile: dict[str, str]) -> str:
    return profile.get("real_name") or profile.get("display_name") or profile.get("name", "")


def _write(messages: list[_Message], channel: str, day: str, users: dict[str, str]) -> Converted:
    names = {m.get("user", ""): _name(m["user_profile"]) for m in messages if m.get("user_profile")}
    known = ChainMap(names, users)
    threads: dict[str, list[_Message]] = defaultdict(list)
    for message in sorted(messages, key=lambda message: float(message["ts"])):
        if message.get("subtype") not in _NOT_SAID:
            threads[message.get("thread_ts") or message["ts"]].append(message)
    writer, remarks = Writer(), []

    def name_of(user: str) -> str:
        if not (name := known.get(user)):
            remarks.append("some people are known only by id; read it with the export's users.json")
        return one_line(name or user)

    def link(match: re.Match[str]) -> str:
        sign, target, label = match.groups()
        if sign == "@":
            return "@" + (label or name_of(target))
        if sign:
            mark = "#" if sign == "#" else "" if target.startswith("date^") else "@"
            return mark + (label or target).lstrip("@")
        target = target.removeprefix("mailto:")
        return f"{label} ({target})" if label and label not in target else target

    writer.write(f"# {day}\n\nChannel: #{channel}", f"#{channel}")
    for opening, thread in threads.items():
        writer.gap()
        if thread[0]["ts"] != opening:
            writer.write("Replies to an earlier message:")
        for message in thread:
            bot = message.get("username") or _name(message.get("bot_profile") or {})
            bot = "" if message.get("user") in known else bot
            speaker = name_of(message["user"]) if message.get("user") and not bot else bot
            speaker = one_line(speaker) or "An app"
            words = unescape(_LINK.sub(link, _STRUCK.sub(r"~~\1~~", _words(message, remarks))))
            time = datetime.fromtimestamp(float(message["ts"]), UTC)
            bullet = "" if message["ts"] == opening else "- "
            # Indented, so that nothing in a message can pass for a heading of the file.
            words = words.strip().replace("\n", "\n" + " " * (4 + len(bullet)))
            writer.write(f"{bullet}{speaker}: {words}", f"#{channel}, {speaker}, {time:%H:%M} UTC")
    return writer.finish(*remarks)


def _words(message: _Message, remarks: list[str]) -> str:
    parts = [message.get("text") or ""]
    for shared in message.get("attachments") or ():
        texts = [shared.get(key) for key in ("pretext", "author_name", "title", "text")]
        texts += (f"{f.get('title', '')}: {f.get('value', '')}" for f in shared.get("fields") or ())
        if text := " · ".join(filter(None, texts)) or shared.get("fallback"):
            parts.append("> " + one_line(text))
    if files := [file.get("name") or "deleted file" for file in message.get("files") or ()]:
        parts.append(f"[attached: {', '.join(files)}]")
        remarks.append("attached files are named but not read")
    # A person's message has the same words in its text and in a block of rich text.
    blocks = message.get("blocks") or ()
    if any(block.get("type") != "rich_text" or not parts[0] for block in blocks):
        remarks.append("what an app laid out in a message is not read")
    if reactions := message.get("reactions"):
        counts = ", ".join(f":{reaction['name']}: ×{reaction['count']}" for reaction in reactions)
        parts.append(f"[reactions: {counts}]")
    return "\n".join(filter(None, parts))
