"""The registry of finding codes: the severity of each, and the sets that share a policy.

Programs rely on codes, so a code is never renamed or removed. A finding has the severity that is
given here, unless its maker has a reason to state another: a rule's own `severity`, say.
"""

from typing import Literal

Severity = Literal["error", "warning", "note"]

_CODES: dict[Severity, str] = {
    "error": """
        ambiguous-card ambiguous-column ambiguous-file ambiguous-quantity back-size bad-catalogue
        bad-color bad-cost bad-encoding bad-expression bad-length bad-link bad-manifest bad-name
        bad-option bad-picture bad-quantity bad-reading bad-record bad-size bad-value bad-yaml
        banned-card broken-link broken-rule cannot-edit cannot-fetch cannot-read cannot-write
        cell-error circular-field damaged-file date-cell deck-rule divided-by-zero edit-conflict
        edited-copy empty-deck empty-file empty-value file-in-the-way half-quoted ink-limit
        internal-error missing-column missing-file missing-font missing-glyph missing-header
        missing-key missing-picture missing-sheet missing-spreadsheet missing-template missing-value
        newer-format no-backs no-cards no-decks no-project no-record no-room no-template
        not-a-number not-a-spreadsheet not-empty not-yes-or-no nothing-to-print out-of-range
        outside-project password-protected pattern-mismatch reference-count repeated-key
        restricted-card second-header section-size set-rule size-mismatch text-cut text-overflow
        too-costly too-deep too-large too-large-for-paper too-many-cards too-many-copies
        too-many-pieces unclosed-quote unembedded-font unknown-card unknown-choice unknown-component
        unknown-design unknown-directive unknown-format unknown-game unknown-icon unknown-key
        unknown-keyword unknown-language unknown-layer unknown-name unknown-pile unknown-printer
        unknown-section unknown-shape unknown-style unquoted-color unquoted-expression
        unreadable-deck unreadable-file unreadable-line unsafe-link unsaved-formula unsettled-pages
        unshared-link unsold-size wrong-calibration wrong-card wrong-section wrong-type
    """,
    "warning": """
        ambiguous-number backs-not-printed blank-page booklet-scaled booklet-thick column-not-shown
        crosses-margin doubled-word doubtful-encoding doubtful-header empty-pile extra-cells
        four-ink-text guessed-encoding hairline inks-changed lone-back long-row low-contrast
        low-resolution misnamed-file no-back no-catalogue no-credit no-quantity no-sheets off-card
        old-output old-record other-sheets outside-safe-zone page-count passed-over picture-bleed
        possible-quantity possible-total repeated-header repeated-value rgb-color several-boxes
        several-pages short-bleed short-row skipped-columns skipped-rows small-type stale-file
        stale-output stale-translation stray-markup stretched-picture text-collision text-hidden
        too-wide translation-mismatch transparency uneven-pages unexplained-keyword
        unmatched-product unpaired-pages unreadable-qr unsupported-svg untranslated unused-message
        unworded-rule wrong-count wrong-design-size wrong-shape
    """,
    "note": """
        black-knocks-out changed-picture changed-words duplex-drift duplicate-name empty-formula
        fallback-font flattened-text floating-pictures header-row hidden-rows hidden-sheet
        how-to-print ink-unchecked left-out list-reading local-pictures mirrored-picture misspelling
        no-ruler picture-turned uncounted-cards unused-column words-unchecked
    """,
}
SEVERITIES: dict[str, Severity] = {
    code: severity for severity, codes in _CODES.items() for code in codes.split()
}

# Warnings where there is no template to correct: in a playtest deck or a lone Markdown file.
EXCUSED_WITHOUT_TEMPLATE = {"text-overflow", "text-cut", "missing-glyph"}
# Faults of what a cell holds, so their message doesn't name the template that shows the cell.
CELL_FAULTS = {"missing-picture", "missing-glyph", "unknown-icon", "bad-picture"}
# Warnings with --draft, which prints the card with the spot marked.
MARKED_IN_DRAFT = EXCUSED_WITHOUT_TEMPLATE | CELL_FAULTS
# What an edition's translator has yet to do, and those of them that are marked where they print.
UNFINISHED = {"untranslated", "stale-translation", "translation-mismatch"} | MARKED_IN_DRAFT
MARKED_IN_EDITION = {"untranslated", "stale-translation"}
# Errors in the cards that have no bearing on whether a deck is legal.
IRRELEVANT_TO_DECKS = {"missing-picture", "ambiguous-file", "outside-project", "set-rule"}
# What layout says of a cell that validation may have faulted already.
REPEATED_BY_LAYOUT = {
    *("missing-picture", "outside-project", "ambiguous-file"),
    *("bad-value", "bad-color", "bad-length"),
}
# Text that has left its box, which a proof doesn't fault again for where it lands.
TEXT_OVERFLOWS = {"text-overflow", "text-cut"}
# Faults that a formula copied down a column repeats, which are reported once for the column.
FOLDED_BY_COLUMN = {"cell-error", "unsaved-formula"}
