"""Tables as data: the row that resolves a roll is the row that the page prints."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

Effect = TypeVar("Effect")


class Span(NamedTuple):
    """The totals that a row covers; `high` is None for a row with no upper end."""

    low: int
    high: int | None

    def covers(self, total: int) -> bool:
        return self.low <= total and (self.high is None or total <= self.high)

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def span(low: int, high: int | None = None) -> Span:
    return Span(low, low if high is None else high)


def at_least(low: int) -> Span:
    return Span(low, None)


class Row(Generic[Effect]):
    """One row, with an id that saves, pages and exports can rely on."""

    def __init__(self, id: str, span: Span, effect: Effect) -> None:
        self.id = id
        self.span = span
        self.effect = effect


class Table(Generic[Effect]):
    """Rows that cover every total from 1 up, once. `sides` is None where no die is rolled."""

    def __init__(self, id: str, title: str, sides: int | None, rows: Sequence[Row[Effect]]) -> None:
        self.id = id
        self.title = title
        self.sides = sides
        self.rows = tuple(rows)
        self._by_id = {row.id: row for row in rows}
        spans = sorted((row.span for row in rows), key=lambda span: span.low)
        joined = all(before.high == after.low - 1 for before, after in pairwise(spans))
        forwards = all(span.covers(span.low) for span in spans)
        if not (joined and forwards and spans[0].low == 1 and spans[-1].high in (None, sides)):
            raise ValueError(f"The {title} table has a gap or an overlap.")
        if len(self._by_id) != len(rows):
            raise ValueError(f"The {title} table uses a row id twice.")

    def __iter__(self) -> Iterator[Row[Effect]]:
        return iter(self.rows)

    def __getitem__(self, id: str) -> Row[Effect]:
        return self._by_id[id]

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    @property
    def die(self) -> int:
        if self.sides is None:
            raise TypeError(f"The {self.title} table is not rolled.")
        return self.sides

    def look_up(self, total: int) -> Row[Effect]:
        return next(row for row in self.rows if row.span.covers(total))

    def mark(self, row: Row[Effect]) -> str:
        """Name a row so that a result can light it up on the page."""
        return f"{self.id}/{row.id}"
