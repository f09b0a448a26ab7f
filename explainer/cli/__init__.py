"""The command line: arguments and exit codes."""

import gc
import os
import signal
import sys


def main() -> None:
    # Until work starts there is nothing to report or remove. A KeyboardInterrupt would not do:
    # raised inside an import, it can be swallowed, or end the process with another status.
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # Reports are many small objects with no cycles; looking for some every 700 is wasted time.
    gc.set_threshold(100_000)
    # Typer converts numbers and paths with pydantic, which would search all packages for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from explainer.cli.commands import app

    # Typer would build the options of every command in order to run one.
    if named := [each for each in app.registered_commands if [each.name] == sys.argv[1:2]]:
        app.registered_commands = named
    try:
        app(prog_name="explainer")
    finally:
        gc.freeze()  # or the exit walks through every object once more
