"""Where each run of a text block lies, whether its lines are straight or follow tracks."""

from collections.abc import Iterator
from functools import lru_cache

from pnp.geometry import Box, Matrix, Outline, translation
from pnp.text.glyphs import Word, split_glyph_clusters
from pnp.text.model import InlineIcon, Line, Run, TextBlock
from pnp.text.track import Track

PlacedRun = tuple[Matrix, Run | InlineIcon]  # the map from the run's baseline into the block


@lru_cache(maxsize=5000)
def _split_word(word: Word) -> tuple[Word, ...]:
    return tuple(Word(glyphs[0].text, glyphs) for glyphs in split_glyph_clusters(word))


def bend_line(line: Line, track: Track) -> Iterator[PlacedRun]:
    """Place each letter, with its accents, and each icon as a run of its own."""
    for run in line.runs:
        if isinstance(run, InlineIcon):
            yield track.place(run.box.x, run.box.width), run._replace(box=run.box._replace(x=0))
            continue
        x = run.x
        for word in run.words:
            for letter in _split_word(word):
                width = letter.width * run.style.size
                yield track.place(x, width), Run(0, width, run.font, run.style, (letter,))
                x += width
            x += run.stretch if word.text == " " else 0


def place_runs(block: TextBlock) -> Iterator[PlacedRun]:
    for number, (baseline, line) in enumerate(block.lines):
        if block.tracks:
            yield from bend_line(line, block.tracks[number])
        else:
            yield from ((translation(0, baseline), run) for run in line.runs)


def place_icons(block: TextBlock) -> list[tuple[Matrix, InlineIcon]]:
    if not any(type(run) is InlineIcon for _, line in block.lines for run in line.runs):
        return []
    return [(matrix, run) for matrix, run in place_runs(block) if isinstance(run, InlineIcon)]


def line_areas(block: TextBlock) -> Iterator[tuple[Matrix, Box]]:
    """Yield the box of each line, leading included, or on a track that of each letter."""
    for number, (baseline, line) in enumerate(block.lines):
        height = line.ascent + line.descent
        if block.tracks:
            for matrix, run in bend_line(line, block.tracks[number]):
                width = run.box.width if isinstance(run, InlineIcon) else run.width
                yield matrix, Box(0, -line.ascent, width, height)
        else:
            yield translation(0, baseline), Box(line.x, -line.ascent, line.width, height)


def letter_outlines(block: TextBlock) -> Iterator[tuple[Outline, float]]:
    """Yield the shape of each run's letters in the block, and the width of their outline."""
    for matrix, run in place_runs(block):
        if isinstance(run, InlineIcon):
            continue
        size, x = run.style.size, run.x
        unit, outline = size / run.font.units, list[Outline]()
        for word in run.words:
            for glyph in word.glyphs:
                spot = Matrix(unit, 0, 0, -unit, x + glyph.dx * size, -glyph.dy * size)
                outline.append(spot.then(matrix).outline(run.font.outline(glyph.id)))
                x += glyph.advance * size
            x += run.stretch if word.text == " " else 0
        yield tuple(segment for shape in outline for segment in shape), run.style.outline_width
