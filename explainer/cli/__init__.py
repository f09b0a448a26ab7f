"""The command line: arguments and exit codes."""

import gc


def main() -> None:
    # Reports are many small objects with no cycles; looking for some every 700 is wasted time.
    gc.set_threshold(100_000)
    try:
        from explainer.cli.commands import app

        app(prog_name="explainer")
    except KeyboardInterrupt:  # before there is anything to report
        raise SystemExit(130) from None
