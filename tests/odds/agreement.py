"""What the odds tests share."""

from collections import Counter
from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import sqrt

from hypothesis import settings

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)


def assert_agrees(seen: Counter, odds: Mapping[Hashable, Fraction]) -> None:
    """Each count is within four standard deviations, so the impossible must never come up."""
    runs = seen.total()
    assert set(seen) <= set(odds)
    for outcome, chance in odds.items():
        assert abs(seen[outcome] - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance)), outcome
