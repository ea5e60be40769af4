"""The command line: a thin shell, and the only place that prints."""


def main() -> None:
    from pnp.cli.app import app

    app(prog_name="pnp")
