"""Grievous Wounds, put together."""

from rules_py.core.system import System
from rules_py.grievous import hints, view
from rules_py.grievous.actions import ACTIONS
from rules_py.grievous.options import Options
from rules_py.grievous.roller import ROLLER, draw_from_key
from rules_py.grievous.state import Party

SYSTEM = System(
    id="grievous",
    title="Grievous Wounds",
    game="OD&D and other old-school games",
    credit="Designed by Rafu",
    options=Options,
    party=Party,
    actions=ACTIONS,
    sheet=view.sheet,
    overview=view.overview,
    order=lambda party: party.characters,
    chance=hints.beside,
    tables={"cards": draw_from_key},
    sample=(
        {"name": "Fighter", "level": 3, "max_hp": 17, "str": 16, "con": 14, "int": 8},
        {"name": "Cleric", "level": 2, "max_hp": 9, "str": 12, "dex": 8, "wis": 15, "cha": 13},
        {"name": "Magic-user", "level": 2, "max_hp": 5, "str": 5, "con": 9, "int": 17},
        {"name": "Thief", "level": 1, "max_hp": 4, "dex": 16, "wis": 7, "cha": 12},
    ),
    roller=ROLLER,
)
