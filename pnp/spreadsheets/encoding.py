"""Text from bytes, in the encoding that chardet finds or that the user names."""

import re
from typing import NamedTuple

from pnp.findings import InputError

_WITH_BYTE_ORDER_MARK = ("utf-8-sig", "utf-16", "utf-32")
_CERTAIN = ("ascii", "utf-8", *_WITH_BYTE_ORDER_MARK)
# What spreadsheets are saved in. Big5 is left out: chardet takes Spanish in cp1252 for it.
_CANDIDATES = (
    *_CERTAIN,
    *("utf-16-le", "utf-16-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 852, 866, 874, 932, 949)),
    *("mac-roman", "koi8-r", "gb18030", "euc_jis_2004"),
)


class DecodedText(NamedTuple):
    """A file's text, the encoding that it was read in, and the one that chardet found."""

    text: str
    encoding: str
    detected: str | None

    @property
    def is_guess(self) -> bool:
        """Whether the encoding is in doubt, unless the user named it."""
        return self.encoding not in _CERTAIN

    def find_sample(self) -> tuple[str, int | None]:
        """A word that shows whether the encoding is right, and its line."""
        text = self.text
        match = re.search(r"[^\0-\x7f][A-Za-z]", text) or re.search(r"[^\0-\x7f]", text)
        if not match:
            return "", None
        start = match.start()
        before = re.split(r"[^A-Za-z]", text[max(start - 15, 0) : start])[-1]
        after = re.split(r"[\0-@]", text[start : start + 15])[0]
        return before + after, len(re.findall(r"\r*\n|\r", text[:start])) + 1

    def describe_guess(self) -> str:
        """The start of the message that announces a guess."""
        word, _ = self.find_sample()
        sample = f", which gives {word!r}" if word else ""
        return f"the file doesn't say its encoding, so it was read as {self.encoding}{sample}"


def decode(data: bytes, encoding: str | None = None) -> DecodedText:
    """Turn bytes into text, or raise `InputError`. The caller should announce a guess.

    `encoding` overrules a guess, but not a byte order mark. Line ends stay as they are.
    """
    import chardet

    detected = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=False,
        compat_names=False,
        include_encodings=_CANDIDATES,
    )["encoding"]
    chosen = encoding if encoding and detected not in _WITH_BYTE_ORDER_MARK else detected
    if chosen is None:
        message = "this is neither text nor a workbook; save it as xlsx, ods or CSV UTF-8"
        raise InputError("unreadable-file", message)
    try:
        return DecodedText(data.decode(chosen), chosen, detected)
    except UnicodeError as failure:
        line = data.count(b"\n", 0, getattr(failure, "start", 0)) + 1
        hint = "name another, or leave it out" if chosen == encoding else "save the file as UTF-8"
        message = f"line {line} is not in the encoding {chosen}; {hint}"
        raise InputError("bad-encoding", message) from None
