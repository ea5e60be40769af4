"""The record of what was fetched: a project's fetched.yaml, which tells a copy from an edit."""

import json
from collections.abc import Mapping
from typing import Annotated, Literal

from pnp.files.cache import digest
from pnp.files.lookup import Files
from pnp.findings import Place, PnpError, failing_at, job_error
from pnp.settings.model import Model, refuse_newer, validate
from pnp.settings.yaml import read_yaml

FETCHED = "fetched.yaml"

_HEADER = (
    "# Each file as `pnp fetch` saved it, so that it never replaces one that you have edited.\n"
    "format: 1\n"
)


class FetchRecord(Model):
    format: Annotated[Literal[1], refuse_newer(1, "record", "read")]
    files: dict[str, str]


def checksum_copy(data: bytes) -> str:
    """Hash a file, but for its line ends, which Git may change."""
    return digest(data.replace(b"\r\n", b"\n"))


def read_checksums(files: Files) -> dict[str, str]:
    """Give the checksum of each file that was fetched, by its label."""
    if not (path := files.root / FETCHED).exists():
        return {}
    with failing_at(Place(FETCHED)):
        data = files.read(path)
    try:
        return dict(validate(FetchRecord, read_yaml(data, FETCHED)).files)
    except PnpError as failure:
        if newer := [finding for finding in failure.findings if finding.code == "newer-format"]:
            raise PnpError(*newer) from None
        message = "this isn't pnp's record of what it fetched, or is damaged; rename or delete it"
        raise job_error("bad-record", message, Place(FETCHED)) from None


def format_checksums(checksums: Mapping[str, str]) -> bytes:
    quoted = {json.dumps(name, ensure_ascii=False): value for name, value in checksums.items()}
    lines = "".join(f'  {name}: "{quoted[name]}"\n' for name in sorted(quoted))
    return f"{_HEADER}files:\n{lines}".encode()
