"""A project's pictures and icons by name, each opened once."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.assets.art import OTHER_PICTURE_SUFFIXES, PICTURE_SUFFIXES, Art, Icon, Picture
from pnp.assets.icon_packs import IconCredit
from pnp.files.lookup import Files
from pnp.findings import InputError, near_matches
from pnp.layout.own_icon_sets import OwnIconSets
from pnp.settings.model import ColorSetting, Model

if TYPE_CHECKING:
    from pnp.text.library import FontLibrary

_MAX_NESTING = 4  # of SVGs in SVGs


class IconSetting(Model):
    """An entry of a ruleset's `icons`: a picture or a bundled icon, and a colour to tint it."""

    src: str
    color: ColorSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"src": data} if isinstance(data, str) else data


class ArtLibrary:
    """Opens a project's pictures and icons by name, or raises `InputError`."""

    def __init__(
        self,
        files: Files,
        folders: Sequence[str | Path] = ("art", ""),
        icon_folders: Sequence[str | Path] = ("art/icons", "art"),
        icons: Mapping[str, IconSetting] = {},
        fonts: "Callable[[], FontLibrary] | None" = None,
        choose: Callable[[Path], Path] = Path,
    ) -> None:
        self.files = files
        self.choose = choose  # gives the file to open for one that is found: an edition's own, say
        self.folders = folders
        self.icon_folders = icon_folders
        self.icon_settings = {name.casefold(): icon for name, icon in icons.items()}
        self._fonts = fonts or cache(self._make_fonts)
        self._opening: list[Path] = []
        self._paths: dict[str, Path] = {}
        self._pictures: dict[tuple[Path, int | None], Picture] = {}
        self._art: dict[tuple[Picture, str], Art] = {}
        self._hiding: dict[tuple[str, tuple[str, ...]], Art] = {}
        self._credits: dict[str, IconCredit] = {}
        self._icons: dict[str, Icon] = {}

    def find(self, name: str) -> Path:
        if name not in self._paths:
            file = split_page(name)[0]
            path = self.files.find_optional(file, self.folders, PICTURE_SUFFIXES)
            others = file, self.folders, OTHER_PICTURE_SUFFIXES, "picture"
            self._paths[name] = self.choose(path or self.files.find(*others))
        return self._paths[name]

    def picture(self, name: str) -> Picture:
        """The picture as it is."""
        return self._open(self.find(name), split_page(name)[1])

    def art(self, name: str) -> Art:
        """The picture, as a `Drawing` if it is only shapes in solid colours."""
        return self._vectorize(self.picture(name))

    def art_without(self, name: str, shapes: tuple[str, ...]) -> Art:
        """The SVG, as `art` gives it, with these shapes hidden."""
        if (name, shapes) not in self._hiding:
            from pnp.layout.svg_shapes import hide_shapes

            picture = self.picture(name)
            if picture.svg is None:
                message = f"{picture.name} isn't an SVG, so it has no shapes to hide; remove `hide`"
                raise InputError("unknown-shape", message)
            data = hide_shapes(picture.svg.data, picture.name, shapes)
            opened = self._open_data(self.find(name), data, picture.name)
            self._hiding[name, shapes] = self._vectorize(opened)
        return self._hiding[name, shapes]

    def icon(self, name: str) -> Icon:
        """The icon, from the ruleset's `icons`, the icon folders, or a set."""
        if name not in self._icons:
            setting = self.icon_settings.get(name.strip().casefold())
            art = self._find_icon_art(setting.src if setting else name.strip())
            self._icons[name] = Icon(name, art, setting.color if setting else None)
        return self._icons[name]

    def _find_icon_art(self, name: str) -> Art:
        from pnp.assets.icon_sets import icon_names, load_bundled_icon

        if ":" not in name and (
            path := self.files.find_optional(name, self.icon_folders, PICTURE_SUFFIXES)
        ):
            return self._vectorize(self._open(self.choose(path)))
        if packed := self._own_sets.find(name):
            self._credits[packed.name] = packed.credit
            home = self.files.root / self.icon_folders[0] / packed.name.replace(":", "-")
            return self._vectorize(self._open_data(home, packed.read(), packed.name))
        if drawing := load_bundled_icon(name.casefold()):
            return drawing
        file, page = split_page(name)
        if ":" not in name and (
            path := self.files.find_optional(file, self.icon_folders, OTHER_PICTURE_SUFFIXES)
        ):
            return self._vectorize(self._open(self.choose(path), page))
        homes = [self.files.root / folder for folder in self.icon_folders]
        own = [Path(n).stem for home in homes for n in self.files.names(home) if "." in n]
        bundled = [each if ":" in name else each.partition(":")[2] for each in icon_names()]
        bundled += [each for each in self._own_sets.icons if (":" in each) == (":" in name)]
        match = near_matches(name, [*self.icon_settings, *own])
        # Among thousands of icons something is always fairly near.
        match = match or near_matches(name, bundled, least=0.65 if ":" in name else 0.8)
        folder = self.files.label(homes[0])
        hint = f"did you mean {match[0]}?" if match else f"put its picture in {folder}/"
        hint = "; ".join(failure.message for failure in self._own_sets.failures) or hint
        raise InputError("unknown-icon", f"there is no icon {name!r}; {hint}")

    @cached_property
    def _own_sets(self) -> OwnIconSets:
        return OwnIconSets(self.files, self.icon_folders)

    def own_icon_names(self) -> list[str]:
        """List the icons in the project's folders of icons, and in the sets there."""
        homes = [self.files.root / f for f in self.icon_folders if Path(f).name == "icons"]
        files = (Path(name) for home in homes for name in self.files.names(home))
        loose = [file.stem for file in files if file.suffix.lower() in PICTURE_SUFFIXES]
        return loose + sorted(
            {icon.name for each in self._own_sets.icons.values() for icon in each}
        )

    def credit_of(self, art_name: str) -> IconCredit | None:
        """The credit for an icon that came from a set, by the name of its art."""
        from pnp.assets.icon_sets import CREDITS

        prefix, colon, _ = art_name.partition(":")
        return self._credits.get(art_name) or (CREDITS.get(prefix) if colon else None)

    def _open(self, path: Path, page: int | None = None) -> Picture:
        if (path, page) not in self._pictures:
            label = self.files.label(path)
            if path in self._opening:
                raise InputError("bad-picture", f"{label} contains itself; remove that link")
            self._opening.append(path)
            try:
                data, known = self.files.read_with_digest(path)
                self._pictures[path, page] = self._read(data, label, path, known, page)
            finally:
                self._opening.pop()
        return self._pictures[path, page]

    def _read(self, data: bytes, label: str, path: Path, known: str, page: int | None) -> Picture:
        if b"%PDF-" in data[:1024] and not _is_xml(data):
            from pnp.assets.pdf_pages import open_page

            return open_page(data, label, path, known, page)
        if data.startswith(b"%!PS") and path.suffix.lower() == ".ai":
            message = f"{label} is an Illustrator 8 file, which is PostScript; save it as PDF"
            raise InputError("bad-picture", message)
        return self._open_data(path, data, label, known)

    def _open_data(self, path: Path, data: bytes, label: str, known: str = "") -> Picture:
        """Open the bytes of the file at `path`, whose digest is `known`, or of a picture in it."""
        if not _is_xml(data):
            from pnp.assets.pictures import open_raster

            return open_raster(data, label, path if known else None, known)
        from pnp.svg.opening import SvgSurroundings, open_svg

        if label.count("a picture inside") > _MAX_NESTING or len(self._opening) > _MAX_NESTING:
            raise InputError("too-large", f"{label} is nested too deep in other pictures")

        def linked(name: str) -> Picture:
            return self._open(self.files.find(name, (path.parent,), what="picture"))

        return open_svg(
            data, label, SvgSurroundings(linked, partial(self._open_data, path), self._fonts)
        )

    def _vectorize(self, picture: Picture) -> Art:
        if picture.format != "svg":
            return picture
        if (picture, picture.name) not in self._art:
            from pnp.assets.flat_drawing import read_flat_drawing

            self._art[picture, picture.name] = read_flat_drawing(picture) or picture
        return self._art[picture, picture.name]

    def _make_fonts(self) -> "FontLibrary":
        from pnp.text.library import FontLibrary

        return FontLibrary(self.files)


def _is_xml(data: bytes) -> bool:
    return data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def split_page(name: str) -> tuple[str, int | None]:
    """Split `art.pdf#2` or `art.pdf#page=2` into the file's name and the page."""
    paged = re.fullmatch(r"(.*\.(?:pdf|ai))\s*#(?:page=)?(\d{1,6})\s*", name, re.IGNORECASE)
    return (paged[1], int(paged[2])) if paged else (name, None)
