"""Counts a gambler's hands without listing them.

No card touches two abilities, so the deck falls into piles that can be counted apart. A count is a
polynomial whose nth coefficient is the number of ways to draw n cards, and multiplying two of them
joins their piles. Each polynomial is packed into one integer, which makes that one multiplication.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb

from rules_py.core.cards import DECK, Card
from rules_py.grievous import tables
from rules_py.grievous.options import Options
from rules_py.grievous.rules import Hero
from rules_py.grievous.tables import AT_ZERO, FATES, KEY, ROW_OF, Fate

# No count of hands can reach two to the power of the deck's size, so coefficients never collide.
_BITS = len(DECK)
_DEATH = "death"
_FATAL = {card.code for row in KEY if row.kind == "death" for card in row.cards}


def _piles(cards: Iterable[Card], hero: Hero, options: Options) -> dict[str, list[int]]:
    """What each card takes, by ability. The fatal card takes the one point of a pile of its own."""
    piles = defaultdict(list)
    for card in cards:
        row = ROW_OF[card]
        if row.kind == "death":
            piles[_DEATH].append(1)
        else:
            piles[row.ability].append(-tables.change(card, options, hero.toughened))
    return piles


def _count_pile(score: int, losses: Sequence[int], held: Sequence[int]) -> tuple[int, int]:
    """Count the draws that leave a score above zero, and those that a discard would save."""
    # By the points left, and the largest loss that a discard could give back.
    draws = {(score - sum(held), max(held, default=0)): 1}
    gains = -sum(loss for loss in losses if loss < 0)
    # Largest first, so a card that is added later can never raise what a discard would leave.
    for loss in sorted(losses, reverse=True):
        for (left, largest), ways in list(draws.items()):
            after = left - loss, largest if largest > loss else loss
            if after[0] + after[1] + gains > 0:
                draws[after] = draws.get(after, 0) + (ways << _BITS)
    whole = saved = 0
    for (left, largest), ways in draws.items():
        if left > 0:
            whole += ways
        elif left + largest > 0:
            saved += ways
    return whole, saved


class Hands:
    """Every hand that holds the `held` cards, and draws the rest from `deck`."""

    def __init__(
        self, hero: Hero, options: Options, deck: Sequence[Card], held: Sequence[Card] = ()
    ) -> None:
        self._deck_size, self._held = len(deck), len(held)
        piles, in_hand = _piles(deck, hero, options), _piles(held, hero, options)
        scores = {**hero.scores, _DEATH: 1}
        threats: dict[Fate, list[str]] = {row.fate: list(row.abilities) for row in AT_ZERO}
        threats["dead"].append(_DEATH)

        # From the worst fate up, the hands that escape it and all that are worse.
        self._escapes: dict[Fate, tuple[int, int]] = {}
        whole, saved, harmless = 1, 0, len(deck)
        for fate in reversed(FATES[1:]):
            for pile in threats[fate]:
                pile_whole, pile_saved = _count_pile(scores[pile], piles[pile], in_hand[pile])
                # There is one discard, so only one pile can be saved by it.
                whole, saved = whole * pile_whole, saved * pile_whole + whole * pile_saved
                harmless -= len(piles[pile])
            any_others = (1 + (1 << _BITS)) ** harmless
            self._escapes[fate] = whole * any_others, saved * any_others

    def fates(self, size: int) -> dict[Fate, Fraction]:
        """The chance of each fate with a hand of `size`, after the best discard if it has one."""
        drawn = size - self._held
        hands = no_worse = comb(self._deck_size, drawn)
        ways: dict[Fate, int] = {}
        for fate, (whole, saved) in self._escapes.items():
            # A hand that is safe as dealt stays so: it has some card to spare besides the A♥.
            packed = whole + saved if size > 1 else whole
            better = (packed >> _BITS * drawn) % (1 << _BITS)
            ways[fate], no_worse = no_worse - better, better
        ways[FATES[0]] = no_worse
        return {fate: Fraction(ways[fate], hands) for fate in FATES}

    def ruin(self, size: int) -> Fraction:
        return 1 - self.fates(size)[FATES[0]]


class Losses:
    """The ability points that each card of a deck takes, with gains counted as none."""

    def __init__(self, options: Options, deck: Sequence[Card]) -> None:
        self._deck_size = len(deck)
        self._losses = sorted(
            [max(0, -tables.change(card, options)) for card in deck if card.code not in _FATAL]
        )

    def mean(self, size: int) -> Fraction:
        """The points lost to a hand. A gambler discards the fatal card, or the largest loss."""
        # Every card is in the same number of hands.
        lost = sum(self._losses) * comb(self._deck_size - 1, size - 1)
        if size > 1:
            # The largest loss gives back an nth point in each hand that has a loss of n or more.
            for points in range(1, self._losses[-1] + 1):
                smaller = bisect_left(self._losses, points)
                lost -= comb(len(self._losses), size) - comb(smaller, size)
        return Fraction(lost, comb(self._deck_size, size))
