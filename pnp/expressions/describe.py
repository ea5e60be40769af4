"""Put an expression into plain words, for messages and rulebooks."""

import re

from pnp.findings import join_words

_STRING = r""""[^"]*"|'[^']*'"""
_TOKEN = re.compile(
    rf"(?P<has>{_STRING})\s+(?P<lacks>not\s+)?in\s+(?P<list>[\w.]+)"
    rf"|\b(?P<outside>not\s+)?in\s*[\[(](?P<options>(?:{_STRING}|[\d\s,.])*)[\])]"
    rf"|(?P<text>{_STRING})|[=!<>]=|[<>]|\{{\{{|\}}\}}|\w+"
)
_WORDS = {"==": "is", "!=": "is not", "none": "blank", "{{": "", "}}": ""}
_WORDS |= {"<=": "is at most", ">=": "is at least", "<": "is under", ">": "is over"}


def _describe_token(part: re.Match[str]) -> str:
    if part["has"]:
        return f"{part['list']} {'lacks' if part['lacks'] else 'has'} {part['has'][1:-1]}"
    if part["options"] is not None:
        options = re.findall(rf"{_STRING}|[\d.]+", part["options"])
        listed = join_words((o[1:-1] if o[0] in "\"'" else o for o in options), "or")
        return f"is not {listed}" if part["outside"] else f"is {listed}"
    if part["text"]:
        return part["text"][1:-1] or "blank"
    return _WORDS.get(part[0], part[0].replace("_", " "))


def describe_expression(source: str) -> str:
    """Reword `type == "Unit" and cost <= 3` as `type is Unit and cost is at most 3`."""
    if lone := re.fullmatch(r"\s*(not\s+)?(\w+)\s*", source):
        return f"{lone[2].replace('_', ' ')} is {'no' if lone[1] else 'yes'}"
    return " ".join(_TOKEN.sub(_describe_token, source).split())
