"""The icon sets in a project's icon folders."""

from collections.abc import Sequence
from pathlib import Path

from pnp.assets.icon_packs import IconPack, PackedIcon, read_game_icons, read_iconify
from pnp.files.lookup import Files
from pnp.findings import InputError, join_words

_READERS = {".zip": read_game_icons, ".json": read_iconify}


class OwnIconSets:
    """The sets in the folders that are called `icons`. `failures` has those that can't be read."""

    def __init__(self, files: Files, folders: Sequence[str | Path]) -> None:
        self.icons: IconPack = {}
        self.failures: list[InputError] = []
        for home in (files.root / folder for folder in folders if Path(folder).name == "icons"):
            for path in (home / name for name in files.names(home) if not name.startswith(".")):
                if read := _READERS.get(path.suffix.lower()):
                    try:
                        self._add(read(files.read(path), files.label(path)))
                    except InputError as failure:
                        self.failures.append(failure)

    def _add(self, pack: IconPack) -> None:
        for key, icons in pack.items():
            known = self.icons.setdefault(key, [])
            known += [icon for icon in icons if all(icon.name != old.name for old in known)]

    def find(self, name: str) -> PackedIcon | None:
        found = self.icons.get(name.lower(), [])
        if len(found) > 1:
            choices = join_words([icon.name for icon in found], "or")
            raise InputError(
                "ambiguous-file", f"several icons are called {name!r}; write {choices}"
            )
        return found[0] if found else None
