"""`pnp preview`."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import print_text, run_job

if TYPE_CHECKING:
    from pnp.jobs.report import Report
    from pnp.project.workspace import Workspace


@o.with_source_options
def preview(
    context: typer.Context,
    source_options: dict[str, object],
    source: Annotated[
        str | None,
        typer.Argument(metavar="[SOURCE]", help="A game or a spreadsheet. With none, every game."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Serve it on this port.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Just print the address.")
    ] = False,
) -> None:
    """See the cards in your browser, and every change as you save it."""

    def serve(workspace: "Workspace") -> "Report":
        import webbrowser

        from pnp.jobs.report import Report
        from pnp.preview.server import serve_preview

        with (
            serve_preview(workspace, source, source_options, port) as address,
            suppress(KeyboardInterrupt),
        ):
            print_text(f"The preview is at {address} (press Ctrl+C to stop)")
            if not no_browser:
                webbrowser.open(address)
            while True:
                time.sleep(3600)
        return Report()

    run_job(context, serve)
