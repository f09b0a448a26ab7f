"""The command line: arguments and exit codes."""

import gc
import os


def main() -> None:
    # Reports are many small objects with no cycles; looking for some every 700 is wasted time.
    gc.set_threshold(100_000)
    # Typer converts arguments with pydantic, which would search all packages for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        from explainer.cli.commands import app

        app(prog_name="explainer")
    except KeyboardInterrupt:  # before there is anything to report
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # or the exit walks through every object once more
