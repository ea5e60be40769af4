"""Deck lists as plain text: typed by hand, or from Arena, MTGO, Moxfield and Archidekt."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pnp.decks.decklist import MOST_CARDS, Line, Reading, Wording
from pnp.findings import Place

LONGEST_LINE = 500

_MOST_SUFFIXES = 20
_NUMBER = r"[-+−]?\d+(?:[.,/]\d+)*"
_COUNT_FIRST = re.compile(
    rf"(?:({_NUMBER}) ?[x×*]|({_NUMBER}),?|[x×] ?({_NUMBER})|[\[(](\d+)x?[\])]) (?:- )?(.+)", re.I
)
_COUNT_JOINED = re.compile(r"(\d+)[x×]([^\W\d].*)")
_COUNT_LAST = re.compile(
    rf"(.+?)(?: -)?(?: [x×*] ?({_NUMBER})|×(\d+)| [\[(][x×]?(\d+)[x×]?[\])]| (\d+)[x×]|\t(\d+))",
    re.I,
)
_SUFFIX = re.compile(
    r" (?:\^[^^]*\^|\[(?P<tags>[^\[\]]*)\]|\*\w{1,5}\*|<[^<>]*>|\([\w-]{1,10}\)(?: [\w★†*-]+)?)$"
)
_REMARK = re.compile(r" (?:#|//)")
_COMMENT = re.compile(r"#|//")
_BULLET = re.compile(r"[-*•] ")
_HEADING = re.compile(
    r"(?P<open>[\[<(=*#/_~-]*) ?(?:\d+ )?(?P<name>[^\W\d_][\w '’&-]*?)(?P<colon> ?:)?"
    r"(?P<count> ?[\[(]\d+(?:/\d+)?(?: cards?)?[\])]|(?: [-–—])? \d+(?: cards?)?)?"
    r"(?P<close>[\]>)=*#/_~: -]*)",
    re.I,
)


def copies_in(text: str) -> int | None:
    """A number of cards, or None if the text isn't one."""
    whole = re.fullmatch(r"(?:[x×] ?)?\+?(\d{1,9})(?:[.,]00?)?(?: ?[x×])?", text.strip(), re.I)
    return int(whole[1]) if whole and int(whole[1]) <= MOST_CARDS else None


def _stripped(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The text with ever more of its suffixes gone, and the categories that they held."""
    tags: tuple[str, ...] = ()
    for _ in range(_MOST_SUFFIXES):
        yield text, tags
        if suffix := _SUFFIX.search(text):
            if suffix["tags"]:
                tags = tuple(tag.strip() for tag in suffix["tags"].split(","))
            text = text[: suffix.start()]
        elif remarks := list(_REMARK.finditer(text)):
            text = text[: remarks[-1].start()]
        else:
            return


def _counted(text: str) -> Iterator[Reading]:
    if first := _COUNT_FIRST.fullmatch(text.replace("\t", " ")):
        yield Reading(copies_in(next(filter(None, first.groups()))), first[5])
    elif joined := _COUNT_JOINED.fullmatch(text):
        yield Reading(copies_in(joined[1]), joined[2])
    if last := _COUNT_LAST.fullmatch(text):
        copies = copies_in(next(filter(None, last.groups()[1:])))
        for name, _ in _stripped(last[1]):
            yield Reading(copies, name)


@lru_cache(maxsize=65536)
def wording(typed: str) -> Wording:
    """What a line that isn't blank could mean. The whole of it comes before any part."""
    if len(typed) > LONGEST_LINE:
        return Wording(typed[:60] + "…", likeliest=Reading(None, ""))
    tabbed = "\t".join(filter(None, (" ".join(part.split()) for part in typed.split("\t"))))
    text = tabbed.replace("\t", " ")
    title = text if _COMMENT.match(text) else _REMARK.split(text)[0]
    heading = _HEADING.fullmatch(title) if len(title) < 80 else None
    name = heading["name"].strip() if heading else None
    if _COMMENT.match(text):
        return Wording(text, (Reading(1, text),), heading=name)
    body = tabbed[2:] if _BULLET.match(text) else tabbed
    forms = list(_stripped(body if re.search(r"\t\d+$", body) else body.replace("\t", " ")))
    readings, likeliest, counted = [Reading(1, text)], Reading(1, forms[-1][0]), False
    for form, _ in forms:
        found = list(_counted(form))
        readings += [Reading(1, form), *found]
        if found:
            likeliest, counted = found[0], True
    if not any(character.isalpha() for character in text) and not counted:
        likeliest = Reading(None, text)
    prefix, _, rest = text.partition(":")
    return Wording(
        text,
        tuple(dict.fromkeys(readings)),
        likeliest,
        counted=bool(_COUNT_FIRST.fullmatch(body.replace("\t", " "))),
        heading=None if text[0].isdigit() else name,
        sure=bool(heading and (heading["colon"] or heading["close"]) and not _BULLET.match(text)),
        tags=forms[-1][1],
        prefixed=(prefix.strip(), rest.strip()) if rest.strip() else None,
    )


def is_rule(text: str) -> bool:
    """Whether the line is only a row of dashes or the like."""
    return len(text) > 2 and not text.strip("-=_*~ ")


def read_plain(text: str, file: str) -> tuple[Line, ...]:
    lines, block = [], 0
    for number, typed in enumerate(re.split(r"\r\r?\n|\r|\n", text), 1):
        if not (typed := typed.strip().strip("\ufeff\u200b\x1a").strip()):
            block += 1
        elif not is_rule(typed):
            lines.append(Line(wording(typed), Place(file, None, None, number), block))
    return tuple(lines)
