"""Deck lists as plain text: typed by hand, or from Arena, MTGO, Moxfield and Archidekt."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pnp.decks.decklist import MAX_CARDS, DeckLine, LineText, ParsedLine
from pnp.findings import Place

MAX_LINE_LENGTH = 500

_MAX_SUFFIXES = 20
_NUMBER = r"[-+−]?\d+(?:[.,/]\d+)*"
_COUNT_FIRST = re.compile(
    rf"(?:({_NUMBER}) ?[x×*]|({_NUMBER}),?|[x×] ?({_NUMBER})|[\[(](\d+)x?[\])]) (?:- )?(.+)", re.I
)
_COUNT_JOINED = re.compile(r"(\d+)[x×]([^\W\d].*)")
_COUNT_LAST = re.compile(
    rf"(.+?)(?: -)?(?: [x×*] ?({_NUMBER})|×(\d+)| [\[(][x×]?(\d+)[x×]?[\])]| (\d+)[x×]|\t(\d+))",
    re.I,
)
_COUNT_BY_COMMA = re.compile(r'(\d+) ?[,;] ?"?(\D.*?)"?')
_BARE_COUNT_LAST = re.compile(r'"?(.*?\S)"?(?: ?[,;:=] ?| - | )(\d+)')
_COMMANDER_MARK = re.compile(r" (?:\*CMDR\*|# ?!Commander)", re.I)
_SUFFIX = re.compile(
    r" (?:\^[^^]*\^|\[(?P<tags>[^\[\]]*)\]|\*\w{1,5}\*|<[^<>]*>|\([\w-]{1,10}\)(?: [\w★†*-]+)?)$"
)
_TRAILING_COMMENT = re.compile(r" (?:#|//)")
_COMMENT = re.compile(r"#|//")
_BULLET = re.compile(r"[-*•] ")
_HEADING = re.compile(
    r"(?P<open>[\[<(=*#/_~-]*) ?(?:\d+ )?(?P<name>[^\W\d_][\w '’&-]*?)(?P<colon> ?:)?"
    r"(?P<count> ?[\[(]\d+(?:/\d+)?(?: cards?)?[\])]|(?: [-–—])? \d+(?: cards?)?)?"
    r"(?P<close>[\]>)=*#/_~: -]*)",
    re.I,
)


def parse_copies(text: str) -> int | None:
    """Read a number of cards, or give None if the text isn't one."""
    whole = re.fullmatch(r"(?:[x×] ?)?\+?(\d{1,9})(?:[.,]00?)?(?: ?[x×])?", text.strip(), re.I)
    return int(whole[1]) if whole and int(whole[1]) <= MAX_CARDS else None


def _strip_suffixes(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield the text with ever more of its suffixes gone, and the categories that they held."""
    tags: tuple[str, ...] = ()
    for _ in range(_MAX_SUFFIXES):
        yield text, tags
        if suffix := _SUFFIX.search(text):
            if suffix["tags"]:
                tags = tuple(tag.strip() for tag in suffix["tags"].split(","))
            text = text[: suffix.start()]
        elif remarks := list(_TRAILING_COMMENT.finditer(text)):
            text = text[: remarks[-1].start()]
        else:
            return


def _parse_counts(text: str) -> Iterator[ParsedLine]:
    if first := _COUNT_FIRST.fullmatch(text.replace("\t", " ")):
        yield ParsedLine(parse_copies(next(filter(None, first.groups()))), first[5])
    elif joined := _COUNT_JOINED.fullmatch(text) or _COUNT_BY_COMMA.fullmatch(text):
        yield ParsedLine(parse_copies(joined[1]), joined[2])
    if last := _COUNT_LAST.fullmatch(text):
        copies = parse_copies(next(filter(None, last.groups()[1:])))
        for name, _ in _strip_suffixes(last[1]):
            yield ParsedLine(copies, name)


@lru_cache(maxsize=65536)
def parse_line(typed: str) -> LineText:
    """Find all that a line could mean. The whole of it comes before any part."""
    if len(typed) > MAX_LINE_LENGTH:
        return LineText(typed[:60] + "…", likeliest_parse=ParsedLine(None, ""))
    tabbed = "\t".join(filter(None, (" ".join(part.split()) for part in typed.split("\t"))))
    text = tabbed.replace("\t", " ")
    title = text if _COMMENT.match(text) else _TRAILING_COMMENT.split(text)[0]
    heading = _HEADING.fullmatch(title) if len(title) < 80 else None
    name = heading["name"].strip() if heading else None
    if _COMMENT.match(text):
        return LineText(text, (ParsedLine(1, text),), heading=name)
    body = tabbed[2:] if _BULLET.match(text) else tabbed
    forms = list(_strip_suffixes(body if re.search(r"\t\d+$", body) else body.replace("\t", " ")))
    parses, likeliest, counted = [ParsedLine(1, text)], ParsedLine(1, forms[-1][0]), False
    for form, _ in forms:
        found = list(_parse_counts(form))
        parses += [ParsedLine(1, form), *found]
        if found:
            likeliest, counted = found[0], True
    # Only where there is no other count, as `4 Wolf M20 226` ends in a collector's number.
    if not counted and (bare := _BARE_COUNT_LAST.fullmatch(forms[-1][0])):
        parses.append(ParsedLine(parse_copies(bare[2]), bare[1]))
    if not any(character.isalpha() for character in text) and not counted:
        likeliest = ParsedLine(None, text)
    prefix, _, rest = text.partition(":")
    return LineText(
        text,
        tuple(dict.fromkeys(parses)),
        likeliest,
        has_count=any(
            p.fullmatch(body.replace("\t", " ")) for p in (_COUNT_FIRST, _COUNT_BY_COMMA)
        ),
        heading=None if text[0].isdigit() else name,
        is_sure_heading=bool(
            heading and (heading["colon"] or heading["close"]) and not _BULLET.match(text)
        ),
        tags=("commander",) if _COMMANDER_MARK.search(text) else forms[-1][1],
        section_prefix=(prefix.strip(), rest.strip()) if rest.strip() else None,
    )


def read_text_list(text: str, file: str) -> tuple[DeckLine, ...]:
    lines, block = [], 0
    for number, typed in enumerate(re.split(r"\r\r?\n|\r|\n", text), 1):
        if not (typed := typed.strip().strip("\ufeff\u200b\x1a").strip()):
            block += 1
        elif len(typed) < 3 or typed.strip("-=_*~ "):  # not a row of dashes
            lines.append(DeckLine(parse_line(typed), Place(file, None, None, number), block))
    return tuple(lines)
