"""Apply an SVG's CSS, and leave each element's own properties as its attributes."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from pnp.svg.colors import COLOR_PROPERTIES, plain_paint
from pnp.svg.reader import tag_of

Declaration = tuple[str, str, bool]  # a property, its value, and whether it is `!important`

_MAX_VALUE = 10_000  # characters, as variables can multiply each other
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*\))*\))*))?\)")
_FONT = re.compile(
    r"((?:[\w-]+\s+)*?)([\d.]+(?:[a-z]+|%))(?:\s*/\s*([\w.%]+))?\s+(.+)", re.DOTALL | re.IGNORECASE
)
_FOR_PAPER = re.compile(r"\s*(?:only\s+)?(?:all|print|screen)?\s*", re.IGNORECASE)
_WITHOUT_EFFECT = ("font-face", "charset", "namespace", "page", "keyframes")
_NOT_PROPERTIES = re.compile("href|id|class|style")


def apply_stylesheets(root: Element, report: Callable[[Element, str], None]) -> None:
    """Resolve style sheets and `style`. What in them can't be followed goes to `report`."""
    sheets = [element for element in root.iter() if tag_of(element) == "style"]
    matched = _match_rules(root, sheets, report) if sheets else {}
    for element in root.iter():
        style = element.attrib.pop("style", None)
        if style or element in matched:
            given = [*matched.get(element, ()), *_parse_declarations(style or "")]
            for name, value, _ in sorted(given, key=lambda declaration: declaration[2]):
                _set_property(element, name, value)
    for sheet in sheets:
        sheet.text, sheet[:] = None, []


def _set_property(element: Element, name: str, value: str) -> None:
    name = name if name.startswith("--") else name.removeprefix("-")  # as XML has no such name
    if not re.fullmatch(r"(?:[a-z]|--)[\w-]*", name, re.ASCII) or _NOT_PROPERTIES.fullmatch(name):
        return
    if name in COLOR_PROPERTIES and name in element.attrib and "var(" not in value:
        # A colour that can't be read leaves the one before it, which is there for just that case.
        element.set(name, plain_paint(value) or element.attrib[name])
    elif name == "marker":
        element.attrib |= {f"marker-{place}": value for place in ("start", "mid", "end")}
    elif name == "font" and (font := _FONT.fullmatch(value)):
        words = font[1].lower().split()
        weight = next(
            (w for w in words if w.startswith(("bold", "light")) or w.isdigit()), "normal"
        )
        slant = "italic" if {"italic", "oblique"} & set(words) else "normal"
        element.attrib |= {"font-weight": weight, "font-style": slant, "font-size": font[2]}
        element.attrib |= {"line-height": font[3] or "normal", "font-family": font[4]}
    elif name == "d" and (path := re.fullmatch(r"""path\(\s*["'](.*)["']\s*\)""", value)):
        element.set("d", path[1])
    else:
        element.set(name, value)


def _parse_declarations(source: Any) -> Iterator[Declaration]:
    if isinstance(source, str) and not re.search(r"[!\\]|/\*|data:|&", source):  # most, and quick
        pairs = (part.partition(":") for part in source.split(";"))
        yield from ((_fold_name(n.strip()), v.strip(), False) for n, _, v in pairs if v.strip())
        return
    import tinycss2

    for each in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if each.type == "declaration":
            yield _fold_name(each.name), tinycss2.serialize(each.value).strip(), each.important


def _fold_name(name: str) -> str:
    return name if name.startswith("--") else name.lower()


def _match_rules(
    root: Element, sheets: Iterable[Element], report: Callable[[Element, str], None]
) -> dict[Element, list[Declaration]]:
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()

    def add(sheet: Element, rules: Any, depth: int = 0) -> None:
        for rule in tinycss2.parse_rule_list(rules, skip_comments=True, skip_whitespace=True):
            prelude = tinycss2.serialize(getattr(rule, "prelude", ())).strip()
            if rule.type == "qualified-rule":
                declarations = list(_parse_declarations(rule.content))
                try:
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, declarations)
                except (cssselect2.SelectorError, RecursionError):
                    report(sheet, f"the selector {prelude[:40]}")
            elif rule.type != "at-rule" or rule.lower_at_keyword in _WITHOUT_EFFECT:
                continue
            elif rule.lower_at_keyword == "media" and _FOR_PAPER.fullmatch(prelude) and depth < 9:
                add(sheet, rule.content or (), depth + 1)
            elif not re.search(r"scheme\s*:\s*dark|fonts\.", prelude):  # fonts are checked apart
                report(sheet, f"@{rule.at_keyword} {prelude[:40]}")

    for sheet in sheets:
        add(sheet, "".join(sheet.itertext()))
    return {
        wrapper.etree_element: [
            each for _, _, pseudo, found in matches if not pseudo for each in found
        ]
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
        if (matches := matcher.match(wrapper))
    }


def resolve_variables(element: Element, variables: dict[str, str]) -> None:
    """Put values in place of `var()` here and below. One that has none stays, to be reported."""
    own = [name for name in element.attrib if name.startswith("--")]
    if own:
        variables = variables | {name: element.attrib.pop(name) for name in own}

    def value_of(use: re.Match[str]) -> str:
        return variables.get(use[1], use[0] if use[2] is None else use[2].strip())

    for name, value in element.items():
        for _ in range(10):
            if "var(" not in value or len(value) > _MAX_VALUE:
                break
            element.set(name, value := _VARIABLE.sub(value_of, value))
    for child in element:
        resolve_variables(child, variables)
