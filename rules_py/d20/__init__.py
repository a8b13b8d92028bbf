"""Wounds, for D&D 3.5 and Pathfinder: a heavy blow may leave an injury that lasts."""

from rules_py.d20.healing import Healing, heal
from rules_py.d20.odds import Odds, find_odds
from rules_py.d20.options import Options
from rules_py.d20.rules import Blow, WoundRoll, mortal_wound, roll_wound
from rules_py.d20.threshold import Threshold, find_threshold
from rules_py.d20.wounds import Wound

__all__ = [
    "Blow",
    "Healing",
    "Odds",
    "Options",
    "Threshold",
    "Wound",
    "WoundRoll",
    "find_odds",
    "find_threshold",
    "heal",
    "mortal_wound",
    "roll_wound",
]
