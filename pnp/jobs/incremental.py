"""What a game was last built from, so that a game that hasn't changed isn't built again."""

import json
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pnp.files import cache
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, Place
from pnp.jobs.build_folder import checksum
from pnp.jobs.sheets import PrintOptions
from pnp.project.game import Game
from pnp.text.font_discovery import stat_system_fonts

_KIND = "build"
# What spreadsheets, editors and file browsers leave beside a file that is open.
_LITTER = re.compile(r"~\$.*|\.~lock\..*#|\.DS_Store|Thumbs\.db|\..*\.sw[a-p]|.*~")


class BuildResult(NamedTuple):
    """What a build made. `pages` and `checksums` are by file name."""

    description: str
    findings: tuple[Finding, ...]
    pages: dict[str, int]
    checksums: dict[str, str]


class BuildCache:
    """All that decides a game's PDFs. Make it as soon as the game is loaded."""

    def __init__(self, game: Game, printing: PrintOptions) -> None:
        self._game = game
        self._key = cache.digest(game.output)
        options = printing.sheet_options(game.ruleset.paper)
        machine = sys.version, stat_system_fonts()
        self._setting = cache.digest(printing, options, game.files.allowed, *machine)
        self._spreadsheets: dict[Path, str] = {}

    @cached_property
    def tables(self) -> str:
        """Read the game's sheets, and give their digest.

        Games share a workbook, so it counts by these alone, unless it is read for something else.
        """
        digests = self._game.files.digests
        before = set(digests)
        parts = [
            (t.place, t.columns, list(t.rows()), t.name_column, t.quantity_column, t.findings)
            for t in self._game.tables
        ]
        self._spreadsheets = {path: digests.pop(path) for path in digests.keys() - before}
        return cache.digest(parts)

    def save(self, built: BuildResult) -> None:
        """Call it after `tables` and the build: files count as they were when they were read."""
        files = self._game.files
        listings = {
            str(folder): _listing(files, folder, (n for names in listed.values() for n in names))
            for folder, listed in files.listed.items()
        }
        record = {
            "setting": self._setting,
            "files": {str(path): value for path, value in files.digests.items()},
            "found": [str(path) for path in files.opened - files.digests.keys()],
            "listings": listings,
            "built": built._replace(findings=()),
            "findings": list(map(astuple, built.findings)),
        }
        self._store(record)

    def load_if_current(self) -> BuildResult | None:
        """The last build, if building again would give the very files that are there."""
        data = cache.load(_KIND, self._key)
        if data is None or (record := json.loads(data))["setting"] != self._setting:
            return None
        files = Files(self._game.files.root, self._game.files.allowed)
        if not _same_project(files, record):
            return None
        if not _same_contents(files, record["spreadsheets"]):
            if self.tables != record["tables"]:
                return None
            self._store(record)
        findings = (Finding(s, c, m, Place(*place)) for s, c, m, place in record["findings"])
        built = BuildResult(*record["built"])._replace(findings=tuple(findings))
        folder = self._game.output
        whole = all(checksum(folder / name) == value for name, value in built.checksums.items())
        return built if whole else None

    def _store(self, record: dict[str, Any]) -> None:
        spreadsheets = {str(path): value for path, value in self._spreadsheets.items()}
        whole = record | {"tables": self.tables, "spreadsheets": spreadsheets}
        cache.store(_KIND, self._key, json.dumps(whole).encode())


def _listing(files: Files, folder: Path, names: Iterable[str]) -> str:
    entries = []
    for name in sorted(names):
        if not _LITTER.fullmatch(name) and (folder, name) != (files.root, "output"):
            with suppress(OSError):
                entries.append((name, (folder / name).is_file()))
    return cache.digest(entries)


def _same_project(files: Files, record: dict[str, Any]) -> bool:
    try:
        for path in record["found"]:
            files.require_inside(Path(path))
    except InputError:
        return False
    folders = {Path(folder): value for folder, value in record["listings"].items()}
    return all(
        _listing(files, folder, files.names(folder)) == value for folder, value in folders.items()
    ) and _same_contents(files, record["files"])


def _same_contents(files: Files, digests: dict[str, str]) -> bool:
    for name, value in digests.items():
        with suppress(InputError):
            files.read(Path(name))
        if files.digests[Path(name)] != value:
            return False
    return True
