"""The tables of Grievous Wounds, as they are printed."""

from collections import Counter
from fractions import Fraction

from rules_py.core.cards import DECK, RANKS, SUITS, Card
from rules_py.core.listing import Line, Listing
from rules_py.core.words import capital, number, signed
from rules_py.grievous import tables
from rules_py.grievous.options import Options
from rules_py.grievous.rules import effect_of
from rules_py.grievous.tables import KEY, ROW_OF, KeyRow


def _effect(row: KeyRow, options: Options) -> str:
    first = effect_of(row.cards[0], options)
    if row.kind == "injury":
        return f"{row.ability.upper()} − half the card, rounded {options.rounding}"
    if row.kind == "court":
        steps = (signed(row.sign * step) for step in tables.COURT_STEPS.values())
        return f"{row.ability.upper()} {', '.join(steps)}"
    return f"{first}, once in a life; after that, none" if row.kind == "toughen" else capital(first)


def _key(options: Options) -> Listing:
    lines = (
        Line(
            row.id,
            (row.label, _effect(row, options), row.fiction),
            chance=Fraction(len(row.cards), len(DECK)),
        )
        for row in KEY
    )
    return Listing("cards", "The cards", ("Card", "Effect", "In the story"), tuple(lines))


def _grid(options: Options) -> Listing:
    lines = (
        Line(rank, (rank, *(capital(effect_of(Card(rank + suit), options)) for suit in SUITS)))
        for rank in RANKS
    )
    columns = ("Card", *(f"{symbol} {name.capitalize()}" for symbol, name in SUITS.values()))
    note = f"The A♥ works once in a life. Joker: {effect_of(Card('JB'), options)}."
    return Listing("grid", "Card by card", columns, tuple(lines), note=note)


def _zero() -> Listing:
    lines = (
        Line(row.fate, (" or ".join(row.abilities).upper(), capital(row.fate), row.meaning))
        for row in tables.AT_ZERO
    )
    return Listing("zero", "A score of zero", ("Score", "Fate", "Meaning"), tuple(lines))


def _xp(options: Options) -> Listing:
    amounts = tables.XP_PER_LEVEL[options.xp]
    lines = (
        Line(str(nth), (f"{nth}{' or more' * (nth == len(amounts))}", number(amount)))
        for nth, amount in enumerate(amounts, 1)
    )
    columns = ("Wounds survived, with this one", "XP for each level")
    return Listing("xp", "Experience", columns, tuple(lines))


def _causes(options: Options) -> Listing:
    lines = (
        Line(id, (row.label, "A card" if options.covers in row.covered else "Death"))
        for id, row in tables.CAUSES.items()
    )
    return Listing("causes", "What earns a card", ("Felled by", "Result"), tuple(lines))


def census() -> Counter[str]:
    """How many cards `help`, `harm`, `kill` and do `nothing`."""
    by_kind = {"death": "kill", "nothing": "nothing", "joker": "help"}
    rows = (ROW_OF[card] for card in DECK)
    return Counter(by_kind.get(row.kind, "help" if row.sign > 0 else "harm") for row in rows)


def listings(options: Options) -> tuple[Listing, ...]:
    """Every table, in the order of play."""
    return _causes(options), _key(options), _grid(options), _zero(), _xp(options)
