"""Deck lists as XML: MTGO and Lackey .dek, Cockatrice .cod, OCTGN .o8d."""

from dataclasses import dataclass, field
from xml.parsers import expat

from pnp.decks.decklist import DeckList, Line, Reading, Wording
from pnp.decks.names import SIDE
from pnp.decks.plain import copies_in
from pnp.findings import Place, Problem, error

_ROOTS = ("deck", "cockatrice_deck")
_SECTIONS = ("zone", "superzone", "section")


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    section: str
    text: list[str] = field(default_factory=list)


class _Reader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.lines: list[Line] = []
        self.open: list[_Element] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = lambda text: self.open[-1].text.append(text)
        self.parser.EntityDeclHandler = self.refuse

    def refuse(self, *_: object) -> None:
        raise Problem("unreadable-deck", "a deck list can't declare XML entities; export it again")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, named = tag.lower(), {key.lower(): value for key, value in attributes.items()}
        if not self.open and tag not in _ROOTS:
            message = f"this is <{tag}>, not a deck list; export the deck as text"
            raise Problem("unreadable-deck", message)
        section = self.open[-1].section if self.open else ""
        section = named.get("name", "") if tag in _SECTIONS else section
        self.open.append(_Element(tag, named, self.parser.CurrentLineNumber, section))

    def end(self, _: str) -> None:
        element = self.open.pop()
        named, text = element.attributes, "".join(element.text).strip()
        if element.tag == "name" and self.open and self.open[-1].tag == "card":
            self.open[-1].attributes["name"] = text
        if element.tag not in ("card", "cards") or (element.tag == "cards" and not named):
            return
        name = " ".join(named.get("name", text).split())
        count = next((named[key] for key in ("quantity", "number", "qty") if key in named), "1")
        reading = Reading(copies_in(count) if name else None, name)
        side = named.get("sideboard", "").strip().lower() in ("true", "1")
        hints = tuple(named[key] for key in ("id", "catid", "collectornumber") if key in named)
        section = SIDE if side else element.section
        wording = Wording(f"{count} {name}", (reading,), reading, section=section, hints=hints)
        self.lines.append(Line(wording, Place(self.file, line=element.line)))


def read_xml(text: str, file: str) -> DeckList:
    reader = _Reader(file)
    body = text.lstrip()
    # An XML declaration must come first, but line numbers must stay true.
    skipped = "\n" * text.count("\n", 0, len(text) - len(body))
    try:
        reader.parser.Parse(body.replace(">", f">{skipped}", 1), True)
    except Problem as problem:
        return DeckList(file, findings=(problem.at(Place(file)),))
    except expat.ExpatError as failure:
        message = f"the file is damaged here ({expat.ErrorString(failure.code)}); export it again"
        place = Place(file, line=failure.lineno)
        return DeckList(file, findings=(error("unreadable-deck", message, place),))
    return DeckList(file, tuple(reader.lines))
