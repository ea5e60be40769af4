"""`pnp export`: a game as pictures for a table or a print service, or as a kit to publish."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

from pnp.export.bundle import Bundle
from pnp.export.output_folder import recover_export, write_export
from pnp.export.request import ExportRefused, ExportRequest
from pnp.export.targets import TARGETS
from pnp.faces import Piece
from pnp.findings import Finding, join_words, merge_findings, option_error, plural, suggest
from pnp.jobs.options import CardSelection, PrintOptions, parse_length_option
from pnp.jobs.outputs import display_path, game_output_path
from pnp.jobs.report import Report
from pnp.jobs.selection import describe_cards, select_cards, select_components, select_pieces
from pnp.paint.document import Document
from pnp.press.labels import check_own_words
from pnp.project.game import Game
from pnp.units import MM

_MAX_DPI = 2400


def export(
    game: Game,
    target: str,
    output: Path | None = None,
    selection: CardSelection = CardSelection(),
    *,
    dpi: float | None = None,
    bleed: str | float | None = None,
    round_corners: bool = False,
    base_url: str | None = None,
    draft: bool = False,
    quantities: bool = False,
    profile: str | None = None,
    x1a: bool = False,
) -> Report:
    """Write the export into the folder `output`, in place of any earlier one."""
    margin = parse_length_option("bleed", bleed) or 0
    given = {"deck": selection.deck, "only": selection.only, "dpi": dpi is not None}
    given |= {"pile": selection.piles, "component": selection.components, "quantities": quantities}
    flags = given | {"bleed": margin, "round-corners": round_corners, "base-url": base_url}
    _check_flags(target, flags | {"profile": profile, "x1a": x1a})
    _check_values(TARGETS[target].min_dpi, dpi, margin, round_corners, base_url)
    if target == "press" and bleed is not None and not margin:
        raise option_error("--bleed: a factory needs some; leave it out for 3 mm")
    folder = output or game_output_path(game, f"{target}/manifest.json").parent
    if folder.resolve() == game.folder:
        raise option_error("-o: that is the source's own folder; give another")
    recover_export(folder, display_path(folder))
    request = ExportRequest(
        game,
        folder,
        select=partial(_select, game, selection, margin),
        assemble=partial(_assemble, game, draft),
        whole=selection == CardSelection(deck_format=selection.deck_format)
        and not game.source.sheet_filter,
        deck="" if selection.deck == "-" else selection.deck_name,
        dpi=dpi,
        bleed=margin,
        round_corners=round_corners,
        base_url=base_url,
        draft=draft,
        components_named=partial(select_components, game, selection, margin),
        quantities=quantities,
        profile=profile,
        x1a=x1a,
    )
    try:
        bundle: Bundle = import_module(f"pnp.export.targets.{target}").make_bundle(request)
    except ExportRefused:
        return Report(merge_findings(request.findings, draft), summary=("Nothing was exported.",))
    done = write_export(bundle, folder, display_path(folder), target, game.title)
    removed = f"; removed {done.removed:,} of the last export's" if done.removed else ""
    lines = (
        describe_cards(game),
        f"{display_path(folder)}: {plural(len(done.written), 'file')}{removed}",
        *(f"  {line}" for line in bundle.summary),
    )
    words = check_own_words(game.messages, game.fonts)
    findings = merge_findings([*request.findings, *bundle.findings, *done.findings, *words], draft)
    return Report(findings, done.written, summary=lines)


def _select(
    game: Game, selection: CardSelection, bleed: float, by_section: bool
) -> tuple[dict[str | None, list[Piece]], list[Finding]]:
    if not selection.has_cards:
        return {None: []}, []
    selection = replace(selection, components=())
    verdict = selection.check_deck(game)
    pieces, findings = select_pieces(game, selection, bleed, verdict)
    if not (by_section and verdict and len(verdict.cards) > 1):
        return {None: pieces}, findings
    parts = {name: replace(verdict, cards={name: lines}) for name, lines in verdict.cards.items()}
    return {n: select_pieces(game, selection, bleed, v)[0] for n, v in parts.items()}, findings


def _assemble(game: Game, draft: bool, paper: str) -> tuple[dict[str, Document], list[Finding]]:
    from pnp.jobs.kit import assemble_kit

    if len(select_cards(game)) < len(game.cards.cards):
        raise option_error("--sheet: a kit holds the whole game")
    kit = assemble_kit(game, PrintOptions(paper, draft=draft))
    later = check_own_words(game.messages, game.fonts)  # `export` adds these, once all is worded
    return kit.documents, [finding for finding in kit.findings if finding not in later]


def _check_flags(target: str, given: Mapping[str, object]) -> None:
    if target not in TARGETS:
        raise option_error(f"--to: there is no target {target!r}{suggest(target, TARGETS)}")
    users = {f: [t for t in TARGETS if f in TARGETS[t].flags] for f in given if given[f]}
    if idle := [flag for flag in users if target not in users[flag]]:
        raise option_error(*(f"--{f} is for {join_words(users[f])}, not {target}" for f in idle))


def _check_values(
    min_dpi: int, dpi: float | None, bleed: float, round_corners: bool, base_url: str | None
) -> None:
    faults = {
        f"--dpi is from {min_dpi} to {_MAX_DPI}": not (dpi is None or min_dpi <= dpi <= _MAX_DPI),
        "--bleed is from 0 to 50 mm": not 0 <= bleed <= 50 * MM,
        "--round-corners would cut the bleed away; give one or the other": bleed and round_corners,
        "--base-url is a folder on the web, like https://example.com/cards/": base_url
        and not _is_web_folder(base_url),
    }
    if messages := [message for message, wrong in faults.items() if wrong]:
        raise option_error(*messages)


def _is_web_folder(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    plain = not any(mark in "?#" or mark.isspace() for mark in address)
    return parts.scheme in ("http", "https") and bool(parts.netloc) and plain
