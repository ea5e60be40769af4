"""A folder of finished card pictures, as a game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from pnp.assets.library import ArtLibrary
from pnp.cards.card import Card, CardSet
from pnp.export.manifest import MANIFEST, read_manifest
from pnp.files.lookup import Files
from pnp.findings import (
    Finding,
    InputError,
    Place,
    PnpError,
    error,
    join_words,
    note,
    plural,
    warning,
)
from pnp.project.face_builder import FaceBuilder
from pnp.project.game import Game
from pnp.project.ruleset import Ruleset
from pnp.project.workspace import SourceOptions
from pnp.settings.model import validate
from pnp.sources.picture_faces import PictureFaces, PlacedPicture
from pnp.sources.picture_fit import fit_picture, guess_card_size
from pnp.sources.picture_names import (
    PictureCard,
    cards_from_manifest,
    cards_from_names,
    check_copies,
    is_picture,
)
from pnp.spreadsheets.table import Table
from pnp.units import CARD_SIZES, MM, Size, format_mm, parse_length, parse_size

_MIN_DPI = 200  # dpi; a finished card has small type in it
_IGNORED_NAMES = ("thumbs.db", "desktop.ini", "output")  # no maker put these there


class PictureFolder(Game):
    """Each picture is a card's front or back. `reading` may hold `size` and `picture_bleed`."""

    def __init__(
        self, path: Path, label: str, reading: SourceOptions, allowed: Sequence[Path]
    ) -> None:
        files = Files(path, allowed)
        self.label = label.rstrip("/\\") or label
        size, self._bleed = _parse_options(reading)
        self._pictures = ArtLibrary(files, ("",))
        self._sides: dict[tuple[str, Size, bool], PlacedPicture | Finding] = {}
        self._entries: list[PictureCard] = []
        title = self._read(files)
        if size:
            self._entries = [entry._replace(size=None) for entry in self._entries]
        settings: dict[str, object] = {"cards": [{"file": files.root.name or label}]}
        settings["size"] = size or self._entries[0].size or CARD_SIZES["poker"]
        if any(entry.back for entry in self._entries):
            settings["back"] = "pictures"  # says that there are backs; no template is read
        name = files.root.name or "pictures"
        ruleset = validate(Ruleset, {**settings, "title": title})
        super().__init__(name, ruleset, files, files.root, Path("output", name).absolute())

    def _where(self, name: str) -> Place:
        return Place(f"{self.label}/{name}")

    def _read(self, files: Files) -> str | None:
        """Find the cards, and return the title if a manifest has one."""
        names = [name for name in files.names(files.root) if not name.startswith(".")]
        pictures = [name for name in names if is_picture(name) and (files.root / name).is_file()]
        try:
            manifest = (
                read_manifest(files.read(files.root / MANIFEST)) if MANIFEST in names else None
            )
            if manifest:
                self._entries, self._findings = cards_from_manifest(manifest), list[Finding]()
                if self._bleed is None:
                    self._bleed = _parse_bleed(manifest.get("bleed", 0))
            else:
                self._entries, self._findings = cards_from_names(pictures, self._where)
        except InputError as problem:
            raise PnpError(problem.at(self._where(MANIFEST))) from None
        self._counted_by = MANIFEST if manifest else "the file names"
        used = {file for entry in self._entries for file in (entry.front, entry.back)}
        used.add(MANIFEST if manifest else None)
        if passed := [n for n in names if n not in used and n.lower() not in _IGNORED_NAMES]:
            why = f"{MANIFEST} lists no such card" if manifest else "no card's picture"
            listed = join_words(name + "/" * (files.root / name).is_dir() for name in passed)
            message = f"passed over ({why}): {listed}"
            self._findings.append(warning("passed-over", message, Place(self.label)))
        if not self._entries:
            message = "there are no cards here; a folder of pictures holds PNG or JPEG files"
            raise PnpError(error("no-cards", message, Place(self.label)), *self._findings)
        title = manifest and manifest.get("title")
        return title if isinstance(title, str) else None

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return ()

    @cached_property
    def entries(self) -> Mapping[Card, PictureCard]:
        def card(entry: PictureCard) -> Card:
            fields = {"name": entry.name, "front": entry.front, "back": entry.back}
            return Card(entry.name, entry.name, entry.copies, fields, self._where(entry.front), {})

        return {card(entry): entry for entry in self._entries}

    @cached_property
    def cards(self) -> CardSet:
        printed = {card: entry for card, entry in self.entries.items() if card.count}
        sides = {
            file: self.side(file, entry, back)
            for entry in printed.values()
            for file, back in ((entry.front, False), (entry.back, True))
            if file
        }
        findings = [
            *self._findings,
            *(found for entry in printed.values() for found in check_copies(entry, self._where)),
            *(side for side in sides.values() if isinstance(side, Finding)),
            *self._remarks({file: s for file, s in sides.items() if isinstance(s, PlacedPicture)}),
        ]
        labels = {"name": "Name", "front": "Front", "back": "Back"}
        shelved = tuple(card for card in self.entries if not card.count)
        return CardSet(tuple(printed), labels, tuple(findings), shelved, "name")

    def size_of(self, entry: PictureCard) -> Size:
        return entry.size or self.ruleset.size

    def side(self, file: str, entry: PictureCard, back: bool) -> PlacedPicture | Finding:
        """How the file lies on the entry's card, or why it can't be read."""
        size = self.size_of(entry)
        if (key := (file, size, back)) not in self._sides:
            try:
                picture = self._pictures.picture(file)
            except InputError as problem:
                self._sides[key] = problem.at(self._where(file))
            else:
                pixels = Size(picture.width, picture.height)
                across = (pixels.width - pixels.height) * (size.width - size.height) < -1e-3
                # A back turns the other way, so that its top lies behind the front's.
                turn = (90 if back else -90) if across else 0
                lying = size.swap_sides() if across else size
                self._sides[key] = PlacedPicture(
                    picture, fit_picture(pixels, lying, self._bleed), turn
                )
        return self._sides[key]

    def _remarks(self, sides: Mapping[str, PlacedPicture]) -> Iterator[Finding]:
        """One finding for all the pictures that it is true of."""
        alike: dict[Finding, list[str]] = {}
        for file, side in sides.items():
            for remark in _check_picture(side):
                alike.setdefault(remark, []).append(file)
        for remark, (first, *others) in alike.items():
            also = f" (also {_first_few(others)})" if others else ""
            yield Finding(remark.severity, remark.code, remark.message + also, self._where(first))

    @property
    def quantities(self) -> str:
        return f"quantities from {self._counted_by}"

    def faces_with(self, bleed: float) -> FaceBuilder:
        return PictureFaces(self, bleed)


