"""Wounds, put together."""

from rules_py.core.system import System
from rules_py.d20 import hints, turns, view
from rules_py.d20.actions import ACTIONS
from rules_py.d20.options import Options
from rules_py.d20.roller import ROLLER, TABLE_ROLLS
from rules_py.d20.state import Party

SYSTEM = System(
    id="d20",
    title="Wounds",
    game="D&D 3.5 and Pathfinder",
    credit="A fan's house rule, author unknown",
    options=Options,
    party=Party,
    actions=ACTIONS,
    sheet=view.sheet,
    overview=view.overview,
    order=turns.turn_order,
    chance=hints.beside,
    tables=TABLE_ROLLS,
    sample=(
        {
            "name": "Fighter",
            "level": 4,
            "max_hp": 42,
            "con": 14,
            "dex": 12,
            "fort": 6,
            "ref": 2,
            "hardy": 2,
            "speed": 20,
            "two_handed": True,
        },
        {
            "name": "Rogue",
            "level": 4,
            "max_hp": 24,
            "con": 12,
            "dex": 18,
            "fort": 2,
            "ref": 8,
            "nimble": 2,
        },
        {"name": "Cleric", "level": 4, "max_hp": 30, "con": 13, "fort": 5, "ref": 1},
        {
            "name": "Wizard",
            "level": 4,
            "max_hp": 16,
            "dex": 14,
            "intelligence": 18,
            "fort": 1,
            "ref": 3,
        },
    ),
    roller=ROLLER,
)
