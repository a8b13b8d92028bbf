"""The tables of Grievous Wounds, as designed by Rafu."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules_py.core.cards import DECK, RANKS, Card
from rules_py.grievous.options import Options

Fate = Literal["alive", "retired", "dependent", "dead"]
Kind = Literal["death", "toughen", "nothing", "injury", "court", "joker"]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ORDINARY_SCORE = 10
HIGHEST_NATURAL_SCORE = 18
FATES: tuple[Fate, ...] = ("alive", "retired", "dependent", "dead")  # best first

GAMBLE_LEVEL = 2
TOUGHENING = 1
COURT_STEPS = {"J": 1, "Q": 2, "K": 3}
JOKER_SAVE_BONUS = 1
JOKER_HP_DIE = 3


class KeyRow(NamedTuple):
    """A row of the key to the cards. `sign` says which way `ability` moves."""

    id: str
    label: str
    cards: tuple[Card, ...]
    kind: Kind
    ability: str
    sign: int
    fiction: str


def _cards(ranks: str | tuple[str, ...], suits: str) -> tuple[Card, ...]:
    return tuple(Card(rank + suit) for suit in suits for rank in ranks)


_PIPS = RANKS[:9]

# fmt: off
KEY = (
    KeyRow("death", "A♠", _cards("A", "S"), "death", "", 0,
           "No care could have helped: the wound was mortal."),
    KeyRow("toughened", "A♥", _cards("A", "H"), "toughen", "con", +1,
           "Comes back from the brink hardier than before."),
    KeyRow("recovery", "A♣ A♦", _cards("A", "CD"), "nothing", "", 0,
           "It looked far worse than it was, and heals clean."),
    KeyRow("spades", "2–10 ♠", _cards(_PIPS, "S"), "injury", "str", -1,
           "Torn muscle or a badly knit bone; at worst, a limb is gone."),
    KeyRow("hearts", "2–10 ♥", _cards(_PIPS, "H"), "injury", "con", -1,
           "The wound closes, but the old health does not come back."),
    KeyRow("clubs", "2–10 ♣", _cards(_PIPS, "C"), "injury", "dex", -1,
           "A cut sinew or a dead nerve; at worst, an eye or a leg is gone."),
    KeyRow("even-diamonds", "Even ♦", _cards(_PIPS[::2], "D"), "injury", "int", -1,
           "A cracked skull or sheer horror: a language, a spell or reading may slip away."),
    KeyRow("odd-diamonds", "Odd ♦ (3–9)", _cards(_PIPS[1::2], "D"), "injury", "wis", -1,
           "A cracked skull or sheer horror: the mind is not what it was, and may forget."),
    KeyRow("black-court", "J Q K of ♠ ♣", _cards("JQK", "SC"), "court", "cha", -1,
           "A mark too ugly to hide: friends flinch, and monsters smell weakness."),
    KeyRow("red-court", "J Q K of ♥ ♦", _cards("JQK", "HD"), "court", "cha", +1,
           "Nothing worse than a scar, and it rather suits them."),
    KeyRow("joker", "Joker", (Card("JB"), Card("JR")), "joker", "", 0,
           "What failed to kill them will find it harder next time."),
)
# fmt: on

ROW_OF = {card: row for row in KEY for card in row.cards}
if len(ROW_OF) != len(DECK) or sum(len(row.cards) for row in KEY) != len(DECK):
    raise ValueError("The key to the cards has a gap or an overlap.")


def change(card: Card, options: Options, toughened: bool = False) -> int:
    """How far a card moves the ability of its row."""
    row = ROW_OF[card]
    if row.kind == "injury":
        return row.sign * ((int(card.rank) + (options.rounding == "up")) // 2)
    if row.kind == "court":
        return row.sign * COURT_STEPS[card.rank]
    return row.sign * TOUGHENING if row.kind == "toughen" and not toughened else 0


class ZeroRow(NamedTuple):
    fate: Fate
    abilities: tuple[str, ...]
    meaning: str


# Where several apply, the first wins.
AT_ZERO = (
    ZeroRow("dead", ("con",), "Wastes away, and is gone before the next adventure."),
    ZeroRow("dependent", ("int", "wis"), "Will need looking after for life."),
    ZeroRow("retired", ("str", "dex"), "Adventures no more, and may never walk again."),
)

# XP for each level, by wounds survived. The last amount holds from then on.
_BONUS = (400, 200, 100, 50, 25)
XP_PER_LEVEL: Mapping[str, tuple[int, ...]] = {
    "bonus": _BONUS,
    "reverse": (*_BONUS, *(-amount for amount in reversed(_BONUS))),
    "penalty": tuple(-amount for amount in _BONUS),
    "off": (0,),
}


def xp_per_level(nth_wound: int, options: Options) -> int:
    amounts = XP_PER_LEVEL[options.xp]
    return amounts[min(nth_wound, len(amounts)) - 1]


class CauseRow(NamedTuple):
    """`covered` lists the values of the `covers` option under which this earns a card."""

    label: str
    failed_save: bool
    covered: tuple[str, ...]
    noun: str = "hazard"


CAUSES = {
    "weapon": CauseRow("Weapon or claw", False, ("instant", "damage", "all")),
    "save": CauseRow("Damage after a failed save", True, ("instant", "damage", "all")),
    "poison": CauseRow("Instant poison", True, ("instant", "all"), "poison"),
    "death_magic": CauseRow("Death magic", True, ("instant", "all"), "spell"),
    "slow_poison": CauseRow("Slow poison", True, ("all",), "poison"),
}

SAVES = {
    "death": "Death or poison",
    "wands": "Wands",
    "paralysis": "Paralysis or stone",
    "breath": "Breath",
    "spells": "Spells",
}
