"""Wound and death rules for tabletop games, in pure Python.

Each system is a package of its own: `rules_py.grievous`, `rules_py.d20` and `rules_py.savage`.
The public surface is what these four packages name in `__all__`.
"""

from rules_py.campaign.api import Campaign
from rules_py.core.cards import Card
from rules_py.core.dice import Dice, Roll
from rules_py.core.errors import BadSaveError, IllegalActionError, InvalidInputError, WoundbookError
from rules_py.core.report import Report, Step

__all__ = [
    "BadSaveError",
    "Campaign",
    "Card",
    "Dice",
    "IllegalActionError",
    "InvalidInputError",
    "Report",
    "Roll",
    "Step",
    "WoundbookError",
]
