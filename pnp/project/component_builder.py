"""Laying out a game's components: from the ruleset alone, or one for each row of a sheet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.expressions.operations import SheetRow
from pnp.faces import DIE_SIDES, Face, Flaw, Piece
from pnp.findings import Finding, Place, PnpError, failing_at, has_errors, job_error, make_finding
from pnp.geometry import Matrix, Outline
from pnp.languages.messages import use_messages
from pnp.layout.components import Component
from pnp.layout.compose import compose_face
from pnp.layout.state import LayoutResources
from pnp.layout.template import FaceTemplate
from pnp.progress import track
from pnp.project.card_source import CardSource
from pnp.project.resources import Resources
from pnp.units import Size
from pnp.values import printed, show


class ComponentRow(NamedTuple):
    """One piece of a component, or one side of a die, with what its templates see."""

    name: str
    copies: int
    values: Mapping[str, object]
    card: Card | None = None


class ComponentRows(NamedTuple):
    rows: list[ComponentRow]
    findings: list[Finding]


def read_component(source: CardSource, resources: Resources, component: Component) -> ComponentRows:
    """List what there is of a component. Raises `PnpError` if a sheet of it can't be used."""
    shared, findings = {"name": component.name, **component.values}, list[Finding]()
    if component.cells:
        with use_messages(resources.messages):
            cells = source.read_rows(component, "cells", resources.art)
        shared["cells"] = tuple(
            SheetRow(card.fields, str(card.place_of("cell")))
            for card in (*cells.cards, *cells.zero_quantity)
        )
        findings += cells.findings
    rows = [ComponentRow(printed(component.name), component.count, shared)]
    if component.rows:
        with use_messages(resources.messages):
            sheet = source.read_rows(component, "rows", resources.art)
        findings += sheet.findings
        if not (sheet.cards or sheet.zero_quantity or has_errors(findings)):
            message = f"{component.name} has no rows in its sheet; add one, with a name"
            raise PnpError(*findings, make_finding("no-cards", message, component.place_of("rows")))
        rows = [
            ComponentRow(
                printed(card.name) if sheet.name_field else f"{printed(component.name)} {number}",
                card.count * component.count,
                {**shared, "name": card.name, "count": card.count, **card.fields},
                card,
            )
            for number, card in enumerate(sheet.cards, 1)
        ]
    if component.is_die:
        rows = list(_list_sides(component, rows))
    if has_errors(findings) and not rows:
        raise PnpError(*findings)
    return ComponentRows(rows, findings)


def _list_sides(die: Component, rows: list[ComponentRow]) -> Iterator[ComponentRow]:
    counts = [row.card.count if row.card else DIE_SIDES for row in rows]
    if sum(counts) != DIE_SIDES:
        message = f"{die.name} has {sum(counts)} sides in its sheet; give it {DIE_SIDES}"
        raise job_error("bad-quantity", message, die.place_of("rows"))
    sides = (row for row, count in zip(rows, counts, strict=True) for _ in range(count))
    for number, row in enumerate(sides, 1):
        name = f"{printed(die.name)}, side {number}"
        yield ComponentRow(name, die.count, {"side": number, **row.values}, row.card)


def cut_line(component: Component, resources: Resources, is_back: bool = False) -> Outline | None:
    """Give the line that a side is cut along, unless it is the trim's rectangle."""
    if not component.is_drawn:
        return component.die
    from pnp.layout.cut_shapes import read_cut_line

    with failing_at(component.place_of("shape")):
        outline = read_cut_line(resources.art.art(component.shape), component.size)
    return Matrix(-1, 0, 0, 1, component.size.width, 0).outline(outline) if is_back else outline


def lay_out_component(
    component: Component,
    place: Place,
    source: CardSource,
    resources: Resources,
    layout: LayoutResources,
    face_scope: Callable[[FaceTemplate, Size, Mapping[str, object]], dict[str, object]],
) -> list[Piece]:
    """Lay out every piece of a component. What is wrong with its sheets is on the first."""
    rows, findings = read_component(source, resources, component)
    lacks_cells = rows and "cells" not in (*rows[0].values, *source.ruleset.tables)

    def lay_out(name: str, is_back: bool) -> Iterator[Face]:
        template, die = resources.template(name, place), cut_line(component, resources, is_back)
        if "cells" in template.names and lacks_cells:
            message = f"{name} uses `cells`; give {component.name} a sheet of them, as `cells`"
            raise job_error("unknown-name", message, place)
        shared = face_scope(template, component.size, rows[0].values) if rows else {}
        used = sorted(n for n in template.names if n != "cells")  # every row has the same cells
        made: dict[str, Face] = {}
        for row in track(rows, f"Laying out {component.name}"):
            values = [row.values.get(n) for n in used]
            key = repr(values) + show(values, styled=True)
            if key not in made or made[key].flaws:
                scope = {**shared, **row.values}
                made[key] = compose_face(template, component.size, scope, layout, row.card, die)
            yield made[key]

    fronts = list(lay_out(component.front, False))
    backs = list(lay_out(component.back, True)) if component.back else [None] * len(rows)
    if findings and fronts:
        fronts[0] = replace(fronts[0], flaws=(*map(Flaw, findings), *fronts[0].flaws))
    shape = "drawn" if component.is_drawn else component.shape
    kind = printed(component.name), shape, component.share_cuts
    return [
        Piece(row.name, front, back, row.copies, row.card.place if row.card else place, "", *kind)
        for row, front, back in zip(rows, fronts, backs, strict=True)
    ]
