"""What is done to a list of pieces as a whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from pnp.faces import Face, Piece
from pnp.findings import Finding


def change_faces(pieces: Sequence[Piece], change: Callable[[Face], Face]) -> list[Piece]:
    """Apply a change to each distinct face once, so that shared faces stay shared."""
    once = cache(change)
    return [replace(p, front=once(p.front), back=p.back and once(p.back)) for p in pieces]


def piece_faces(pieces: Iterable[Piece]) -> list[Face]:
    """List the pieces' fronts and backs."""
    return [face for piece in pieces for face in (piece.front, piece.back) if face]


def piece_findings(pieces: Iterable[Piece]) -> list[Finding]:
    """List the findings of all the flaws on the pieces' faces."""
    return [flaw.finding for face in piece_faces(pieces) for flaw in face.flaws]
