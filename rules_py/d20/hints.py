"""The odds that stand beside a button."""

from rules_py.core.fields import Args
from rules_py.d20.options import Options
from rules_py.d20.state import Character, Party


def before_roll(args: Args, options: Options) -> str:
    return ""


def beside(party: Party, who: Character, action: str, args: Args) -> str:
    return ""
