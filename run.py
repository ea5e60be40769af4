"""Run pnp from this folder with nothing but Python: `python run.py build`, `python run.py test`.

The first run installs what is needed into `.venv`. With no arguments it opens the studio, so a
double click does too. Any other arguments go to `pnp` itself.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Make `.venv` hold what pyproject.toml asks for, unless it already does."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = HOME / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print("Setting up; this happens once.", file=sys.stderr)
    if not (PYTHON.exists() and any(HOME.glob("installed*"))):
        try:
            venv.create(HOME, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError):
            sys.exit("Python couldn't make .venv. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Installing failed. Check your connection and run this again.")
    stamp.write_text(wanted, encoding="ascii")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what tells the user of an older one
        sys.exit("pnp needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("[dev,emoji]" if testing else "")
    command = (
        ["pytest", "-q", "-n", "auto", *arguments[1:]]
        if testing
        else ["pnp", *(arguments or ["studio"])]
    )
    try:
        return subprocess.call([str(PYTHON), "-m", *command], cwd=ROOT if testing else None)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
