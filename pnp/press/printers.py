"""The user's calibrated printers, kept by name in their configuration folder."""

import os
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import Field, PlainValidator

from pnp.files.output import write_atomic
from pnp.findings import Place, job_error, option_error, suggest
from pnp.press.options import Calibration
from pnp.press.paper import Flip, paper_name, portrait
from pnp.settings.model import Length, Model, validate
from pnp.settings.yaml import read_yaml
from pnp.units import MM, PAPERS, Size, parse_size

FORMAT = 1
_HEADING = "# Written by pnp calibrate: how each printer's backs are moved, in mm and degrees.\n"


class SavedPrinter(Model):
    """One printer's entry in printers.yaml."""

    paper: Annotated[Size, PlainValidator(lambda value: parse_size(value, PAPERS))]
    flip: Flip
    right: Annotated[Length, Field(ge=-50 * MM, le=50 * MM)]
    down: Annotated[Length, Field(ge=-50 * MM, le=50 * MM)]
    skew: float = Field(ge=-10, le=10)


class PrintersFile(Model):
    """The whole of printers.yaml."""

    format: int
    printers: dict[str, SavedPrinter] = Field(default_factory=dict)


def printers_file() -> Path:
    """The path of printers.yaml."""
    if folder := os.environ.get("PNP_CONFIG_DIR"):
        return Path(folder, "printers.yaml")
    from platformdirs import user_config_path

    return user_config_path("pnp", appauthor=False) / "printers.yaml"


def load_printers() -> dict[str, Calibration]:
    """Every saved printer. A damaged file is a `PnpError`, and so is never overwritten."""
    path = printers_file()
    place = Place(str(path))
    try:
        data = read_yaml(path.read_bytes(), str(path))
    except FileNotFoundError:
        return {}
    except OSError as failure:
        message = f"can't be read: {(failure.strerror or 'unknown fault').lower()}"
        raise job_error("cannot-read", message, place) from None
    version = data.get("format")
    if isinstance(version, int) and version != FORMAT:
        message = f"this file has format {version}, but this pnp reads {FORMAT}; upgrade pnp"
        raise job_error("newer-format", message, data.places["format"])
    return {
        str(name): Calibration(p.right, p.down, p.skew, portrait(p.paper), p.flip)
        for name, p in validate(PrintersFile, data, place).printers.items()
    }


def load_printer(name: str) -> Calibration:
    """The printer of this name, whatever its case."""
    printers = load_printers()
    for known, calibration in printers.items():
        if _name_key(known) == _name_key(name):
            return calibration
    hint = suggest(name, printers) or "; run pnp calibrate to measure it"
    raise job_error("unknown-printer", f"no printer is saved as {name!r}{hint}")


def save_printer(name: str, calibration: Calibration) -> Path:
    """Add or replace one printer, and say where it went."""
    name = " ".join(name.split())
    if not any(map(str.isalnum, name)) or len(name) > 60 or not name.isprintable():
        raise option_error("give the printer a name of up to 60 letters, like --printer home")
    printers = {k: v for k, v in load_printers().items() if _name_key(k) != _name_key(name)}
    entries = {known: _as_yaml(saved) for known, saved in (printers | {name: calibration}).items()}
    path, data = printers_file(), {"format": FORMAT, "printers": entries}
    text = yaml.safe_dump(data, sort_keys=False, allow_unicode=True)
    write_atomic(path, (_HEADING + text).encode("utf-8"))
    return path


def _name_key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _as_yaml(calibration: Calibration) -> dict[str, str | float]:
    return {
        "paper": paper_name(calibration.paper).lower(),
        "flip": calibration.flip,
        "right": round(calibration.right / MM, 3) + 0.0,
        "down": round(calibration.down / MM, 3) + 0.0,
        "skew": round(calibration.skew, 4) + 0.0,
    }
