"""How the SDK is configured. Each line closes a way out, or a way past a limit."""

import json
import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher

from explainer.agent import backend, plan
from explainer.agent.conversation import MAX_RETRIES
from explainer.agent.guard import TOOLS
from explainer.agent.job import Job
from explainer.model.settings import Settings

_ENVIRONMENT = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    # Nothing but our prompts gives orders.
    "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS": "1",
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # one would give the backstop as the model's budget
    "ENABLE_CLAUDEAI_MCP_SERVERS": "0",
    # No request that the meter does not expect, and none at a price that it does not expect.
    "DISABLE_COMPACT": "1",
    "CLAUDE_CODE_NO_MODEL_FALLBACK": "1",
    "CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK": "1",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
    "CLAUDE_CODE_DISABLE_FAST_MODE": "1",
    "FORCE_PROMPT_CACHING_5M": "1",
    "CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS": "1000000",  # the guard fits each read to the limits
    "CLAUDE_CODE_MAX_RETRIES": str(MAX_RETRIES),
    # The child inherits the user's environment, where these would change the above.
    "CLAUDE_CODE_EXTRA_BODY": "",
    "CLAUDE_CODE_RETRY_WATCHDOG": "",
    "CLAUDE_CODE_SIMPLE": "",
    "RIPGREP_CONFIG_PATH": "",
}


def options_for(
    job: Job,
    settings: Settings,
    *,
    folder: Path,
    scratch: Path,
    backstop: float,
    hooks: Mapping[str, Callable[..., Any]],
    stderr: Callable[[str], None],
    streams_eagerly: bool = True,
) -> ClaudeAgentOptions:
    matchers = {
        # A hook that fails must not let the call through.
        event: [HookMatcher(hooks=[hook], on_failure="block" if event == "PreToolUse" else None)]
        for event, hook in hooks.items()
    }
    return ClaudeAgentOptions(
        model=settings.model,
        system_prompt=plan.system_prompt(job),
        output_format={"type": "json_schema", "schema": plan.schema(job)},
        cwd=folder,
        tools=list(TOOLS * job.tools),
        allowed_tools=[],  # naming Read here would approve every path on the disk
        permission_mode="dontAsk",
        settings=json.dumps({"permissions": {"blockReadsOutsideWorkingDirectories": True}}),
        setting_sources=[],
        strict_mcp_config=True,
        verbatim_prompts=True,  # or `@/some/path` in a document would attach that file
        # Only the debug log has the API's own words on a request that will be tried again.
        extra_args=dict.fromkeys(["restricted", "no-session-persistence", "debug-to-stderr"]),
        hooks=cast(Any, matchers),  # the SDK's types lack PostToolBatch, which the CLI has
        max_turns=settings.max_turns,
        max_budget_usd=backstop if math.isfinite(backstop) else None,
        include_partial_messages=True,
        max_buffer_size=64 << 20,
        stderr=stderr,
        env=_ENVIRONMENT | _places(folder, scratch) | _for_job(job, settings, streams_eagerly),
    )


def _places(folder: Path, scratch: Path) -> dict[str, str]:
    """All that the CLI writes goes beside the snapshot. A stored login is still found."""
    login = os.environ.get("CLAUDE_SECURESTORAGE_CONFIG_DIR", os.environ.get("CLAUDE_CONFIG_DIR"))
    return {
        "CLAUDE_CONFIG_DIR": str(scratch),
        "CLAUDE_SECURESTORAGE_CONFIG_DIR": login or "",
        "CLAUDE_CODE_TMPDIR": str(scratch.parent),
        "TMPDIR": str(scratch.parent),
        "GIT_CEILING_DIRECTORIES": str(folder.parent),
    }


def _for_job(job: Job, settings: Settings, streams_eagerly: bool) -> dict[str, str]:
    variables = {
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(settings.max_output_tokens),
        "CLAUDE_CODE_EFFORT_LEVEL": job.effort,
        # A model that takes no effort would be given the whole limit to think with.
        "MAX_THINKING_TOKENS": str(settings.max_output_tokens // 4 or 1),
        "API_TIMEOUT_MS": os.environ.get("API_TIMEOUT_MS") or "180000",
    }
    if not job.tools:
        variables["DISABLE_PROMPT_CACHING"] = "1"
    if not (streams_eagerly and backend.cloud()):  # for a cloud, the CLI knows what it takes
        # Without this, an answer that is cut off arrives empty.
        variables["CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING"] = str(int(streams_eagerly))
    return variables
