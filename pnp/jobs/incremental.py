"""Incremental builds: a game whose inputs haven't changed isn't built again."""

import json
import sys
from collections import Counter
from dataclasses import astuple
from typing import NamedTuple

from pnp.files import cache
from pnp.files.changes import Dependencies
from pnp.files.stale_outputs import checksum
from pnp.findings import Finding, Place
from pnp.jobs.options import PrintOptions
from pnp.project.card_source import GameFolder
from pnp.project.game import Game
from pnp.text.font_discovery import stat_system_fonts

_KIND = "build"


class BuildResult(NamedTuple):
    """What a build made. `pages` and `checksums` are by file name."""

    description: str
    findings: tuple[Finding, ...]
    pages: dict[str, int]
    checksums: dict[str, str | None]


class BuildCache:
    """What a game was last built from, and what that build made."""

    def __init__(self, game: Game, printing: PrintOptions) -> None:
        self._game, self._key = game, cache.digest(game.output)
        options = printing.sheet_options(game.ruleset.paper)
        machine = sys.version, stat_system_fonts()
        self._setting = cache.digest(printing, options, game.files.allowed, *machine)

    def save(self, result: BuildResult) -> None:
        """Record a finished build. Its files count as they were when they were read."""
        source, files = self._game.source, self._game.files
        assert isinstance(source, GameFolder)
        uses = Counter(map(source.find_spreadsheet, source.ruleset.cards))
        record = {
            "setting": self._setting,
            "dependencies": files.dependencies.as_json(),
            "spreadsheets": [str(path) for path in uses if uses[path] == files.reads[path]],
            "tables": self._hash_tables(),
            "result": result._replace(findings=()),
            "findings": [astuple(finding)[:4] for finding in result.findings],
        }
        cache.store(_KIND, self._key, json.dumps(record).encode())

    def load_if_current(self) -> BuildResult | None:
        """Return the last build, if building again would give the very files that are there."""
        data = cache.load(_KIND, self._key)
        if data is None or (record := json.loads(data))["setting"] != self._setting:
            return None
        dependencies = Dependencies(self._game.outputs)
        dependencies.load_json(*record["dependencies"])
        if changed := set(map(str, dependencies.take_changes())):
            # Games share a workbook, so it counts by each one's own sheets alone.
            if changed - set(record["spreadsheets"]) or self._hash_tables() != record["tables"]:
                return None
            record["dependencies"] = dependencies.as_json()
            cache.store(_KIND, self._key, json.dumps(record).encode())
        findings = (Finding(s, c, m, Place(*place)) for s, c, m, place in record["findings"])
        result = BuildResult(*record["result"])._replace(findings=tuple(findings))
        folder = self._game.output
        whole = all(checksum(folder / name) == value for name, value in result.checksums.items())
        return result if whole else None

    def _hash_tables(self) -> str:
        tables = self._game.source.tables
        layouts = [(t.place, t.columns, t.name_column, t.quantity_column) for t in tables]
        return cache.digest(layouts, [(list(t.rows()), t.findings, t.translations) for t in tables])
