"""The usual read-only SDK recipe, as a baseline: python -m benchmarks.plain_recipe FOLDER"""

import asyncio
import sys
from contextlib import suppress

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKError, query

from explainer.agent import plan
from explainer.agent.job import Job

TOOLS = ["Read", "Glob", "Grep"]


async def main(folder):
    job = Job(prompt="What is in this folder?", label="")
    options = ClaudeAgentOptions(
        model="sonnet",
        tools=TOOLS,
        allowed_tools=TOOLS,
        permission_mode="dontAsk",
        max_turns=12,
        max_budget_usd=0.5,
        cwd=folder,
        output_format={"type": "json_schema", "schema": plan.schema(job)},
        env={"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
    )
    with suppress(ClaudeSDKError):
        async for message in query(prompt=job.prompt, options=options):
            if answer := getattr(message, "structured_output", None):
                print(answer)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
