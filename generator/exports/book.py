"""A system's tables, in the one form that every export starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules_py import systems
from rules_py.core.cards import DECK, Card
from rules_py.core.listing import Line, Listing
from rules_py.core.options import HouseOptions
from rules_py.core.system import System
from rules_py.core.tables import Span, span
from rules_py.core.words import capital
from rules_py.grievous import Options as GrievousOptions
from rules_py.grievous.rules import effect_of
from rules_py.grievous.tables import ROW_OF

Edition = Mapping[str, Mapping[str, str]]

# The tools cannot write "or more", so a row with no upper end stops here.
CEILING = 999
DECK_ID = "deck"


class Result(NamedTuple):
    """A row of a rolled table: what it is called, and the rest of what it says."""

    low: int
    high: int
    name: str
    detail: str

    def __str__(self) -> str:
        return f"{self.name}. {self.detail}" if self.detail else self.name


@dataclass(frozen=True)
class Book:
    system: System
    options: HouseOptions
    listings: tuple[Listing, ...]

    @property
    def rolled(self) -> list[Listing]:
        return [listing for listing in self.listings if listing.sides]

    @property
    def about(self) -> str:
        """The credit and the options in force, which travel with every file."""
        chosen = "; ".join(f"{title}: {value}" for title, value in self.options.in_force())
        system = self.system
        return f"{system.title}, for {system.game}. {system.credit}. Options in force. {chosen}."

    def name_of(self, listing: Listing) -> str:
        return f"{self.system.title}: {listing.title}"


def books(edition: Edition) -> list[Book]:
    made = []
    for id, chosen in edition.items():
        system = systems.load(id)
        options = system.options().choose(chosen)
        listings = systems.listings(id, options)
        if isinstance(options, GrievousOptions):
            listings += (_deck(options),)
        made.append(Book(system, options, listings))
    return made


def card_effect(card: Card, options: GrievousOptions) -> str:
    """What a card does, for a reader who has no key beside it."""
    first, again = effect_of(card, options), effect_of(card, options, toughened=True)
    return capital(first if first == again else f"{first}; {again}")


def _deck(options: GrievousOptions) -> Listing:
    """The deck as a table with a row for each card, for tools that can only roll dice."""
    lines = (
        Line(
            card.code,
            (str(face), card.name, card_effect(card, options), ROW_OF[card].fiction),
            span(face),
        )
        for face, card in enumerate(DECK, 1)
    )
    columns = (f"d{len(DECK)}", "Card", "Effect", "In the story")
    note = (
        "Roll only when the card is turned over. "
        "Roll again for a card that is already in someone's hand."
    )
    return Listing(DECK_ID, "Wound card", columns, tuple(lines), len(DECK), note)


def ends(totals: Span) -> tuple[int, int]:
    return totals.low, CEILING if totals.high is None else totals.high


def faces(totals: Span, sides: int) -> int:
    """How many faces of the bare die give this row."""
    return sum(map(totals.covers, range(1, sides + 1)))


def takes_excess(listing: Listing) -> bool:
    """Whether the table has a row that the bare die cannot reach."""
    return any(line.span and not faces(line.span, listing.sides or 0) for line in listing.lines)


def results(listing: Listing) -> list[Result]:
    made = []
    for line in listing.lines:
        assert line.span
        labelled = zip(listing.columns[2:], line.cells[2:], strict=True)
        detail = " ".join(f"{column}: {cell.rstrip('.')}." for column, cell in labelled if cell)
        made.append(Result(*ends(line.span), line.cells[1], detail))
    return made
