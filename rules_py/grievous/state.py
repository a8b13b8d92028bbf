"""What a Grievous Wounds campaign remembers."""

from dataclasses import dataclass, field
from typing import Literal

from rules_py.core.cards import DECK, Card
from rules_py.core.errors import InvalidInputError
from rules_py.core.party import Group, Member
from rules_py.grievous.options import Options
from rules_py.grievous.rules import Cause, Hero
from rules_py.grievous.tables import SAVES


@dataclass(frozen=True)
class Held:
    """A card in front of a fallen character. A physical one is None until it is typed in."""

    card: Card | None
    seen: bool = False


@dataclass(frozen=True)
class Fall:
    """An unresolved wound. A `revealed` hand is face up, and waits for its discard."""

    cause: Cause
    hand: tuple[Held, ...]
    peeked: bool = False
    revealed: bool = False

    def __post_init__(self) -> None:
        blank = any(held.card is None and (held.seen or self.revealed) for held in self.hand)
        if not self.hand or blank or (self.revealed and len(self.hand) == 1):
            raise InvalidInputError("A fallen character's hand is missing a card.")

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(held.card for held in self.hand if held.card)


@dataclass(frozen=True)
class Scar:
    """A wound that was revealed, with its result as it was told then."""

    id: int
    cards: tuple[Card, ...]
    cause: str
    result: str
    changes: dict[str, int]
    story: str = ""


@dataclass(frozen=True)
class Character(Member):
    hero: Hero = field(default_factory=Hero)
    xp: int = 0
    max_hp: int = 1
    save_bonuses: dict[str, int] = field(default_factory=dict)
    immunities: tuple[str, ...] = ()
    fall: Fall | None = None
    scars: tuple[Scar, ...] = ()

    def __post_init__(self) -> None:
        if not set(self.save_bonuses) <= set(SAVES):
            raise InvalidInputError("A save bonus names no category of save.")


@dataclass(frozen=True)
class Party(Group):
    options: Options
    characters: tuple[Character, ...] = ()
    deck: Literal["virtual", "physical"] = "virtual"

    def __post_init__(self) -> None:
        super().__post_init__()
        known = [held.card for held in self.held if held.card]
        if len(set(known)) != len(known) or self.cards_left < 0:
            raise InvalidInputError("A card is held twice.")

    @property
    def held(self) -> list[Held]:
        """Every card that is out of the shared deck."""
        return [held for one in self.characters if one.fall for held in one.fall.hand]

    @property
    def cards_left(self) -> int:
        return len(DECK) - len(self.held)
