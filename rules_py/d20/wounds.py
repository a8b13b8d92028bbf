"""A wound: its points, its penalties, and how they ease as it heals."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules_py.core.errors import InvalidInputError
from rules_py.core.words import signed
from rules_py.d20.tables import PLACES, STATS


@dataclass(frozen=True)
class Part:
    """One of a wound's penalties, before its multiplier."""

    stat: str
    amount: int
    ignored: bool = False

    def __post_init__(self) -> None:
        if self.stat not in STATS or self.amount > 0:
            raise InvalidInputError("A wound has a penalty that is not in the Penalty table.")


def eased(amount: int) -> int:
    """A penalty once its wound closes: 1 less or halved, whichever takes off more."""
    return -max(0, min(-amount - 1, -amount // 2))


def multiplied(stat: str, amount: int, two_handed: bool) -> int:
    row = STATS[stat]
    return amount * row.multiplier * (row.two_handed_multiplier if two_handed else 1)


def spell_modifier(stat: str, amount: int) -> str:
    """Write "speed −20 ft"."""
    row = STATS.get(stat)
    return f"{row.label} {signed(amount)}{row.unit}" if row else f"{stat} {signed(amount)}"


def spell_modifiers(modifiers: Mapping[str, int]) -> str:
    return ", ".join(spell_modifier(stat, amount) for stat, amount in modifiers.items())


@dataclass(frozen=True)
class Wound:
    """A lasting injury.

    Attributes:
        points: The healing that it needs in all.
        place: The id of its location, such as `left-shoulder`.
        healed: The points healed so far.
        closed: Whether it has closed. It never reopens.
        cleared: Whether a Heal check has lifted its penalties.
        mortal: Whether it is a Mortal Wound.
    """

    points: int
    place: str = "torso"
    parts: tuple[Part, ...] = ()
    healed: int = 0
    closed: bool = False
    cleared: bool = False
    mortal: bool = False
    id: int = 0
    # Game time, in minutes, of the last good dressing, or else of the wound itself.
    dressed_at: int = 0

    def __post_init__(self) -> None:
        if self.points < 1 or not 0 <= self.healed <= self.points:
            raise InvalidInputError(
                "A wound's healed points must be from 0 to its points.", "healed"
            )
        if self.place not in PLACES:
            raise InvalidInputError("A wound's place is not in the Location table.", "location")
        if self.healed >= self.closes_at:
            object.__setattr__(self, "closed", True)

    @property
    def location(self) -> str:
        """Where it is, as the table names it."""
        return PLACES[self.place]

    @property
    def left(self) -> int:
        """The points still to heal."""
        return self.points - self.healed

    @property
    def closes_at(self) -> int:
        """The points healed at which it closes: half, rounded up."""
        return (self.points + 1) // 2

    def penalties(self, two_handed: bool = False) -> dict[str, int]:
        """The penalties that it gives now, multiplied."""
        return {part.stat: multiplied(part.stat, now, two_handed) for part, now in in_force(self)}


def in_force(wound: Wound) -> list[tuple[Part, int]]:
    """Each part that still bites, with its amount before the multiplier."""
    if wound.cleared or not wound.left:
        return []
    amounts = ((part, eased(part.amount) if wound.closed else part.amount) for part in wound.parts)
    return [(part, amount) for part, amount in amounts if amount]


def summed(wounds: Iterable[Wound], two_handed: bool) -> dict[str, int]:
    """Every penalty that is not being ignored, added up."""
    totals: dict[str, int] = {}
    for wound in wounds:
        for part, now in in_force(wound):
            if not part.ignored:
                totals[part.stat] = totals.get(part.stat, 0) + multiplied(
                    part.stat, now, two_handed
                )
    return totals
