"""The figures of Incapacitation and Death, and those it borrows from the base game."""

from rules_py.core.cards import RANKS, SUITS, Card

TRAIT_DICE = (4, 6, 8, 10, 12)
WILD_DIE = 6
TARGET = 4
RAISE = 4

MOST_WOUNDS = 3
DYING_WOUNDS = MOST_WOUNDS + 1
WOUND_PENALTY = -MOST_WOUNDS
MOST_FATIGUE = 2
JOKER_BONUS = 2
WAKING_DIE = 4  # hours
WOUNDS_HEALED = {"success": 1, "raise": 2}

# The action cards that each Edge draws, and the highest rank that Quick throws back.
CARDS_DRAWN = {"none": 1, "level_headed": 2, "improved": 3}
QUICK_REDRAWS = "5"


def is_slow(card: Card) -> bool:
    return not card.is_joker and RANKS.index(card.rank) <= RANKS.index(QUICK_REDRAWS)


def speed(card: Card) -> tuple[int, int]:
    """Sorts action cards, the first to act highest: Jokers, then by rank, then by suit."""
    return (
        (len(RANKS), 0)
        if card.is_joker
        else (RANKS.index(card.rank), -list(SUITS).index(card.suit))
    )
