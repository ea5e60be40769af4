"""Expanding `*`, `~` and `%NAME%` in paths, which shells on Windows leave to the program."""

import glob
import os
from collections.abc import Sequence

# These take names and expressions, in which those marks mean themselves.
_TEXT_FLAGS = (
    *("--only", "--odds", "--by", "--columns", "--section", "--format", "--printer", "--base-url"),
    *("--sheet", "--name-column", "--quantity-column", "--delimiter", "--substitute"),
)


def expand_paths(arguments: Sequence[str]) -> list[str]:
    expanded: list[str] = []
    for before, argument in zip(("", *arguments), arguments, strict=False):
        if before in _TEXT_FLAGS or argument.partition("=")[0] in _TEXT_FLAGS or "://" in argument:
            expanded.append(argument)
        else:
            path = os.path.expandvars(os.path.expanduser(argument))  # noqa: PTH111
            expanded += sorted(glob.glob(path, recursive=True)) or [path]  # noqa: PTH207
    return expanded
