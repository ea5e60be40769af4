"""Filling in a template's YAML from the template that it extends and the styles that it names."""

from collections.abc import Iterator

from pnp.findings import Finding, Place, PnpError, job_error, make_finding, suggest
from pnp.settings.located import YamlList, YamlMap

MAX_DEPTH = 20  # templates extending templates, and styles based on styles

_REQUIRED_WITH = {"border_width": "border", "star": "sides", "slice": "src"}
_REQUIRED_WITH |= {"stroke_width": "stroke", "dash": "stroke", "avoid_gap": "avoid"}
_REQUIRED_WITH |= {"stretch_path": "path"}


def extend_template(child: YamlMap, base: YamlMap) -> YamlMap:
    merged = child.merge_over(base)
    for key in "let", "styles":
        own, theirs = child.get(key), base.get(key)
        if isinstance(own, YamlMap) and isinstance(theirs, YamlMap):
            merged[key] = both = own.merge_over(theirs)
            for name, style in own.items():
                if isinstance(style, YamlMap) and isinstance(older := theirs.get(name), YamlMap):
                    both[name] = style.merge_over(older)
    own, theirs = child.get("layers"), base.get("layers")
    if isinstance(own, YamlList):
        inherited = theirs if isinstance(theirs, YamlList) else YamlList()
        merged["layers"] = _merge_layers(own, inherited, _styles_of(merged))
    return merged


def _styles_of(template: YamlMap) -> YamlMap:
    styles = template.get("styles")
    return styles if isinstance(styles, YamlMap) else YamlMap()


def _name_of(layer: object) -> str | None:
    return str(layer["name"]) if isinstance(layer, YamlMap) and "name" in layer else None


def _unknown_layer_error(name: str, names: list[str | None], place: Place, hint: str) -> PnpError:
    hint = suggest(name, filter(None, names)) or hint
    return job_error("unknown-layer", f"there is no layer {name!r}{hint}", place)


def _copy_layers(layers: YamlList) -> YamlList:
    """Copy a list of layers, and the lists inside its groups and stacks."""
    copy = YamlList(layers.place)
    for layer, place in zip(layers, layers.places, strict=True):
        if isinstance(layer, YamlMap) and isinstance(inner := layer.get("layers"), YamlList):
            holder = layer.merge_over({})
            holder["layers"] = _copy_layers(inner)
            copy.add(holder, place)
        else:
            copy.add(layer, place)
    return copy


def _locate_names(layers: YamlList) -> dict[str | None, tuple[YamlList, int]]:
    """Map each name to its layer's list and index. Of two with one name, the outer counts."""
    found: dict[str | None, tuple[YamlList, int]] = {}
    for index, layer in enumerate(layers):
        found.setdefault(_name_of(layer), (layers, index))
    for layer in layers:
        if isinstance(layer, YamlMap) and isinstance(inner := layer.get("layers"), YamlList):
            found |= {name: at for name, at in _locate_names(inner).items() if name not in found}
    return found


def _merge_layers(own: YamlList, base: YamlList, styles: YamlMap) -> YamlList:
    """Merge layers: a base layer's name changes it, and others go on top or `before` one.

    A layer inside a group or stack is changed by one that has no `kind` or `style`.
    """
    merged = _copy_layers(base)
    merged.place = own.place
    inherited = {_name_of(layer) for layer in base} - {None}
    for layer, place in zip(own, own.places, strict=True):
        (home, at), done = (merged, len(merged)), layer
        if isinstance(layer, YamlMap):
            name, known = _name_of(layer), _locate_names(merged)
            if name in inherited or (name and base and not {"kind", "style"} & layer.keys()):
                if name not in known:
                    hint = "; give this one a `kind`"
                    raise _unknown_layer_error(str(name), list(known), place, hint)
                home, at = known[name]
                done = _override_layer(layer, home.pop(at), styles)
                del home.places[at]
            if "before" in layer:
                before, known = str(layer["before"]), _locate_names(merged)
                if before not in known:
                    raise _unknown_layer_error(before, list(known), layer.places["before"], "")
                home, at = known[before]
        home.insert(at, done)
        home.places.insert(at, place)
    return merged


def _override_layer(layer: YamlMap, older: object, styles: YamlMap) -> YamlMap:
    """Give the older layer the newer's settings, those of the newer's style too."""
    if not isinstance(older, YamlMap) or layer.get("kind", older.get("kind")) != older.get("kind"):
        return layer
    newer = _apply_own_styles(layer, styles, [])
    merged = newer.merge_over(older)
    for new, old in ("text", "paragraphs"), ("paragraphs", "text"):
        if new in newer and old not in newer:
            merged.pop(old, None)
    return merged


def apply_styles(data: YamlMap, findings: list[Finding], styles: YamlMap | None = None) -> YamlMap:
    """Fill in the settings of its styles throughout a template, or a part of one."""
    styles = _styles_of(data) if styles is None else styles
    result = _apply_own_styles(data, styles, findings)
    findings += _check_unused_settings(data, result)
    if isinstance(panel := result.get("panel"), YamlMap):
        result["panel"] = apply_styles(panel, findings, styles)
    for key in "layers", "paragraphs", "panel":
        if isinstance(parts := result.get(key), YamlList):
            result[key] = done = YamlList(parts.place)
            for part, place in zip(parts, parts.places, strict=True):
                styled = apply_styles(part, findings, styles) if isinstance(part, YamlMap) else part
                done.add(styled, place)
    return result


def _apply_own_styles(
    data: YamlMap, styles: YamlMap, findings: list[Finding], depth: int = 0
) -> YamlMap:
    result, named = data.merge_over({}), data.get("style", [])
    for name in map(str, reversed(named) if isinstance(named, list) else [named]):
        style, place = styles.get(name), data.places["style"]
        if not isinstance(style, YamlMap):
            hint = suggest(name, styles) or "; add it under `styles`"
            message = f"there is no style {name!r}{hint}"
            findings.append(make_finding("unknown-style", message, place))
        elif depth > MAX_DEPTH:
            raise job_error("bad-value", f"style {name} ends up based on itself", place)
        elif {"layers", "paragraphs"} & style.keys() or isinstance(style.get("style"), list):
            message = "a style holds plain settings, and may be based on just one other style"
            raise job_error("bad-value", message, style.place)
        else:
            result = result.merge_over(_apply_own_styles(style, styles, findings, depth + 1))
    return result


def _check_unused_settings(own: YamlMap, layer: YamlMap) -> Iterator[Finding]:
    """Find a layer's own settings that would do nothing. A style's needn't all apply."""
    for key, needed in _REQUIRED_WITH.items():
        stroked_anyway = needed == "stroke" and "fill" not in layer
        if key in own and needed not in layer and not stroked_anyway:
            message = f"`{key}` does nothing without `{needed}`; add that, or remove this"
            yield make_finding("missing-key", message, own.places[key])
    size, least = own.get("size"), own.get("min_size")
    if isinstance(size, int | float) and isinstance(least, int | float) and least > size:
        message = "`min_size` is more than `size`; swap them"
        yield make_finding("bad-value", message, own.places["min_size"])
