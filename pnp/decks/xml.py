"""Deck lists as XML: MTGO and Lackey .dek, Cockatrice .cod, OCTGN .o8d."""

from dataclasses import dataclass, field
from xml.parsers import expat

from pnp.decks.decklist import DeckLine, DeckList, LineText, ParsedLine
from pnp.decks.names import SIDE
from pnp.decks.text_list import parse_copies
from pnp.findings import InputError, Place, make_finding

_ROOTS = ("deck", "cockatrice_deck")
_SECTIONS = ("zone", "superzone", "section")


@dataclass
class _OpenElement:
    tag: str
    attributes: dict[str, str]
    line: int
    section: str
    text: list[str] = field(default_factory=list)


class _XmlDeckReader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.lines: list[DeckLine] = []
        self.open_elements: list[_OpenElement] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start_element
        self.parser.EndElementHandler = self.end_element
        self.parser.CharacterDataHandler = lambda text: self.open_elements[-1].text.append(text)
        self.parser.EntityDeclHandler = self.refuse_entities

    def refuse_entities(self, *_: object) -> None:
        message = "a deck list can't declare XML entities; export it again"
        raise InputError("unreadable-deck", message)

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        tag, named = tag.lower(), {key.lower(): value for key, value in attributes.items()}
        if not self.open_elements and tag not in _ROOTS:
            message = f"this is <{tag}>, not a deck list; export the deck as text"
            raise InputError("unreadable-deck", message)
        section = self.open_elements[-1].section if self.open_elements else ""
        section = named.get("name", "") if tag in _SECTIONS else section
        self.open_elements.append(_OpenElement(tag, named, self.parser.CurrentLineNumber, section))

    def end_element(self, _: str) -> None:
        element = self.open_elements.pop()
        named, text = element.attributes, "".join(element.text).strip()
        if element.tag == "name" and self.open_elements and self.open_elements[-1].tag == "card":
            self.open_elements[-1].attributes["name"] = text
        if element.tag not in ("card", "cards") or (element.tag == "cards" and not named):
            return
        name = " ".join(named.get("name", text).split())
        count = next((named[key] for key in ("quantity", "number", "qty") if key in named), "1")
        parse = ParsedLine(parse_copies(count) if name else None, name)
        side = named.get("sideboard", "").strip().lower() in ("true", "1")
        hints = tuple(named[key] for key in ("id", "catid", "collectornumber") if key in named)
        section = SIDE if side else element.section
        line_text = LineText(f"{count} {name}", (parse,), parse, section=section, key_hints=hints)
        self.lines.append(DeckLine(line_text, Place(self.file, line=element.line)))


def read_xml(text: str, file: str) -> DeckList:
    reader = _XmlDeckReader(file)
    body = text.lstrip()
    # An XML declaration must come first, but line numbers must stay true.
    skipped = "\n" * text.count("\n", 0, len(text) - len(body))
    try:
        reader.parser.Parse(body.replace(">", f">{skipped}", 1), True)
    except InputError as problem:
        return DeckList(file, findings=(problem.at(Place(file)),))
    except expat.ExpatError as failure:
        message = f"the file is damaged here ({expat.ErrorString(failure.code)}); export it again"
        place = Place(file, line=failure.lineno)
        return DeckList(file, findings=(make_finding("unreadable-deck", message, place),))
    return DeckList(file, tuple(reader.lines))
