"""A Messages API on loopback that follows a script, and keeps its own bill."""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BYTES_PER_TOKEN = 2.4  # of real minutes, and of answers about them


@dataclass
class Reply:
    blocks: list = field(default_factory=list)
    stop: str | None = None
    usage: dict = field(default_factory=dict)
    send_only: int | None = None
    """Send this many characters of the last block, then do as `then` says."""
    then: str = "finish"  # or "close", "hang"
    seconds_per_token: float = 0


@dataclass
class HttpError:
    status: int
    kind: str = "api_error"
    message: str = "scripted failure"
    retry_after: int | None = None


class Silence:
    """Take the request and never answer."""


def tool(name, **arguments):
    return {"type": "tool_use", "name": name, "input": arguments}


def read(path, **arguments):
    return tool("Read", file_path=str(path), **arguments)


def words(text):
    return {"type": "text", "text": text}


def answer(*claims, **more):
    return tool("StructuredOutput", claims=list(claims), **more)


def claim(text, path, quote, line=None, **fields):
    source = {"path": path, "quote": quote} | ({"line": line} if line else {})
    return {"text": text, "sources": [source], **fields}


def verdicts(*rows):
    return tool("StructuredOutput", verdicts=list(rows))


def approve_all(request):
    return [verdicts({"claims": list(request.cases), "verdict": "supported"})]


def strings(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(strings, value))
    return value if isinstance(value, str) else ""


class Request(dict):
    @property
    def turn(self):
        return 1 + sum(message["role"] == "assistant" for message in self["messages"])

    @property
    def prompt(self):
        content = next(m for m in self["messages"] if m["role"] == "user")["content"]
        return content if isinstance(content, str) else strings([b["text"] for b in content])

    @property
    def news(self):
        """What has been added since the model last spoke."""
        roles = [message["role"] for message in self["messages"]]
        last = max((i for i, role in enumerate(roles) if role == "assistant"), default=-1)
        return strings(self["messages"][last + 1 :])

    @property
    def is_support(self):
        return "\n<claims>\n#1 " in self.prompt

    @property
    def cases(self):
        """The text of each claim that the support check asks about, by its number."""
        listed = re.findall(r'^#(\d+) ("(?:[^"\\]|\\.)*")', self.prompt, re.MULTILINE)
        return {int(number): json.loads(text) for number, text in listed}

    @property
    def streams_eagerly(self):
        return any(tool.get("eager_input_streaming") for tool in self["tools"])

    @property
    def shown(self):
        """(path, line number, text) of each document line in the prompt."""
        path = None
        for line in self.prompt.split("\n"):
            if opening := re.match(r'<document path=("(?:[^"\\]|\\.)*")', line):
                path = json.loads(opening[1])
            elif numbered := re.match(r"(\d+)\|(.*)", line):
                yield path, int(numbered[1]), numbered[2]


class Model:
    """`script` is a function of the request, or a list of replies whose last one repeats."""

    def __init__(self, script, judge=None, bytes_per_token=BYTES_PER_TOKEN):
        """`judge` is the same for the support check, whose requests are kept apart in `judged`."""
        self.judged, self._judge, self._density = [], judge or approve_all, bytes_per_token
        self.requests, self.usages, self.arrivals = [], [], []
        self._script = script
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": "invented"}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def received(self):
        return strings(self.requests + self.judged)

    def bill(self, price_in=2, price_out=10):
        written = sum(usage.get("cache_creation_input_tokens", 0) for usage in self.usages)
        plain = sum(usage["input_tokens"] for usage in self.usages)
        output = sum(usage["output_tokens"] for usage in self.usages)
        return ((plain + 1.25 * written) * price_in + output * price_out) / 1e6

    def wait_for(self, count):
        deadline = time.monotonic() + 60
        while len(self.requests) < count:
            assert time.monotonic() < deadline, f"only {len(self.requests)} requests came"
            time.sleep(0.02)

    def serve(self, http, raw):
        request = Request(json.loads(raw), size=len(raw))
        with self._lock:
            kept = self.judged if request.is_support else self.requests
            number = len(kept)
            kept.append(request)
            self.arrivals.append(time.monotonic())
        script = self._judge if request.is_support else self._script
        reply = script(request) if callable(script) else script[min(number, len(script) - 1)]
        if reply is Silence:
            self._closed.wait()
        elif isinstance(reply, HttpError):
            error = {"type": reply.kind, "message": reply.message}
            http.send_json(reply.status, {"type": "error", "error": error}, reply.retry_after)
        else:
            self._stream(http, request, number, reply if isinstance(reply, Reply) else Reply(reply))

    def _stream(self, http, request, number, reply):
        texts = [
            b.get("text") or json.dumps(b.get("input", ""), ensure_ascii=False)
            for b in reply.blocks
        ]
        if reply.send_only is not None:
            texts[-1] = texts[-1][: reply.send_only]
        written, room = (
            len("".join(texts).encode(errors="replace")),
            request["max_tokens"] * self._density,
        )
        if written > room:
            texts[-1] = texts[-1][: int(len(texts[-1]) * room / written)]
            reply = replace(reply, stop="max_tokens")
        if reply.stop == "max_tokens" and texts and not request.streams_eagerly:
            texts[-1] = "" if reply.blocks[-1]["type"] == "tool_use" else texts[-1]
        output = min(int(written / self._density) + 1, request["max_tokens"])
        usage = {"input_tokens": int(request["size"] / self._density), "output_tokens": output}
        usage |= reply.usage
        self.usages.append(usage)
        http.send_response(200)
        http.send_header("Content-Type", "text/event-stream")
        http.end_headers()
        head = {"id": f"m{number}", "type": "message", "role": "assistant", "content": []}
        head |= {"model": request["model"], "usage": usage | {"output_tokens": 1}}
        http.send_event("message_start", message=head)
        self._closed.wait(reply.seconds_per_token * usage["output_tokens"])
        for index, (block, text) in enumerate(zip(reply.blocks, texts, strict=True)):
            if block["type"] == "thinking":
                opening, delta = (
                    block,
                    {"type": "thinking_delta", "thinking": "", "estimated_tokens": 4000},
                )
            elif block["type"] == "text":
                opening, delta = words(""), {"type": "text_delta", "text": text}
            else:
                opening = block | {"id": f"t{number}x{index}", "input": {}}
                delta = {"type": "input_json_delta", "partial_json": text}
            http.send_event("content_block_start", index=index, content_block=opening)
            http.send_event("content_block_delta", index=index, delta=delta)
            if index == len(texts) - 1 and reply.then != "finish":
                self._closed.wait(None if reply.then == "hang" else 0.2)
                return
            http.send_event("content_block_stop", index=index)
        calls = any(block["type"] == "tool_use" for block in reply.blocks)
        stop = {"stop_reason": reply.stop or ("tool_use" if calls else "end_turn")}
        http.send_event(
            "message_delta", delta=stop, usage={"output_tokens": usage["output_tokens"]}
        )
        http.send_event("message_stop")


def _handler(model):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers["Content-Length"]))
            with suppress(ConnectionError):
                if "count_tokens" in self.path:
                    self.send_json(200, {"input_tokens": len(raw) // 4})
                elif len(raw) == int(self.headers["Content-Length"]):
                    model.serve(self, raw)

        def send_json(self, status, value, retry_after=None):
            body = json.dumps(value).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            if retry_after:
                self.send_header("Retry-After", str(retry_after))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def send_event(self, name, **data):
            self.wfile.write(
                f"event: {name}\ndata: {json.dumps({'type': name} | data)}\n\n".encode()
            )

        def log_message(self, *_):
            pass

    return Handler
