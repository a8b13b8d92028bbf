"""The odds that stand beside a button."""

from rules_py.core.fields import Args
from rules_py.savage.options import Options
from rules_py.savage.state import Character, Party


def to_bleed_out(who: Character, options: Options) -> str:
    return ""


def beside(party: Party, who: Character, action: str, args: Args) -> str:
    return ""
