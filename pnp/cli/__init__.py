"""The command line: a thin shell, and the only place that prints."""

import gc
import os
import signal
import sys

# A job keeps nearly all that it makes, so collect seldom; a preview runs for hours, so do collect.
_GC_THRESHOLDS = 800_000, 3, 1


def main() -> None:
    gc.set_threshold(*_GC_THRESHOLDS)
    # pnp does no linear algebra, so numpy needn't start a spinning thread on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nor does it use pydantic's plugins, the search for which reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    try:
        from pnp.cli.app import app
        from pnp.cli.windows_arguments import expand_paths

        # Typer inspects every option of every command, so give it just those named.
        named = [command for command in app.registered_commands if command.name in sys.argv]
        if named and "--help" not in sys.argv:
            app.registered_commands = named
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        arguments = expand_paths(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
        app(arguments, prog_name="pnp")
    except KeyboardInterrupt:  # before any job has begun
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # or Python would search every object for cycles on its way out
