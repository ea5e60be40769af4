"""Types for YAML values that remember their place and spelling."""

from collections.abc import Mapping

from pnp.findings import NOWHERE, Place
from pnp.values import FormattedFloat, FormattedInt


class YamlStr(str):
    """A string, with the place of its first line."""

    place: Place = NOWHERE


class YamlInt(FormattedInt):
    """A whole number that prints as it was typed, such as `+1`."""

    def __str__(self) -> str:
        return self.shown


class YamlFloat(FormattedFloat):
    """A decimal number that prints as it was typed, such as `1.10`."""

    def __str__(self) -> str:
        return self.shown


class YamlList(list[object]):
    """A list, with the place of each item."""

    def __init__(self, place: Place = NOWHERE) -> None:
        super().__init__()
        self.place = place
        self.places: list[Place] = []

    def add(self, value: object, place: Place) -> None:
        self.append(value)
        self.places.append(place)


class YamlMap(dict[str, object]):
    """A mapping, with the place of each key. Keys are always text, as typed."""

    def __init__(self, place: Place = NOWHERE) -> None:
        super().__init__()
        self.place = place
        self.places: dict[str, Place] = {}

    def put(self, key: str, value: object, place: Place) -> None:
        self[key] = value
        self.places[key] = place

    def merge_over(self, base: Mapping[str, object]) -> "YamlMap":
        """Return a copy that also has each key of `base` that this mapping lacks."""
        merged = YamlMap(self.place)
        for source in base, self:
            for key, value in source.items():
                merged.put(key, value, getattr(source, "places", {}).get(key, self.place))
        return merged
