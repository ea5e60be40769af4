"""Matching a spreadsheet's columns to the parts of a ready design."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pnp.assets.art import ALL_PICTURE_SUFFIXES
from pnp.cards.card import CardSet
from pnp.slugs import slugify
from pnp.values import show

MAX_STATS = 4  # more would leave no room for their labels; the rest are listed with the details
_MAX_DETAIL_LENGTH = 32  # a column with a longer value than this is body text
_MAX_TITLE_LENGTH = 90
_ICON_NAME = re.compile(r"[A-Za-z][\w:-]+")
_HEX_COLOR = re.compile(r"#(?:[0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)

# Words in a header, without accents, that point to a part; the likeliest first.
_HEADER_WORDS = {
    "art": "art artwork image picture illustration photo img bild imagen immagine",
    "icon": "icon icone icono symbol symbole emblem",
    "color": "color colour couleur farbe colore",
    "cost": "cost cout kosten coste costo mana price prix energy numeral rank value level",
    "kind": "type typ tipo kind category categorie kategorie class suit faction family",
    "flavour": "flavour flavor quote lore snark ambiance citation",
    "text": "text texte texto testo rules effect effet effekt ability description question",
}
_STAT_ICONS = {
    "mdi:sword": "attack atk strength damage attaque angriff",
    "mdi:heart": "health hp life vie leben",
    "mdi:shield": "defence defense def armour armor",
    "mdi:star": "points vp score",
    "mdi:pine-tree": "wood bois holz",
    "mdi:cube": "stone pierre stein",
    "mdi:circle-multiple": "gold coins money",
}


@dataclass
class ColumnMatch:
    """The field, or fields, for each part of a design. `unshown` has why a field has no part."""

    title: str | None = None
    kind: str | None = None
    cost: str | None = None
    art: str | None = None
    icon: str | None = None
    color: str | None = None
    flavour: str | None = None
    stats: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    unshown: dict[str, str] = field(default_factory=dict)


def stat_icon(header: str) -> str | None:
    """Give the usual icon for a number with this header, if it has one."""
    return next(
        (icon for icon, words in _STAT_ICONS.items() if _key(header) in words.split()), None
    )


def _key(header: str) -> str:
    return slugify(re.sub("(?<=[a-z])(?=[A-Z])", " ", header))


def _is_short_number(text: str) -> bool:
    return len(text) == 1 or (len(text) <= 7 and bool(re.search(r"\d", text)))


def _is_short(text: str, most: int = _MAX_DETAIL_LENGTH) -> bool:
    return len(text) <= most and "\n" not in text


class _Matcher:
    def __init__(self, cards: CardSet) -> None:
        self.labels = cards.labels
        self.left = {
            name: [text for card in cards.cards if (text := show(card.fields.get(name)))]
            for name in cards.labels
            if name != cards.quantity_field
        }

    def named(self, part: str) -> list[str]:
        """List the fields whose header points to the part: whole headers first."""
        words, keys = _HEADER_WORDS[part].split(), {n: _key(self.labels[n]) for n in self.left}
        whole = [name for word in words for name, key in keys.items() if key == word]
        partly = [name for word in words for name, key in keys.items() if word in key.split("-")]
        return list(dict.fromkeys(whole + partly))

    def take(self, names: list[str], suits: Callable[[str], object] = bool) -> str | None:
        """Take the first of these fields of which every value suits."""
        found = next((name for name in names if all(map(suits, self.left[name]))), None)
        if found:
            del self.left[found]
        return found


def match_columns(
    cards: CardSet, has_picture: Callable[[str], bool], has_icon: Callable[[str], bool]
) -> ColumnMatch:
    """Give every field but the quantity a part, or a reason in `unshown`."""
    matcher, match = _Matcher(cards), ColumnMatch()
    left, take, named = matcher.left, matcher.take, matcher.named
    match.title = take([cards.name_field] if cards.name_field in left else [])
    files = [
        name
        for name, texts in left.items()
        if 2 * sum(text.lower().endswith(ALL_PICTURE_SUFFIXES) for text in texts) > len(texts)
    ]
    match.art = take(files + named("art"), has_picture)
    match.icon = take(named("icon") + [name for name in files if name in left], has_icon)
    icons = [n for n in named("icon") if left[n] and all(map(_ICON_NAME.fullmatch, left[n]))]
    for name in [name for name in left if name in files + icons]:
        texts = left.pop(name)
        lacking = [text for text in texts if not has_picture(text) and not has_icon(text)]
        why = f"there is no picture or icon {lacking[0]!r}" if lacking else ""
        match.unshown[name] = why or "the design has room for one picture and one icon"
    match.color = take(named("color"), _HEX_COLOR.fullmatch)
    match.cost = take(named("cost"), lambda text: len(text) <= 3 or set(text) <= set("IVXLC"))
    match.kind = take(named("kind"), _is_short)
    match.flavour = take(named("flavour"))
    body = named("text")
    if match.title is None:
        wordy = [
            name
            for name, texts in left.items()
            if name not in body
            and 2 * len(set(texts)) > len(cards.cards)
            and not all(map(_is_short_number, texts))
        ]
        match.title = take(wordy, lambda text: _is_short(text, _MAX_TITLE_LENGTH))
    for name, texts in left.items():
        is_number = all(map(_is_short_number, texts)) and re.search(r"\d", "".join(texts))
        if is_number and len(match.stats) < MAX_STATS:
            match.stats.append(name)
        elif name in body or not all(map(_is_short, texts)):
            match.texts.append(name)
        else:
            match.details.append(name)
    return match
