"""How an exact chance reads."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Write a percentage that never rounds the possible to 0% or the uncertain to 100%.

    >>> percent(Fraction(1, 54)), percent(Fraction(1, 1024)), percent(Fraction(9999, 10000))
    ('1.9%', '0.098%', '99.99%')
    """
    if chance in (0, 1):
        return f"{chance * 100}%"
    nearest_end = min(chance, 1 - chance) * 100
    if nearest_end < Fraction(1, 10_000):
        return "<0.0001%" if chance < Fraction(1, 2) else ">99.9999%"
    # Two significant figures of the distance to the nearer end.
    places = next(places for places in range(7) if nearest_end * 10**places >= 10)
    whole, part = divmod(int(chance * 100 * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}}".rstrip("0").rstrip(".") + "%"
