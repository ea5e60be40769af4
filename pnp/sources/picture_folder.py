"""A folder of finished card pictures, as a card source."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from pnp.assets.art import OTHER_PICTURE_SUFFIXES, PICTURE_SUFFIXES
from pnp.cards.card import Card, CardSet
from pnp.export.manifest import MANIFEST, read_manifest
from pnp.export.staging import is_half_replaced
from pnp.faces import Face, Piece
from pnp.files.lookup import Files
from pnp.findings import (
    Finding,
    InputError,
    Place,
    PnpError,
    failing_at,
    join_words,
    make_finding,
    option_error,
    plural,
)
from pnp.layout.art_library import ArtLibrary
from pnp.project.card_source import CardSource
from pnp.project.ruleset import Ruleset
from pnp.sources.lone_spreadsheet import SourceOptions, flag_name
from pnp.sources.picture_faces import PictureSide, PlacedPicture, make_picture_faces
from pnp.sources.picture_fit import fit_picture, guess_card_size
from pnp.sources.picture_names import PictureCard, cards_from_manifest, cards_from_names
from pnp.spreadsheets.limits import MAX_COPIES
from pnp.spreadsheets.table import Table
from pnp.units import CARD_SIZES, MM, Size, format_mm, parse_length, parse_size

_MIN_DPI = 200  # dpi; a finished card has small type in it
_IGNORED_NAMES = ("thumbs.db", "desktop.ini", "output")  # no maker put these there


class PictureFolder(CardSource):
    """A folder in which each picture is a front or a back. It takes `size` and `picture_bleed`."""

    def __init__(self, files: Files, label: str, options: SourceOptions) -> None:
        self._label, self._options = label.rstrip("/\\") or label, options
        size, self._bleed = _parse_options(options)
        self._pictures = ArtLibrary(files, ("",))
        self._placed: dict[tuple[str, Size, bool], PlacedPicture | Finding] = {}
        self._faces: dict[float, dict[PictureSide, Face]] = {}
        self._entries: list[PictureCard] = []
        title = self._read(files)
        if size:
            self._entries = [entry._replace(size=None) for entry in self._entries]
        size = size or self._entries[0].size or CARD_SIZES["poker"]
        ruleset = Ruleset.model_construct(title=title, size=size, cards=())
        super().__init__(files.root.name or "pictures", ruleset, files, files.root)

    def reopen(self) -> "PictureFolder":
        return PictureFolder(self.files, self._label, self._options)

    def _place_of(self, name: str) -> Place:
        return Place(f"{self._label}/{name}")

    def _read(self, files: Files) -> str | None:
        """Find the cards, and return the title if a manifest has one."""
        if is_half_replaced(files.root):
            message = "an export to this folder was cut short or is still running; export it again"
            raise PnpError(make_finding("bad-manifest", message, Place(self._label)))
        names = [name for name in files.names(files.root) if not name.startswith(".")]
        pictures = [name for name in names if name.lower().endswith(PICTURE_SUFFIXES)]
        pictures = pictures or [n for n in names if n.lower().endswith(OTHER_PICTURE_SUFFIXES)]
        pictures = [name for name in pictures if (files.root / name).is_file()]
        with failing_at(self._place_of(MANIFEST)):
            path = files.root / MANIFEST
            manifest = read_manifest(files.read(path)) if MANIFEST in names else None
            if manifest:
                self._entries, self._findings = cards_from_manifest(manifest), list[Finding]()
                if self._bleed is None:
                    self._bleed = _parse_bleed(manifest.get("bleed", 0))
            else:
                self._entries, self._findings = cards_from_names(pictures, self._place_of)
        self._counted_by = MANIFEST if manifest else "the file names"
        used = {file for entry in self._entries for file in (entry.front, entry.back)}
        used.add(MANIFEST if manifest else None)
        if passed := [n for n in names if n not in used and n.lower() not in _IGNORED_NAMES]:
            why = f"{MANIFEST} lists no such card" if manifest else "no card's picture"
            listed = join_words(name + "/" * (files.root / name).is_dir() for name in passed)
            message = f"passed over ({why}): {listed}"
            self._findings.append(make_finding("passed-over", message, Place(self._label)))
        if not self._entries:
            message = "there are no cards here; a folder of pictures holds PNG or JPEG files"
            raise PnpError(make_finding("no-cards", message, Place(self._label)), *self._findings)
        title = manifest and manifest.get("title")
        return title if isinstance(title, str) else None

    def read_tables(self) -> Sequence[Table]:
        return ()

    @cached_property
    def _cards(self) -> Mapping[Card, PictureCard]:
        def card(entry: PictureCard) -> Card:
            fields = {"name": entry.name, "front": entry.front, "back": entry.back}
            place = self._place_of(entry.front)
            return Card(entry.name, entry.name, entry.copies, fields, place, {})

        return {card(entry): entry for entry in self._entries}

    def read_cards(self, art: ArtLibrary, about: Mapping[str, object]) -> CardSet:
        printed = [card for card in self._cards if card.count]
        sides = {f: side for c in printed for (f, _), (side, _) in self._sides(c).items()}
        findings = list(self._findings)
        for card in printed:
            if card.count > MAX_COPIES:
                message = f"the name asks for {card.count:,} copies, and the most is {MAX_COPIES:,}"
                findings.append(make_finding("too-large", message, card.place))
        findings += [side for side in sides.values() if isinstance(side, Finding)]
        findings += self._check_pictures(sides)
        labels = {"name": "Name", "front": "Front", "back": "Back"}
        unprinted = tuple(card for card in self._cards if not card.count)
        return CardSet(tuple(printed), labels, tuple(findings), unprinted, "name")

    def finished_pieces(self, cards: Sequence[Card], bleed: float) -> list[Piece]:
        faces, sides = self._faces.setdefault(bleed, {}), [self._sides(card) for card in cards]
        new = list(dict.fromkeys(s for both in sides for s in both.values() if s not in faces))
        faces.update(zip(new, make_picture_faces(new, bleed), strict=True))
        pieces = []
        for card, both in zip(cards, sides, strict=True):
            front, *back = (faces[side] for side in both.values())
            pieces.append(Piece(card.name, front, next(iter(back), None), card.count, card.place))
        return pieces

    def _sides(self, card: Card) -> dict[tuple[str, bool], PictureSide]:
        """The card's front and any back, by their file and whether it is the back."""
        entry = self._cards[card]
        size, files = entry.size or self.ruleset.size, ((entry.front, False), (entry.back, True))
        return {(f, back): (self._place(f, size, back), size) for f, back in files if f}

    def _place(self, file: str, size: Size, back: bool) -> PlacedPicture | Finding:
        """Work out how the file lies on a card of this size, or why it can't be read."""
        if (key := (file, size, back)) not in self._placed:
            try:
                picture = self._pictures.picture(file)
            except InputError as problem:
                self._placed[key] = problem.at(self._place_of(file))
            else:
                pixels = Size(picture.width, picture.height)
                across = (pixels.width - pixels.height) * (size.width - size.height) < -1e-3
                # A back turns the other way, so that its top lies behind the front's.
                turn = (90 if back else -90) if across else 0
                lying = size.swap_sides() if across else size
                fit = fit_picture(pixels, lying, self._bleed)
                self._placed[key] = PlacedPicture(picture, fit, turn)
        return self._placed[key]

    def _check_pictures(self, sides: Mapping[str, PlacedPicture | Finding]) -> Iterator[Finding]:
        """Check the pictures, with one finding for all those that it is true of."""
        alike: dict[Finding, list[str]] = {}
        for file, side in sides.items():
            for finding in _check_picture(side) if isinstance(side, PlacedPicture) else ():
                alike.setdefault(finding, []).append(file)
        for finding, (first, *others) in alike.items():
            also = f" (also {_first_few(others)})" if others else ""
            yield replace(finding, message=finding.message + also, place=self._place_of(first))

    @property
    def has_backs(self) -> bool:
        return any(entry.back for entry in self._entries)

    def describe_quantities(self) -> str:
        return f"quantities from {self._counted_by}"


