"""Tries the explainer that is installed beside this interpreter. scripts/test-install runs it."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters

import explainer

CHECKOUT = Path(__file__).resolve().parent.parent
COMMAND = str(Path(sys.executable).with_name("explainer"))


def check_files():
    """Every module, template, query, word list and prompt is in the package."""
    package = Path(explainer.__file__).parent
    assert package.is_relative_to(sys.prefix), package
    for source, shipped in (("explainer", package), ("prompts", package / "prompts")):
        for file in (CHECKOUT / source).rglob("[!.]*"):
            if file.is_file() and "__pycache__" not in file.parts:
                copy = shipped / file.relative_to(CHECKOUT / source)
                assert copy.read_bytes() == file.read_bytes(), file


def check_commands(env):
    def run(*arguments):
        return subprocess.check_output([COMMAND, *arguments], env=env, encoding="utf-8")

    assert "Billing moves to PostgreSQL" in run("decisions", "minutes", "--format", "html")
    about = json.loads(run("about", "shop", "with_tax", "--format", "json"))
    cited = {source["path"] for claim in about["claims"] for source in claim["sources"]}
    assert {"shop/billing/tax.py", "shop/orders/checkout.py"} <= cited
    assert "System prompt" in run("guide", "shop", "-o", "guide", "--dry-run", "--show-prompts")
    run("guide", "shop", "-o", "guide")
    assert "shop/billing/tax.py:4" in Path("guide/README.md").read_text()


async def check_server(env):
    server = StdioServerParameters(command=COMMAND, args=["mcp", "shop"], env=env)
    async with Client(server) as client:
        found = await client.call_tool("search", {"question": "refund"})
        assert "shop/orders/refunds.py" in found.content[0].text
        assert (await client.list_prompts()).prompts


if __name__ == "__main__":
    check_files()
    with tempfile.TemporaryDirectory() as home:
        os.chdir(shutil.copytree(CHECKOUT / "fixtures", Path(home, "work")))
        environment = {"PATH": os.defpath, "HOME": home, "LANG": "C.UTF-8"}
        check_commands(environment)
        asyncio.run(check_server(environment))
