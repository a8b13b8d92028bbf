"""The odds that stand beside a button."""

from fractions import Fraction

from rules_py.core.chance import percent
from rules_py.core.fields import Args
from rules_py.d20.odds import Attack, weigh
from rules_py.d20.options import Options
from rules_py.d20.state import Character, Party

_BLOWS = ("hit", "crit", "risk")
_NO_ROLL = "No roll"


def _attack(blow: str, damage: int, tally: int = 0) -> Attack:
    return Attack({damage: 1}, crit=blow == "crit", risk=blow == "risk", tally=tally)


def before_roll(args: Args, options: Options) -> str:
    if args["blow"] not in _BLOWS:
        return ""
    odds = weigh(_attack(args["blow"], args["damage"]), args["threshold"], args["fort"], options)
    if not any(odds.bands.values()):
        return f"{_NO_ROLL}: under the threshold"
    felled = sum(odds.conditions.values(), Fraction())
    worse = f", {percent(felled)} to stun or worse" if felled else ""
    return f"{percent(odds.wound)} to wound{worse}"


def beside(party: Party, who: Character, action: str, args: Args) -> str:
    """Three buttons share a row on a phone, so these are shorter than the roller's."""
    if action not in _BLOWS:
        return ""
    damage, options = args["damage"], party.options
    if action != "risk" and who.struck(damage).hp <= who.dead_at(options):
        return "Kills"
    odds = weigh(_attack(action, damage, who.tally), who.threshold, who.fort_now, options)
    if not any(odds.bands.values()):
        return _NO_ROLL
    later = action == "hit" and options.timing == "turn_end"
    return f"{percent(odds.wound)} to wound{' next turn' * later}"
