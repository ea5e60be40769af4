"""Findings: the problems in a user's files, each with its place and what to do about it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from pnp.finding_codes import MARKED_IN_DRAFT, REPEATED_BY_LAYOUT, SEVERITIES
from pnp.finding_codes import Severity as Severity


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a file. `file` is as the user knows it: from the project's root, or as typed."""

    file: str | None = None
    sheet: str | None = None
    cell: str | None = None
    line: int | None = None
    page: int | None = None  # of a PDF, counted from 1

    def __str__(self) -> str:
        if self.sheet and self.cell:
            spot = f"{self.sheet}!{self.cell}"
        elif self.cell:
            spot = f"cell {self.cell}"
        elif self.sheet:
            spot = f"sheet {self.sheet}"
        elif self.page:
            spot = f"page {self.page}"
        else:
            spot = f"line {self.line}" if self.line else ""
        return ", ".join(part for part in (self.file, spot) if part)


NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem. `code` is a stable word for programs; `message` says what to do about it.

    Where it stands for several of its kind, `folded` has them all. One in a PDF has all the `pages`
    that it is on.
    """

    severity: Severity
    code: str
    message: str
    place: Place = NOWHERE
    folded: tuple["Finding", ...] = field(default=(), compare=False, repr=False)
    pages: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        where = str(self.place)
        return f"{where}: {self.message}" if where else self.message

    def as_json(self) -> dict[str, object]:
        cells = [each.place.cell for each in self.folded]
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "file": self.place.file,
            "sheet": self.place.sheet,
            "cell": self.place.cell,
            "line": self.place.line,
            **({"page": self.place.page} if self.place.page else {}),
            **({"pages": list(self.pages)} if self.pages else {}),
            **({"count": len(cells), "cells": cells} if cells else {}),
        }


def make_finding(
    code: str, message: str, place: Place = NOWHERE, severity: Severity | None = None
) -> Finding:
    """Make a finding with the severity that the registry gives its code, unless one is stated."""
    return Finding(severity or SEVERITIES.get(code, "error"), code, message, place)


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def unique_findings(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Return the findings in their order, each once."""
    return tuple(dict.fromkeys(findings))


def merge_findings(findings: Iterable[Finding], draft: bool = False) -> tuple[Finding, ...]:
    """Remove duplicates; in a draft, downgrade the errors that can be marked on the card."""
    kept: list[Finding] = []
    faulted: set[Place] = set()
    for found in unique_findings(findings):
        if found.code in REPEATED_BY_LAYOUT and found.place.cell and found.place in faulted:
            continue
        if found.severity == "error":
            faulted.add(found.place)
        kept.append(as_warning(found) if draft and found.code in MARKED_IN_DRAFT else found)
    return tuple(kept)


def as_warning(finding: Finding) -> Finding:
    """Downgrade an error to a warning, and leave any other finding as it is."""
    return replace(finding, severity="warning") if finding.severity == "error" else finding


class PnpError(Exception):
    """The exception for a job that could not run at all; `findings` say why."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class InputError(ValueError):
    """A bad value, raised by code that doesn't know where it came from. The caller places it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def at(self, place: Place, severity: Severity = "error") -> Finding:
        """Make the finding for this error at a place."""
        return Finding(severity, self.code, self.message, place)


@contextmanager
def failing_at(place: Place) -> Iterator[None]:
    """Turn an `InputError` in the block into a `PnpError` at this place."""
    try:
        yield
    except InputError as problem:
        raise PnpError(problem.at(place)) from None


def job_error(code: str, message: str, place: Place = NOWHERE) -> PnpError:
    """Make the exception for one error that keeps a job from running."""
    return PnpError(Finding("error", code, message, place))


def option_error(*messages: str) -> PnpError:
    """Make the error for flags that are wrong."""
    return PnpError(*(make_finding("bad-option", message) for message in messages))


def near_matches(
    word: str, options: Iterable[str], most: int = 1, least: float = 0.65
) -> list[str]:
    """Return the options that `word` may be a misspelling of, best first."""
    folded = {option.casefold(): option for option in options}
    return [folded[m] for m in get_close_matches(word[:200].casefold(), folded, most, least)]


def suggest(word: str, options: Iterable[str], listed: int = 12) -> str:
    """Word the end of a message: `; did you mean X?`, the options if they are few, or nothing."""
    known = list(options)
    if match := near_matches(word, known):
        return f"; did you mean {match[0]}?"
    return f"; use {join_words(known, 'or')}" if 0 < len(known) <= listed else ""


def join_words(words: Iterable[object], joint: str = "and") -> str:
    """Join words as in a sentence: `a, b and c`."""
    *first, last = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def plural(count: int, noun: str, nouns: str | None = None) -> str:
    """Word a count with its noun: `1 card`, `2 cards`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
