"""A table as it is printed: the one form that pages, handouts and exports all lay out."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py.core.tables import Span


@dataclass(frozen=True)
class Line:
    """A printed row. `span` holds the totals that give it, on a table that is rolled."""

    id: str
    cells: tuple[str, ...]
    span: Span | None = None
    chance: Fraction | None = None


@dataclass(frozen=True)
class Listing:
    """A printed table. `sides` is the die that is rolled on it, if any."""

    id: str
    title: str
    columns: tuple[str, ...]
    lines: tuple[Line, ...]
    sides: int | None = None
    note: str = ""
