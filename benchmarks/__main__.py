"""python -m benchmarks [NAME ...]: sets up pinned peers and inputs, and prints Markdown tables.

`about.speed` runs one part of a benchmark. EXPLAINER_BENCH_ROUNDS sets the number of runs.
"""

import sys
from importlib import import_module

NAMES = ["wall", "secrets", "decisions", "imports", "files", "structure", "terms", "overhead"]
NEED_CHECKOUTS = ["codebases", "documents"]
NAMES += ["scale", "questions", "about", "mcp"]

if unknown := {name.partition(".")[0] for name in sys.argv[1:]} - {*NAMES, *NEED_CHECKOUTS}:
    sys.exit(
        f"No benchmark is called {min(unknown)}. Choose from {', '.join(NAMES + NEED_CHECKOUTS)}."
    )
for wanted in sys.argv[1:] or NAMES:
    name, _, part = wanted.partition(".")
    module = import_module(f"benchmarks.{name}")
    print(f"## {module.__doc__.splitlines()[0]}\n", flush=True)
    getattr(module, part or "main")()
