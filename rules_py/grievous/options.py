"""The switches of Grievous Wounds."""

from dataclasses import dataclass

from rules_py.core.options import HouseOptions, option


@dataclass(frozen=True)
class Options(HouseOptions):
    """The choices in force for Grievous Wounds: `covers`, `rounding` and `xp`."""

    covers: str = option(
        "What earns a card",
        {
            "instant": ("Sudden harm", "Damage, instant poison and death magic earn a card."),
            "damage": ("Damage alone", "Only damage earns a card; poison and death magic kill."),
            "all": ("Everything", "Every cause earns a card, even slow poison."),
        },
    )
    rounding: str = option(
        "Half an odd card",
        {
            "down": ("Round down", "Half an odd card's value is rounded down."),
            "up": ("Round up", "Half an odd card's value is rounded up."),
        },
    )
    xp: str = option(
        "Experience",
        {
            "bonus": ("Bonus", "Each wound survived earns XP, less each time."),
            "reverse": ("Reverse", "Early wounds earn XP, and later ones cost it."),
            "penalty": ("Penalty", "Each wound survived costs XP, less each time."),
            "off": ("None", "Wounds neither earn nor cost XP."),
        },
    )
