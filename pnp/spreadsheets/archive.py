"""The zip and the XML that xlsx and ods files are made of, opened within the limits."""

import zipfile
from collections.abc import Callable
from io import BytesIO

from defusedxml.ElementTree import DefusedXMLParser

from pnp.spreadsheets.limits import MAX_BYTES, MAX_CELLS, check_bytes, check_size

Attributes = dict[str, str]
_TAGS_PER_CELL = 8


class WorkbookArchive:
    """A workbook's zip file, whose parts are unpacked within the size limits."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(BytesIO(data))
        self._parts = {part.filename.replace("\\", "/"): part for part in self._zip.infolist()}
        self.names = list(self._parts)
        size = sum(p.file_size for n, p in self._parts.items() if n.endswith((".xml", ".rels")))
        check_bytes(size, MAX_BYTES, "unpacked, the workbook")

    @property
    def is_encrypted(self) -> bool:
        return any(part.flag_bits & 1 for part in self._parts.values())

    def read(self, name: str, most: int = MAX_BYTES) -> bytes:
        part = self._parts[name]
        check_bytes(part.file_size, most, f"unpacked, the workbook's {name}")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(name)
        # Asking for the declared size bounds the unpacking even where that size is untrue.
        with self._zip.open(part) as packed:
            return packed.read(part.file_size)

    def read_ending(self, ending: str) -> bytes:
        """The part whose name ends so, in any case; nothing if there is none."""
        names = [name for name in self.names if name.lower().endswith(ending)]
        return self.read(min(names, key=len)) if names else b""


def parse_xml(
    xml: bytes,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Stream through XML without building a tree. Names are `namespace}local`."""
    check_size(cells=xml.count(b"<") // _TAGS_PER_CELL if len(xml) > MAX_CELLS else 0)
    if not xml:
        return
    parser = DefusedXMLParser(forbid_dtd=True).parser
    parser.ordered_attributes = False
    parser.DefaultHandlerExpand = parser.CommentHandler = None
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.Parse(xml, True)