def _first_few(files: Sequence[str]) -> str:
    return join_words(files if len(files) < 5 else [*files[:3], plural(len(files) - 3, "other")])


def _parse_bleed(value: object) -> float:
    if not 0 <= (bleed := parse_length(value)) <= 50 * MM:
        raise InputError("bad-length", "a bleed is from 0 to 50 mm")
    return bleed


def _parse_options(reading: SourceOptions) -> tuple[Size | None, float | None]:
    findings = [
        error("bad-option", f"--{key.replace('_', '-')} is for a spreadsheet, not for pictures")
        for key in ("substitute" if key == "substitutions" else key for key in reading)
        if key not in ("size", "picture_bleed")
    ]
    size = bleed = None
    try:
        size = parse_size(reading["size"]) if "size" in reading else None
    except InputError as problem:
        findings.append(error("bad-option", f"--size: {problem}"))
    try:
        bleed = _parse_bleed(reading["picture_bleed"]) if "picture_bleed" in reading else None
    except InputError as problem:
        findings.append(error("bad-option", f"--picture-bleed: {problem}"))
    if findings:
        raise PnpError(*findings)
    return size, bleed


def _check_picture(side: PlacedPicture) -> Iterator[Finding]:
    picture, (box, bleed, told, agrees) = side.picture, side.fit
    measure = f"{picture.width:g} x {picture.height:g} pixels"
    if bleed and told != "given":
        what = "a print service's canvas" if told == "canvas" else "the shape of a card"
        message = (
            f"{measure} is {what} with {format_mm(bleed)} mm of bleed, so the cut runs that far "
            "inside it; if that is wrong, give --picture-bleed, 0 for none"
        )
        yield (note if told == "canvas" else warning)("picture-bleed", message)
    if not agrees:
        likely = guess_card_size(Size(picture.width, picture.height))
        mend = f"try --size {likely}" if likely else "give --size or --picture-bleed"
        message = f"{measure} isn't the card's shape, so it prints whole with wider edges; {mend}"
        yield warning("wrong-shape", message)
    if picture.format != "svg" and (dpi := round(picture.width * 72 / box.width)) < _MIN_DPI:
        yield warning("low-resolution", f"{measure} is {dpi} dpi and will look soft; 300 is sharp")
    if side.turn:
        yield note("picture-turned", "this lies the other way to the card, so it is turned")
