"""A project's pictures and icons by name, each opened once."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pnp.assets.art import Art, Icon, Picture
from pnp.files.lookup import Files
from pnp.findings import InputError, near_matches
from pnp.settings.model import ColorSetting, Model

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff")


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
    ) -> None:
        self.files = files
        self.folders = folders
        self.icon_folders = icon_folders
        self.icon_settings = {name.casefold(): icon for name, icon in icons.items()}
        self._paths: dict[str, Path] = {}
        self._pictures: dict[Path, Picture] = {}
        self._art: dict[Picture, Art] = {}
        self._icons: dict[str, Icon] = {}

    def find(self, name: str) -> Path:
        if name not in self._paths:
            self._paths[name] = self.files.find(name, self.folders, PICTURE_SUFFIXES, "picture")
        return self._paths[name]

    def picture(self, name: str) -> Picture:
        """The picture, to be used as pixels."""
        return self._open(self.find(name))

    def art(self, name: str) -> Art:
        """The picture, as vectors where it can be."""
        return self._vectorize(self.picture(name))

    def icon(self, name: str) -> Icon:
        """The icon, from the ruleset's `icons`, then the icon folders, then the bundled sets."""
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
            return self._vectorize(self._open(path))
        if drawing := load_bundled_icon(name.casefold()):
            return drawing
        homes = [self.files.root / folder for folder in self.icon_folders]
        own = [Path(n).stem for home in homes for n in self.files.names(home) if "." in n]
        bundled = [each if ":" in name else each.partition(":")[2] for each in icon_names()]
        match = near_matches(name, [*self.icon_settings, *own])
        # Among thousands of icons something is always fairly near.
        match = match or near_matches(name, bundled, least=0.65 if ":" in name else 0.85)
        folder = self.files.label(homes[0])
        hint = f"did you mean {match[0]}?" if match else f"put its picture in {folder}/"
        raise InputError("unknown-icon", f"there is no icon {name!r}; {hint}")

    def _open(self, path: Path) -> Picture:
        if path not in self._pictures:
            from pnp.assets.pictures import open_raster

            (data, known), label = self.files.read_with_digest(path), self.files.label(path)
            if data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
                from pnp.assets.svg_reader import open_svg

                def linked(name: str) -> Picture:
                    target = self.files.find(name, (path.parent,), what="picture")
                    return open_raster(self.files.read(target), self.files.label(target))

                self._pictures[path] = open_svg(data, label, linked)
            else:
                self._pictures[path] = open_raster(data, label, path, known)
        return self._pictures[path]

    def _vectorize(self, picture: Picture) -> Art:
        if picture.format != "svg":
            return picture
        if picture not in self._art:
            from pnp.assets.svg_vector import svg_to_drawing

            self._art[picture] = svg_to_drawing(picture) or picture
        return self._art[picture]
