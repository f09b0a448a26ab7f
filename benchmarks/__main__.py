"""python -m benchmarks [NAME ...]: sets up pinned peers and inputs, and prints Markdown tables."""

import sys
from importlib import import_module

NAMES = ["wall", "secrets", "decisions", "imports", "files", "structure", "terms", "overhead"]
NEED_CHECKOUTS = ["codebases", "documents"]
NAMES += ["scale", "questions", "about"]

if unknown := set(sys.argv[1:]) - {*NAMES, *NEED_CHECKOUTS}:
    sys.exit(
        f"No benchmark is called {min(unknown)}. Choose from {', '.join(NAMES + NEED_CHECKOUTS)}."
    )
for name in sys.argv[1:] or NAMES:
    module = import_module(f"benchmarks.{name}")
    print(f"## {module.__doc__.splitlines()[0]}\n", flush=True)
    module.main()
