"""Changes since the last printing, in words and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pnp.findings import plural
from pnp.reprints.diff import Change
from pnp.reprints.record import PrintedCard

_LIMIT = 40  # characters of a field that tells namesakes apart


def _one_line(text: str) -> str:
    return " ⏎ ".join(text.splitlines())


def _quote(text: str) -> str:
    return f"“{_one_line(text)}”" if text else "(blank)"


def _card_labels(cards: Sequence[PrintedCard]) -> dict[int, str]:
    """Label each card, by its id: its name and whatever else it takes to find it in the deck."""
    namesakes = defaultdict[str, list[PrintedCard]](list)
    for card in cards:
        namesakes[card.name].append(card)
    labels = {}
    for name, group in namesakes.items():
        fields = sorted({field for card in group for field in card.fields})
        variety = {field: len({card.fields.get(field) for card in group}) for field in fields}
        telling = sorted(
            (f for f in fields if variety[f] > 1 or not name), key=lambda f: -variety[f]
        )
        enough = 1 if telling and variety[telling[0]] == len(group) else 3
        for card in group:
            texts = {f: _one_line(card.fields.get(f, "blank")) for f in telling[:enough]}
            facts = [
                f"{f}: {t if len(t) <= _LIMIT else t[: _LIMIT - 1] + '…'}" for f, t in texts.items()
            ]
            aside = card.key or ", ".join(facts)
            labels[id(card)] = (name or "A card with no name") + (f" ({aside})" if aside else "")
    return labels


def _changed_sides(old: PrintedCard, new: PrintedCard) -> list[str]:
    return [side for side in ("front", "back") if getattr(old, side) != getattr(new, side)]


def _card_json(card: PrintedCard, count: int) -> dict[str, object]:
    return {"name": card.name, "key": card.key or card.name, "count": count, "fields": card.fields}


class ChangeReport:
    """The words and the JSON for the `chosen` changes. `changes` are those of all the cards."""

    def __init__(self, changes: Sequence[Change], chosen: Sequence[Change]) -> None:
        self._labels = _card_labels([c.old for c in changes if c.old])
        self._labels |= _card_labels([c.new for c in changes if c.new])
        self.added = [c.new for c in chosen if c.new and not c.old]
        self.removed = [c.old for c in chosen if c.old and not c.new]
        self.changed = [
            (c, old, new)
            for c in chosen
            if (old := c.old) and (new := c.new)
            if c.fields
            or (old.name, old.count, old.fingerprints) != (new.name, new.count, new.fingerprints)
        ]
        self.to_print = [(c.new, c.to_print) for c in chosen if c.new and c.to_print]
        self.to_pull = [(c.old, c.to_pull) for c in chosen if c.old and c.to_pull]

    def _counted_lines(
        self, heading: str, cards: Sequence[tuple[PrintedCard, int]]
    ) -> Iterator[str]:
        if cards:
            noun = "piece" if any(card.component for card, _ in cards) else "card"
            yield heading.format(plural(sum(count for _, count in cards), noun))
        yield from (f"{count:>4} × {self._labels[id(card)]}" for card, count in cards)

    def difference_lines(self) -> Iterator[str]:
        yield from self._counted_lines("Added", [(card, card.count) for card in self.added])
        yield from self._counted_lines("Removed", [(card, card.count) for card in self.removed])
        if self.changed:
            yield "Changed"
        for change, old, new in self.changed:
            yield f"  {self._labels[id(new)]}"
            yield from (f"    {line}" for line in _detail_lines(change, old, new))

    def print_and_pull_lines(self) -> Iterator[str]:
        yield from self._counted_lines("Print {}:", self.to_print)
        yield from self._counted_lines("Pull {} out of the old deck:", self.to_pull)

    def differences_as_json(self) -> dict[str, object]:
        changed = [
            {
                "name": new.name,
                "key": new.key or new.name,
                "count": new.count,
                "old_name": old.name,
                "old_count": old.count,
                "fields": {n: {"old": a, "new": b} for n, (a, b) in change.fields.items()},
                "sides": _changed_sides(old, new),
            }
            for change, old, new in self.changed
        ]
        return {
            "added": [_card_json(card, card.count) for card in self.added],
            "removed": [_card_json(card, card.count) for card in self.removed],
            "changed": changed,
        }

    def print_and_pull_as_json(self) -> dict[str, object]:
        return {
            "print": [_card_json(*each) for each in self.to_print],
            "pull": [_card_json(*each) for each in self.to_pull],
        }


def _detail_lines(change: Change, old: PrintedCard, new: PrintedCard) -> Iterator[str]:
    fields, sides = change.fields, _changed_sides(old, new)
    if old.name != new.name and (old.name, new.name) not in fields.values():
        yield f"name: {_quote(old.name)} → {_quote(new.name)}"
    yield from (f"{name}: {_quote(was)} → {_quote(now)}" for name, (was, now) in fields.items())
    if old.count != new.count:
        yield f"quantity: {old.count} → {new.count}"
    edited = fields or old.name != new.name
    if edited and not sides:
        yield "it looks the same"
    elif "front" in sides and not edited:
        yield "its front looks different"
    if "back" in sides:
        yield "its back looks different"
