"""Filling in a template's YAML from the template that it extends and the styles that it names."""

from collections.abc import Iterator

from pnp.findings import Finding, Place, PnpError, error, suggest
from pnp.settings.located import Items, Table

DEEPEST = 20  # templates extending templates, and styles based on styles

_NEEDS = {
    "border_width": "border",
    "star": "sides",
    "slice": "src",
    "stroke_width": "stroke",
    "dash": "stroke",
}


def extended(child: Table, base: Table) -> Table:
    merged = child.over(base)
    for key in "let", "styles":
        own, theirs = child.get(key), base.get(key)
        if isinstance(own, Table) and isinstance(theirs, Table):
            merged[key] = both = own.over(theirs)
            for name, style in own.items():
                if isinstance(style, Table) and isinstance(older := theirs.get(name), Table):
                    both[name] = style.over(older)
    own, theirs = child.get("layers"), base.get("layers")
    if isinstance(own, Items):
        inherited = theirs if isinstance(theirs, Items) else Items()
        merged["layers"] = _merged_layers(own, inherited, _styles_of(merged))
    return merged


def _styles_of(template: Table) -> Table:
    styles = template.get("styles")
    return styles if isinstance(styles, Table) else Table()


def _name_of(layer: object) -> str | None:
    return str(layer["name"]) if isinstance(layer, Table) and "name" in layer else None


def _no_layer(name: str, names: list[str | None], place: Place, otherwise: str = "") -> PnpError:
    mend = suggest(name, filter(None, names)) or otherwise
    return PnpError(error("unknown-layer", f"there is no layer {name!r}{mend}", place))


def _merged_layers(own: Items, base: Items, styles: Table) -> Items:
    """A layer named as one of the base's changes it. Others go on top, or `before` a named one."""
    merged = Items(own.place)
    merged[:], merged.places[:] = base, base.places
    inherited = {_name_of(layer) for layer in base} - {None}
    for layer, place in zip(own, own.places, strict=True):
        names, at, done = list(map(_name_of, merged)), len(merged), layer
        if isinstance(layer, Table):
            if (name := _name_of(layer)) in inherited:
                at = names.index(name)
                done = _changed(layer, merged.pop(at), styles)
                del names[at], merged.places[at]
            elif name and base and not {"kind", "style"} & layer.keys():
                raise _no_layer(name, names, place, "; give this one a `kind`")
            if "before" in layer:
                if (before := str(layer["before"])) not in names:
                    raise _no_layer(before, names, layer.places["before"])
                at = names.index(before)
        merged.insert(at, done)
        merged.places.insert(at, place)
    return merged


def _changed(layer: Table, older: object, styles: Table) -> Table:
    """The older layer with the newer's settings, those of the newer's style too."""
    if not isinstance(older, Table) or layer.get("kind", older.get("kind")) != older.get("kind"):
        return layer
    newer = _styled(layer, styles, [])
    merged = newer.over(older)
    for new, old in ("text", "paragraphs"), ("paragraphs", "text"):
        if new in newer and old not in newer:
            merged.pop(old, None)
    return merged


def with_styles(data: Table, findings: list[Finding], styles: Table | None = None) -> Table:
    """A template, or a part of one, with the settings of its styles filled in throughout."""
    styles = _styles_of(data) if styles is None else styles
    result = _styled(data, styles, findings)
    findings += _idle_settings(data, result)
    for key in "layers", "paragraphs":
        if isinstance(parts := result.get(key), Items):
            result[key] = done = Items(parts.place)
            for part, place in zip(parts, parts.places, strict=True):
                done.add(
                    with_styles(part, findings, styles) if isinstance(part, Table) else part, place
                )
    return result


def _styled(data: Table, styles: Table, findings: list[Finding], depth: int = 0) -> Table:
    result, named = data.over({}), data.get("style", [])
    for name in map(str, reversed(named) if isinstance(named, list) else [named]):
        style, place = styles.get(name), data.places["style"]
        if not isinstance(style, Table):
            mend = suggest(name, styles) or "; add it under `styles`"
            findings.append(error("unknown-style", f"there is no style {name!r}{mend}", place))
        elif depth > DEEPEST:
            raise PnpError(error("bad-value", f"style {name} ends up based on itself", place))
        elif {"layers", "paragraphs"} & style.keys() or isinstance(style.get("style"), list):
            message = "a style holds plain settings, and may be based on just one other style"
            raise PnpError(error("bad-value", message, style.place))
        else:
            result = result.over(_styled(style, styles, findings, depth + 1))
    return result


def _idle_settings(own: Table, layer: Table) -> Iterator[Finding]:
    """A layer's own settings that would do nothing. A style may hold ones that don't apply."""
    for key, needed in _NEEDS.items():
        stroked_anyway = needed == "stroke" and "fill" not in layer
        if key in own and needed not in layer and not stroked_anyway:
            message = f"`{key}` does nothing without `{needed}`; add that, or remove this"
            yield error("missing-key", message, own.places[key])
    size, least = own.get("size"), own.get("min_size")
    if isinstance(size, int | float) and isinstance(least, int | float) and least > size:
        yield error(
            "bad-value", "`min_size` is more than `size`; swap them", own.places["min_size"]
        )
