"""The server, through two real clients."""

import asyncio
import json
import signal
import subprocess
import sys
import threading

from mcp import Client, StdioServerParameters

from explainer import Settings
from explainer.index.references import stages
from explainer.mcp import ahead
from explainer.mcp.tools import Tools
from explainer.workspace import Workspace
from tests.harness import FIXTURES, write_files
from tests.scripted import Model, claim, tool, words

FILES = {
    "oven.py": "def fire(degrees):\n    return degrees\n",
    "day.py": "from oven import fire\n\ndef morning():\n    fire(900)\n",
    "2026-03-04.md": "# Board\n\nDecision: The kiln budget is $15,000.\n",
    "long.txt": "A line about glaze.\n" * 1500,
    ".env": "KEY=PLANTED",
    "app.cfg": "password = PLANTED-9f8e7d6c\n",
}


def command(machine, folder):
    arguments = ["-m", "explainer", "mcp", str(folder)]
    return {"command": sys.executable, "args": arguments, "env": machine.environment}


def test_every_tool_through_the_mcp_packages_client(machine):
    folder = machine.folder(FILES)
    machine.folder({"private.txt": "PLANTED"}, "outside")

    async def converse():
        async with Client(StdioServerParameters(**command(machine, folder))) as client:

            async def call(name, fails=False, **arguments):
                result = await client.call_tool(name, arguments)
                assert (result.is_error, "PLANTED" in result.content[0].text) == (fails, False)
                return result.content[0].text

            tools = (await client.list_tools()).tools
            assert [t.name for t in tools] == [
                "structure",
                "search",
                "about",
                "terms",
                "decisions",
                "read",
                "verify",
            ]
            assert all(t.annotations.read_only_hint for t in tools)
            assert "oven.py" in await call("structure")
            assert "day.py:4" in await call("about", target="fire")
            assert "2026-03-04.md:3" in await call("decisions", since="2026", until="2026-03")
            assert "1 use in 1 file" in await call("terms", terms=["kiln"])
            assert "3|Decision: The kiln budget" in await call("search", question="kiln budget")
            assert "call again with page=2" in await call("read", path="long.txt")
            assert "[masked]" in await call("read", path="app.cfg")

            assert "withheld" in await call("read", fails=True, path=".env")
            assert "Give a path inside" in await call(
                "read", fails=True, path="../outside/private.txt"
            )
            assert "from 1 to 1" in await call("search", fails=True, question="kiln", page=9)
            assert "question" in await call("search", fails=True)

            said = [claim(text, "2026-03-04.md", quote) for text, quote in [
                ("It is $15,000.", "kiln budget is"), ("It is $50,000.", "kiln budget is"), ("It is cut.", "budget is cut"),
            ]]  # fmt: skip
            good, wrong, lost = json.loads(await call("verify", claims=said))["claims"]
            assert (good["verdict"], good["sources"][0]["start"]) == ("unchecked", 3)
            assert (wrong["verdict"], wrong["missing"], lost["sources"]) == (
                "partial",
                ["$50,000"],
                [],
            )

            machine.folder(
                {
                    "night/late.py": "from oven import fire\nfire(1)\n",
                    ".explainerignore": "long.txt",
                }
            )
            assert "night/late.py:2" in await call("about", target="fire")
            assert "ignored" in await call("read", fails=True, path="long.txt")

            for prompt in (await client.list_prompts()).prompts:
                given = {argument.name: "kiln" for argument in prompt.arguments}
                assert (
                    "`verify`"
                    in (await client.get_prompt(prompt.name, given)).messages[0].content.text
                )

    asyncio.run(converse())


def test_a_tool_through_the_agent_sdks_cli(machine):
    from claude_agent_sdk import ClaudeAgentOptions, query

    name = "mcp__explainer__search"

    async def converse(model):
        options = ClaudeAgentOptions(
            mcp_servers={"explainer": command(machine, FIXTURES / "shop")},
            strict_mcp_config=True,
            setting_sources=[],
            tools=[],
            allowed_tools=[name],
            cwd=machine.base,
            env=model.environment | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
        )
        async for _ in query(prompt="Who approves refunds?", options=options):
            pass

    with Model([[tool(name, question="Who approves refunds?")], [words("A manager.")]]) as model:
        asyncio.run(converse(model))
    assert "shop/orders/refunds.py:" in model.requests[1].news


def test_a_bad_path_is_refused_and_a_signal_ends_the_server(machine):
    assert machine.run("mcp", "nowhere").code == 2
    arguments = [sys.executable, *command(machine, FIXTURES / "shop")["args"]]
    with subprocess.Popen(
        arguments, env=machine.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["id"] == 1
        server.send_signal(signal.SIGTERM)
        assert server.wait(30) == 0


def test_a_repeated_call_sees_a_changed_file(tmp_path):
    workspace = Workspace(write_files(tmp_path, FILES))
    tools = Tools(workspace, Settings(engine="offline"), threading.Event())
    for _ in range(3):
        assert "day.py:4" in tools.about("fire")
    assert "oven.py:" not in tools.search("quench")
    write_files(tmp_path, {"day.py": "\n" + FILES["day.py"], "oven.py": "def fire(quench): ...\n"})
    assert "oven.py:" in tools.search("quench")
    assert "day.py:5" in tools.about("fire")


def test_reading_ahead_and_forgetting_change_no_answer(tmp_path, monkeypatch):
    def new_tools():
        return Tools(
            Workspace(write_files(tmp_path, FILES)), Settings(engine="offline"), threading.Event()
        )

    expected, tools = new_tools().about("fire"), new_tools()
    while tools.read_ahead():
        pass
    with monkeypatch.context() as patched:
        patched.setattr(stages, "Reader", None)  # nothing is left to read
        assert tools.about("fire") == expected
    monkeypatch.setattr(ahead, "_MOST_KEPT", 10)
    tools.read("day.py")
    assert not any(map(stages.is_kept, tools._corpus.documents.values()))
    assert "oven.py:1" in tools.about("morning")


def test_verify_takes_a_full_path_and_a_place_with_its_line(tmp_path):
    folder = write_files(tmp_path, {"a.md": "The kiln is hot.\n\nThe kiln is hot.\n"})
    tools = Tools(Workspace(folder), Settings(engine="offline"), threading.Event())
    said = [claim("It is hot.", p, "kiln is hot") for p in ("a.md:3", f"{folder}/a.md:1-2")]
    checked = json.loads(tools.verify(said))["claims"]
    assert [entry["sources"][0]["start"] for entry in checked] == [3, 1]
