"""`pnp translate`: writing or updating the translator's table for one language."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pnp.editing.translation_files import update_table, write_table
from pnp.editing.yaml_document import YamlDocument
from pnp.files.output import write_atomic
from pnp.finding_codes import MARKED_IN_DRAFT
from pnp.findings import (
    Finding,
    Place,
    PnpError,
    failing_at,
    job_error,
    join_words,
    make_finding,
    option_error,
    plural,
)
from pnp.jobs.books import make_game_books
from pnp.jobs.options import PrintOptions, parse_option
from pnp.jobs.outputs import display_path
from pnp.jobs.report import Report
from pnp.pieces import piece_findings
from pnp.project.card_source import RULESET, GameFolder
from pnp.project.editions import find_table, usual_table_name
from pnp.project.game import Game, open_game
from pnp.project.message_files import make_messages_file
from pnp.project.workspace import Workspace
from pnp.settings.yaml import decode_text
from pnp.translations.codes import check_code, find_code
from pnp.translations.table_update import TableUpdate

_DELIMITERS = {".csv": ",", ".tsv": "\t", ".xlsx": None, ".xlsm": None}
_STATES = {"new": "to translate", "changed": "changed", "check": "to check"}


def translate_game(
    workspace: Workspace,
    name: str,
    language: str,
    write: Callable[[Path, bytes], object] = write_atomic,
) -> Report:
    """Bring the language's table up to date. A language that is new is added to the ruleset."""
    original = replace(workspace, language=None).game(name)
    code, ruleset = _choose_code(original, language)
    source = GameFolder(original.files, original.folder, text=ruleset).choose_language(code)
    game, settings = open_game(source), source.ruleset.translations[code]
    assert game.edition
    path = find_table(game.files, source.table_homes(code)[0], code)
    data = game.files.read(path) if path else None
    path = path or _new_table_path(game, code)
    place = Place(game.files.label(path))
    if (suffix := path.suffix.lower()) not in _DELIMITERS:
        message = "pnp can write a table only as .xlsx or .csv; save it as one, and name that file"
        raise job_error("cannot-edit", message, place)
    misfits = {found.place for found in _lay_out_everything(game) if found.code in MARKED_IN_DRAFT}
    update = TableUpdate(game.edition, not _DELIMITERS[suffix], misfits)
    with failing_at(place):
        if data is None:
            delimiter = _DELIMITERS[suffix] and (settings.delimiter or _DELIMITERS[suffix])
            written = write_table(update.sheets, delimiter)
        else:
            written = update_table(data, update.sheets, settings.encoding)
    files = {path: written} if written != data else {}
    if data is not None and files and game.files.read(path) != data:
        raise job_error("edit-conflict", "this was saved in the meantime; run again", place)
    files |= {game.folder / RULESET: ruleset} if ruleset else {}
    files |= (own_words := _list_own_words(game, code))
    for each, content in files.items():
        write(each, content)
    counts = {state: update.counts[state] for state in ("texts", *_STATES, "unused")}
    lines = [f"{display_path(path)}: {_describe_counts(counts)}"]
    lines += [f"{display_path(game.folder / RULESET)}: added {code} to `translations`"] * bool(
        ruleset
    )
    lines += [f"{display_path(each)}: pnp's own words, to translate" for each in own_words]
    about = {"language": code, "file": str(path), **counts}
    findings = tuple(f for f in game.edition.table.findings if f.code != "missing-spreadsheet")
    findings += tuple(update.findings)
    if settings.url and path in files:
        message = "this is now newer than the table at its link; put it there in that one's place"
        findings += (make_finding("edited-copy", message, place, "warning"),)
    return Report(findings, tuple(files), {"translation": about}, tuple(lines))


def _choose_code(game: Game, language: str) -> tuple[str, bytes | None]:
    """Give the language's code and, if the game lacks it, the ruleset with it added."""
    own, code = game.ruleset.languages[0], find_code(language, game.ruleset.languages)
    if code == own:
        raise option_error(f"--language: the game is written in {own}; name another language")
    if code:
        return code, None
    code, path = parse_option("language", language, check_code), game.folder / RULESET
    label = game.files.label(path)
    with failing_at(Place(label)):
        document = YamlDocument(decode_text(game.files.read(path), label), label)
        document.set(["translations", code], {})
    return code, document.text.encode()


def _new_table_path(game: Game, code: str) -> Path:
    settings = game.ruleset.translations[code]
    name = settings.file.replace("\\", "/")
    with failing_at(settings.place_of("file")):
        if settings.sheet:
            raise job_error(
                "missing-spreadsheet",
                "there is no such file; to have pnp make it, remove `sheet`",
                settings.place_of("file"),
            )
        path = game.files.root / name if name else game.folder / usual_table_name(code)
        game.files.require_inside(path, name)
    return path


def _lay_out_everything(game: Game) -> list[Finding]:
    """Lay out all that the game prints, by which its edition learns what needs translating."""
    pieces = game.faces.cards()
    pieces += (piece for group in game.faces.components().values() for piece in group)
    found = piece_findings(pieces) + make_game_books(game, PrintOptions(draft=True))[1]
    if front := game.ruleset.box.front:
        with suppress(PnpError):  # it may be meant for another size, which a build reports
            game.faces.face(front, game.ruleset.size, game.ruleset.box.place_of("front"))
    return found


def _list_own_words(game: Game, code: str) -> dict[Path, bytes]:
    """Give a file of pnp's own words to fill in, unless pnp has them or the project has one."""
    if game.messages.is_english or game.messages.catalogues:
        return {}
    return dict([make_messages_file(game.source, code)])


def _describe_counts(counts: Mapping[str, int]) -> str:
    parts = [f"{counts[state]:,} {words}" for state, words in _STATES.items() if counts[state]]
    unused = f"; {plural(counts['unused'], 'row')} no longer used" * bool(counts["unused"])
    return f"{plural(counts['texts'], 'text')}, {join_words(parts) or 'all translated'}{unused}"
