"""The names that rules prose may use, on the site and in the printed booklets alike."""

from importlib import import_module
from typing import Any

from rules_py import Dice, systems
from rules_py.core.words import count, number, series, signed

WORDS: dict[str, Any] = {"count": count, "number": number, "series": series, "signed": signed}


def scope(system_id: str) -> dict[str, Any]:
    """Everything but the macros, which each medium supplies for itself."""
    return {
        "rules": import_module(f"rules_py.{system_id}"),
        "tables": systems.part(system_id, "tables"),
        "listings": systems.part(system_id, "listings"),
        "Dice": Dice,
        **WORDS,
    }
