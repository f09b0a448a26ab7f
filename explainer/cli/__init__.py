"""The command line: arguments and exit codes."""


def main() -> None:
    from explainer.cli.commands import app

    app(prog_name="explainer")
