"""The Wound Damage threshold."""

from dataclasses import dataclass
from typing import NamedTuple

from rules_py.core.fields import read_form
from rules_py.d20 import inputs
from rules_py.d20.tables import THRESHOLD_FLOOR, THRESHOLD_OVER_LEVEL


class Way(NamedTuple):
    label: str
    formula: str


WAYS = {
    "floor": Way("Floor", f"{THRESHOLD_FLOOR}, or half the Hit Dice if more"),
    "level": Way("Level", f"{THRESHOLD_OVER_LEVEL} + level"),
    "constitution": Way("Constitution", "CON modifier + level + hardy feats"),
    "fortitude": Way("Fortitude", "Fort save + hardy feats"),
    "dexterity": Way("Dexterity", "DEX modifier + level + nimble feats"),
    "reflex": Way("Reflex", "Ref save + nimble feats"),
}


@dataclass(frozen=True)
class Threshold:
    """A threshold, with its working.

    Attributes:
        value: The highest row.
        rows: Each row's value, by id.
        winners: The ids of the rows that give `value`.
    """

    value: int
    rows: dict[str, int]
    winners: tuple[str, ...]


def work_out(
    level: int,
    hit_dice: int | None,
    con: int,
    dex: int,
    fort: int,
    ref: int,
    hardy: int,
    nimble: int,
) -> Threshold:
    rows = {
        "floor": max(THRESHOLD_FLOOR, (hit_dice or level) // 2),
        "level": THRESHOLD_OVER_LEVEL + level,
        "constitution": con + level + hardy,
        "fortitude": fort + hardy,
        "dexterity": dex + level + nimble,
        "reflex": ref + nimble,
    }
    best = max(rows.values())
    return Threshold(best, rows, tuple(id for id, value in rows.items() if value == best))


def find_threshold(
    level: int = 1,
    *,
    hit_dice: int | None = None,
    con_modifier: int = 0,
    dex_modifier: int = 0,
    fort: int = 0,
    ref: int = 0,
    hardy: int = 0,
    nimble: int = 0,
) -> Threshold:
    """Work out a threshold. `hardy` and `nimble` count the feats of each kind.

    >>> found = find_threshold(4, con_modifier=2, dex_modifier=1, fort=6, ref=2, hardy=2)
    >>> found.value, found.winners
    (8, ('constitution', 'fortitude'))
    """
    given = (level, hit_dice, con_modifier, dex_modifier, fort, ref, hardy, nimble)
    typed = {field.name: value for field, value in zip(inputs.WORKSHEET, given, strict=True)}
    return work_out(*read_form(inputs.WORKSHEET, typed).values())
