"""A PDF's bytes, written to a stream one object at a time so that none need stay in memory."""

import struct
import zlib
from collections.abc import Callable
from itertools import accumulate
from typing import BinaryIO

_PACKED_TOGETHER = 1000  # objects


class PdfFile:
    """A file being written. `new_number` gives a number that no object has yet."""

    def __init__(self, stream: BinaryIO, new_number: Callable[[], int]) -> None:
        self._stream, self._new_number, self._length = stream, new_number, 0
        self._places: dict[int, tuple[int, int, int]] = {}  # as a cross-reference stream has them
        self._waiting: dict[int, bytes] = {}
        self._put(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def _put(self, data: bytes) -> None:
        self._stream.write(data)
        self._length += len(data)

    def write(self, number: int, value: bytes, data: bytes | None = None) -> None:
        """Write an object. With `data` it is a stream, whose dictionary has its length already."""
        self._places[number] = 1, self._length, 0
        if data is None:
            self._put(b"%d 0 obj\n%b\nendobj\n" % (number, value))
        else:
            self._put(b"%d 0 obj\n%b\nstream\n" % (number, value))
            self._put(data)
            self._put(b"\nendstream\nendobj\n")

    def write_packed(self, number: int, value: bytes) -> None:
        """Write an object compressed with others, as vector art has thousands of small ones."""
        self._waiting[number] = value + b"\n"
        if len(self._waiting) >= _PACKED_TOGETHER:
            self._pack()

    def _pack(self) -> None:
        waiting, self._waiting, holder = self._waiting, {}, self._new_number()
        offsets = accumulate(map(len, waiting.values()), initial=0)
        index = b"".join(b"%d %d " % pair for pair in zip(waiting, offsets, strict=False))
        self._places |= {number: (2, holder, at) for at, number in enumerate(waiting)}
        entries = b"/Type /ObjStm /N %d /First %d" % (len(waiting), len(index))
        self._write_compressed(holder, entries, index + b"".join(waiting.values()))

    def _write_compressed(self, number: int, entries: bytes, data: bytes) -> None:
        packed = zlib.compress(data, 4)
        value = b"<< %b /Filter /FlateDecode /Length %d >>" % (entries, len(packed))
        self.write(number, value, packed)

    def finish(self, trailer: bytes) -> None:
        """End the file with the list of its objects, and these entries for its trailer."""
        if self._waiting:
            self._pack()
        number, start = self._new_number(), self._length
        self._places[number] = 1, start, 0
        places = (self._places.get(each, (0, 0, 65535)) for each in range(number + 1))
        wide = start >= 2**32
        rows = b"".join(struct.pack(">BQH" if wide else ">BIH", *place) for place in places)
        entries = b"/Type /XRef /W [1 %d 2] /Size %d %b" % (8 if wide else 4, number + 1, trailer)
        self._write_compressed(number, entries, rows)
        self._put(b"startxref\n%d\n%%%%EOF\n" % start)
