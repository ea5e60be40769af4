"""Language codes, and the headers and file names that carry one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import PurePosixPath

from pnp.findings import InputError
from pnp.languages.codes import LANGUAGE_CODE, base_language, language_names
from pnp.spreadsheets.headers import match_key


def check_code(code: str) -> str:
    if not LANGUAGE_CODE.fullmatch(code):
        raise InputError("bad-value", f"{code!r} is no language code; write one like fr or pt-BR")
    return code


def fold_code(code: str) -> str:
    """The form under which codes match: `pt_BR` is `pt-br`."""
    return code.strip().replace("_", "-").casefold()


def twin_name(name: str, code: str) -> str:
    """Name a file's translation: `rulebook.fr.md`."""
    path = PurePosixPath(name)
    return f"{path.stem}.{code}{path.suffix}"


@cache
def _header_pattern(code: str) -> re.Pattern[str]:
    spellings = ["[-_ ]?".join(fold_code(code).split("-")), *map(re.escape, language_names(code))]
    tag = f"(?i:{'|'.join(spellings)})"
    forms = (
        rf"(.+?)\s*[(\[]\s*{tag}\s*[)\]]",
        rf"(.+?)[\s_.:/–-]+{tag}",
        rf"(.*[a-z]){code.upper()}",
        rf"(?:[(\[]{tag}[)\]]\s*|{tag}[\s_.:/–-]+)(.+)",
    )
    return re.compile("|".join(forms))


def split_header(header: str, codes: Iterable[str]) -> tuple[str, str] | None:
    """Split `Name (fr)`, `name_fr` or `French name` into the plain header and one of the codes."""
    plain = " ".join(unicodedata.normalize("NFKC", header[:200]).split())
    for code in sorted(codes, key=len, reverse=True):
        if found := _header_pattern(code).fullmatch(plain):
            return next(filter(None, found.groups())), code
    return None


def find_code(typed: str, codes: Iterable[str]) -> str | None:
    """Find the code that the user means: the same in any spelling, or its only regional form."""
    known = list(codes)
    same = [code for code in known if fold_code(code) == fold_code(typed)]
    regional = [code for code in known if base_language(code) == match_key(typed)]
    return same[0] if same else regional[0] if len(regional) == 1 else None
