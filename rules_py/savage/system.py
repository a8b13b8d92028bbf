"""Incapacitation and Death, put together."""

from rules_py.core.system import System
from rules_py.savage import hints, initiative, view
from rules_py.savage.actions import ACTIONS
from rules_py.savage.options import Options
from rules_py.savage.roller import ROLLER
from rules_py.savage.state import Party

SYSTEM = System(
    id="savage",
    title="Incapacitation and Death",
    game="Savage Worlds",
    credit="A fan's house rule, author unknown",
    options=Options,
    party=Party,
    actions=ACTIONS,
    sheet=view.sheet,
    overview=view.overview,
    order=initiative.turn_order,
    chance=hints.beside,
    tables={},
    sample=(
        {"name": "Pilot", "spirit": "d8", "vigor": "d6", "quick": True},
        {"name": "Boxer", "spirit": "d6", "vigor": "d10"},
        {"name": "Detective", "spirit": "d8", "vigor": "d8", "draw": "level_headed"},
        {"name": "Professor", "spirit": "d10", "vigor": "d4"},
    ),
    roller=ROLLER,
)
