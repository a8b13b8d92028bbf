"""The odds that stand beside a button."""

from rules_py.core.fields import Args
from rules_py.grievous.options import Options
from rules_py.grievous.rules import Hero
from rules_py.grievous.state import Character, Party


def before_deal(hero: Hero, args: Args, options: Options) -> str:
    return ""


def beside(party: Party, who: Character, action: str, args: Args) -> str:
    return ""
