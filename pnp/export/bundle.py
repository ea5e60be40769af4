"""The bundle, which every export target makes."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field

from pnp.findings import Finding

FileStream = Generator[tuple[str, bytes], None, None]


@dataclass(frozen=True)
class Bundle:
    """An export's files, made as they are taken, each with its path in the export's folder.

    `listing` goes into the manifest, and `summary` is for people to read.
    """

    files: FileStream
    listing: Mapping[str, object] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    summary: tuple[str, ...] = ()
