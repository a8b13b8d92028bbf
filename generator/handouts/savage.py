"""The figures on the Savage Worlds sheets."""

from typing import Any

from generator.handouts.party import Seen
from rules_py.core.words import signed
from rules_py.savage import Options, tables
from rules_py.savage.rules import check_die


def figures(options: Options) -> dict[str, Any]:
    return {
        "dying_wounds": tables.DYING_WOUNDS,
        "penalty": signed(tables.WOUND_PENALTY),
        "target": tables.TARGET,
        "dice": tables.TRAIT_DICE,
        "waking_die": tables.WAKING_DIE,
    }


def fill(who: Seen) -> dict[str, Any]:
    own = who.figures
    die = check_die(own["spirit"], own["vigor"])
    return {
        **{name: str(own[name]) for name in ("spirit", "vigor", "bennies")},
        "die": str(die),
        "limit": die.sides,
        "bleed_out": int(own["bleed_out"]),
        "stabilized": own["state"] == "stabilized",
    }
