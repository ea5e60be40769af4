"""The workspace: which project a job runs in, and that project's games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.files.lookup import Files, locate
from pnp.findings import Place, PnpError, job_error, make_finding, suggest
from pnp.project.card_source import RULESET, GameFolder
from pnp.project.game import Game, open_game
from pnp.translations.codes import find_code


def game_names(root: Path) -> list[str]:
    return sorted(path.parent.name for path in root.glob(f"templates/*/{RULESET}"))


def bundled_root() -> Path:
    """Find the project with the games that come with pnp: in the wheel, or the checkout itself."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


@dataclass(frozen=True)
class Workspace:
    """Where a job runs: the folder given with -C, and those `allowed` outside the project.

    Its games are opened in `language`, or else each in its own.
    """

    directory: Path | None = None
    allowed: tuple[Path, ...] = ()
    allowed_hosts: tuple[str, ...] = ()  # which a link may lead to, though they aren't public
    language: str | None = None

    def find_root(self) -> Path | None:
        """Find the project's folder: `directory`, or the nearest with games from here upwards."""
        start = (self.directory or Path()).resolve()
        if not start.is_dir():
            raise job_error("no-project", "there is no such folder", Place(str(self.directory)))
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
            raise job_error("no-project", message)
        return root

    def games(self, names: Sequence[str] = ()) -> list[str]:
        """Give these games' folder names, or with none all the project's."""
        known = game_names(self.root)
        folded = {name.casefold(): name for name in known}
        found = {n: n if n in known else folded.get(Path(n).name.casefold()) for n in names}
        if unknown := [name for name in found if not found[name]]:
            messages = (f"there is no game {name!r}{suggest(name, known)}" for name in unknown)
            raise PnpError(*(make_finding("unknown-game", message) for message in messages))
        return list(dict.fromkeys(filter(None, found.values()))) or known

    def has_game(self, name: str) -> bool:
        """Whether there is a project here with a game of this name, in any letter case."""
        root = self.find_root()
        return name.casefold() in map(str.casefold, game_names(root) if root else ())

    def game(self, name: str, sheets: Sequence[str] = ()) -> Game:
        """Open one of the project's games. `sheets` are those that the user asked for."""
        root = self.root
        folder = root / "templates" / self.games([name])[0]
        source = GameFolder(self.files(root), folder, sheets)
        return open_game(source.choose_language(self.language))

    def editions(self, names: Sequence[str] = ()) -> list[tuple[str, "Workspace"]]:
        """List these games, or all, each with a workspace for every language that it has.

        With a `language`, it is just that one; games that lack it are left out unless named.
        """
        found = []
        for name in self.games(names):
            try:
                ruleset = replace(self, language=None).game(name).ruleset
            except PnpError:  # the job reports it, when it opens the game
                found.append((name, self))
                continue
            if not self.language:
                found += [
                    (name, replace(self, language=code)) for code in (None, *ruleset.translations)
                ]
            elif names or find_code(self.language, ruleset.languages):
                found.append((name, self))
        if not found:
            message = f"no game has an edition in {self.language!r}; start one with pnp translate"
            raise job_error("unknown-language", message)
        return found

    def files(self, root: Path) -> Files:
        return Files(root, self.allowed, self.directory)

    def locate(self, name: str | Path) -> Path:
        return locate(name, self.directory)
