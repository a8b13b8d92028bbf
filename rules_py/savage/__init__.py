"""Incapacitation and Death, for Savage Worlds: a Dying hero rolls each round to hold on."""

from rules_py.savage.odds import Odds, find_odds
from rules_py.savage.options import Options
from rules_py.savage.rules import Check, Ordeal, roll_check, stabilize
from rules_py.savage.traits import Trait

__all__ = ["Check", "Odds", "Options", "Ordeal", "Trait", "find_odds", "roll_check", "stabilize"]
