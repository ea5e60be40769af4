"""An export's manifest.json: what was written, and what the pictures are of."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pnp.findings import InputError

MANIFEST = "manifest.json"
_FORMAT = 1
_HINT = "export again to a new folder"


def write_manifest(
    target: str, title: str, listing: Mapping[str, object], files: Mapping[str, object]
) -> bytes:
    """Write a manifest. `files` has the SHA-256 of each file, by its path in the export."""
    head = {"generator": "pnp", "format": _FORMAT, "target": target, "title": title}
    text = json.dumps({**head, **listing, "files": files}, indent=1, ensure_ascii=False)
    return f"{text}\n".encode("utf-8", "replace")


def read_manifest(data: bytes) -> dict[str, Any] | None:
    """Parse a manifest, or return None for a file that isn't one of ours."""
    try:
        manifest = json.loads(data)
    except (ValueError, RecursionError):
        if re.search(rb'"generator"\s*:\s*"pnp"', data[:200]):
            raise InputError("bad-manifest", f"this is damaged; {_HINT}") from None
        return None
    if not isinstance(manifest, dict) or manifest.get("generator") != "pnp":
        return None
    if manifest.get("format") != _FORMAT:
        message = "a newer pnp wrote this; update pnp, or use another folder"
        raise InputError("newer-format", message)
    if not isinstance(manifest.get("files"), dict):
        raise InputError("bad-manifest", f"this has lost its `files`; {_HINT}")
    return manifest