def _first_few(files: Sequence[str]) -> str:
    return join_words(files if len(files) < 5 else [*files[:3], plural(len(files) - 3, "other")])


def _parse_bleed(value: object) -> float:
    if not 0 <= (bleed := parse_length(value)) <= 50 * MM:
        raise InputError("bad-length", "a bleed is from 0 to 50 mm")
    return bleed


def _parse_options(options: SourceOptions) -> tuple[Size | None, float | None]:
    parsers: dict[str, Any] = {"size": parse_size, "picture_bleed": _parse_bleed}
    unknown = (flag_name(key) for key in options if key not in parsers)
    faults = [f"{flag} is for a spreadsheet, not for pictures" for flag in unknown]
    parsed: dict[str, Any] = {}
    for key, parse in parsers.items():
        try:
            parsed[key] = parse(options[key]) if key in options else None
        except InputError as problem:
            faults.append(f"{flag_name(key)}: {problem}")
    if faults:
        raise option_error(*faults)
    return parsed["size"], parsed["picture_bleed"]


def _check_picture(side: PlacedPicture) -> Iterator[Finding]:
    picture, (box, bleed, told, agrees) = side.picture, side.fit
    measure = f"{picture.width:g} x {picture.height:g} pixels"
    if bleed and told != "given":
        what = "a print service's canvas" if told == "canvas" else "the shape of a card"
        message = (
            f"{measure} is {what} with {format_mm(bleed)} mm of bleed, so the cut runs that far "
            "inside it; if that is wrong, give --picture-bleed, 0 for none"
        )
        yield make_finding("picture-bleed", message, severity="note" if told == "canvas" else None)
    if not agrees:
        likely = guess_card_size(Size(picture.width, picture.height))
        hint = f"try --size {likely}" if likely else "give --size or --picture-bleed"
        message = f"{measure} isn't the card's shape, so it prints whole with wider edges; {hint}"
        yield make_finding("wrong-shape", message)
    yield from (make_finding(*warning, severity="warning") for warning in picture.warnings)
    if (across := picture.pixels_across) and (dpi := round(across * 72 / box.width)) < _MIN_DPI:
        measure = "a picture in this" if picture.is_vector else measure
        message = f"{measure} is {dpi} dpi and will look soft; 300 is sharp"
        yield make_finding("low-resolution", message)
    if side.turn:
        yield make_finding("picture-turned", "this lies the other way to the card, so it is turned")
