"""From what the user typed to a game: one of the project's, or a lone spreadsheet."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from pnp.files.lookup import Files
from pnp.findings import InputError, Place, PnpError, error, suggest
from pnp.project.game import RULESET, SPREADSHEET_SUFFIXES, Game, load_game
from pnp.project.ruleset import Ruleset
from pnp.settings.model import validate
from pnp.spreadsheets.source import Source

# A lone spreadsheet's settings: those of a source, `substitutions` and `size`.
SourceOptions = Mapping[str, object]
NO_OPTIONS: SourceOptions = MappingProxyType({})


def game_names(root: Path) -> list[str]:
    return sorted(path.parent.name for path in root.glob(f"templates/*/{RULESET}"))


def bundled_root() -> Path:
    """The project with the games that come with pnp: in the wheel, or the checkout itself."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def read_named_file(path: Path, label: str) -> bytes:
    """A file that the user named on the command line, wherever it is."""
    try:
        real = Path(os.path.realpath(path))
        return Files(real.parent).read(real)
    except InputError as problem:
        raise PnpError(problem.at(Place(label))) from None


class LoneSpreadsheet(Game):
    """A spreadsheet with no ruleset, which prints as a playtest deck."""

    def __init__(
        self, path: Path, label: str, reading: SourceOptions, allowed: Sequence[Path]
    ) -> None:
        own = {key: reading[key] for key in ("substitutions", "size") if key in reading}
        source = {key: value for key, value in reading.items() if key not in own}
        ruleset = validate(Ruleset, {"cards": [{"file": path.name, **source}], **own})
        files = Files(path.parent, allowed)
        super().__init__(
            path.stem, ruleset, files, files.root, Path("output", path.stem).absolute()
        )
        self.path, self.label = path, label

    def spreadsheet(self, source: Source) -> tuple[bytes, str]:
        self.files.opened.add(self.path.resolve())
        return read_named_file(self.path, self.label), self.label


@dataclass(frozen=True)
class Workspace:
    """Where a job runs. `allowed` are the folders outside the project that it may use."""

    directory: Path | None = None
    allowed: tuple[Path, ...] = ()

    def find_root(self) -> Path | None:
        """The project's folder: `directory`, or the nearest with games from here upwards."""
        start = (self.directory or Path()).resolve()
        if not start.is_dir():
            raise PnpError(
                error("no-project", "there is no such folder", Place(str(self.directory)))
            )
        folders = [start] if self.directory else [start, *start.parents]
        return next((folder for folder in folders if game_names(folder)), None)

    @property
    def root(self) -> Path:
        root = self.find_root()
        if root is None:
            message = (
                f"there is no project {f'in {self.directory}' if self.directory else 'here'} "
                f"(no templates/<game>/{RULESET}); start one with pnp new, or name one with -C"
            )
            raise PnpError(error("no-project", message))
        return root

    def games(self, names: Sequence[str] = ()) -> list[str]:
        """These games' folder names, or with none all the project's."""
        known = game_names(self.root)
        folded = {name.casefold(): name for name in known}
        found = [
            name if name in known else folded.get(Path(name).name.casefold()) for name in names
        ]
        unknown = [name for name, match in zip(names, found, strict=True) if match is None]
        if unknown:
            raise PnpError(
                *(
                    error("unknown-game", f"there is no game {n!r}{suggest(n, known)}")
                    for n in unknown
                )
            )
        return list(dict.fromkeys(filter(None, found))) or known

    def game(self, name: str) -> Game:
        root = self.root
        return load_game(Files(root, self.allowed), root / "templates" / self.games([name])[0])

    def locate(self, name: str | Path) -> Path:
        """A path that the user typed: from here or, failing that, from the project's folder."""
        path = Path(name)
        elsewhere = self.directory / path if self.directory else path
        return elsewhere if not os.path.lexists(path) and os.path.lexists(elsewhere) else path

    def source(self, source: str, reading: SourceOptions = NO_OPTIONS) -> Game:
        """A game by its name, or a spreadsheet by its path."""
        root, path = self.find_root(), self.locate(source)
        known = game_names(root) if root else []
        if source.casefold() not in map(str.casefold, known):
            if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
                return LoneSpreadsheet(path, source, reading, self.allowed)
            if os.path.isdir(path) and not (path / RULESET).exists() and not game_names(path):  # noqa: PTH112 - as above
                from pnp.sources.picture_folder import PictureFolder

                return PictureFolder(path, source, reading, self.allowed)
            if path.suffix.lower() in SPREADSHEET_SUFFIXES or not known:
                nearby = Files(Path()).names(path.parent)
                mend = suggest(path.name, nearby, listed=0) or "; check its name and folder"
                what = "file" if path.suffix else "file, and no project here to have such a game"
                raise PnpError(
                    error("missing-spreadsheet", f"there is no such {what}{mend}", Place(source))
                )
        game = self.game(source)
        if flags := [key for key in reading if key != "sheet"]:
            flag = flags[0].replace("_", "-").replace("substitutions", "substitute")
            message = f"--{flag} is not for a game, whose ruleset says how its cards are read"
            raise PnpError(error("bad-option", message, game.ruleset.place_of("cards")))
        return game
