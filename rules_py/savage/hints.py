"""The odds that stand beside a button."""

from rules_py.core.chance import percent
from rules_py.core.fields import Args
from rules_py.savage.odds import death
from rules_py.savage.options import Options
from rules_py.savage.state import Character, Party


def _ahead(who: Character, checks: int, bennies: int, joker: bool, options: Options) -> str:
    odds = death(who.die, checks, bennies, options, who.modifier, who.fatigue, joker)
    return f"{percent(odds)} to bleed out"


def _checks_left(who: Character) -> int:
    # Someone brought back with a full counter still gets to roll.
    return max(1, who.die.sides - who.bleed_out)


def to_bleed_out(who: Character, options: Options) -> str:
    return _ahead(who, _checks_left(who), who.bennies, who.joker, options)


def beside(party: Party, who: Character, action: str, args: Args) -> str:
    if who.state != "dying":
        return ""
    checks, options = _checks_left(who), party.options
    if action == "stabilize":
        return to_bleed_out(who, options)
    if action == "reroll-with-benny" and who.bennies:
        return _ahead(who, checks, who.bennies - 1, who.joker, options)
    if action == "take-failure":
        # The next check is on another card, so this round's Joker is gone.
        return _ahead(who, checks - 1, who.bennies, False, options) if checks > 1 else "Bleeds out"
    return ""
