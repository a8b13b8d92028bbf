"""The tables and figures of Wounds."""

from typing import Literal, NamedTuple

from rules_py.core.tables import Row, Table, at_least, span

THRESHOLD_FLOOR = 5
THRESHOLD_OVER_LEVEL = 2
HARDY_FEATS = ("Diehard", "Endurance", "each Toughness")
NIMBLE_FEATS = ("Combat Expertise", "Dodge", "Evasion", "Improved Evasion")


class Boosts(NamedTuple):
    number: int


class Injury(NamedTuple):
    """A wound of `thresholds` times T points."""

    thresholds: int
    adds_excess: bool = True
    penalty: int = 0
    fort_dc: int | None = None


WOUND_ROLL = Table[Boosts | Injury]("wound-roll", "Wound Roll", 100, [
    Row("two-boosts", span(1, 5), Boosts(2)),
    Row("one-boost", span(6, 25), Boosts(1)),
    Row("flesh", span(26, 50), Injury(1, adds_excess=False)),
    Row("light", span(51, 75), Injury(1, penalty=-1)),
    Row("moderate", span(76, 90), Injury(2, penalty=-2)),
    Row("serious", span(91, 95), Injury(3, penalty=-4)),
    Row("severe", span(96, 100), Injury(4, penalty=-4, fort_dc=20)),
    Row("dire", at_least(101), Injury(5, penalty=-6, fort_dc=25)),
])  # fmt: skip

MORTAL_WOUND = Injury(4, adds_excess=False, penalty=-4)
RISK_REWARD = Boosts(1)


class Throw(NamedTuple):
    """Several dice, summed and multiplied."""

    number: int
    sides: int
    times: int = 1

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f" × {self.times}" if self.times > 1 else "")


Ailment = Literal["stunned", "unconscious", "shock"]
AILMENTS: tuple[Ailment, ...] = ("stunned", "unconscious", "shock")  # worst last


class Failure(NamedTuple):
    """What a failed Fort save does. `heal_dc` is the Heal check that brings the character round."""

    ailment: Ailment
    rounds: int | Throw = 0
    hours: Throw | None = None
    heal_dc: int = 0
    from_dc: int = 0


FORT_FAILURE = Table[Failure]("fort", "Failed Fort save", None, [
    Row("dazed", span(1, 5), Failure("stunned", rounds=1)),
    Row("stunned", span(6, 10), Failure("stunned", rounds=Throw(2, 2))),
    Row("unconscious", span(11, 15), Failure("unconscious", hours=Throw(3, 6), heal_dc=15)),
    Row("shock", at_least(16), Failure("shock", heal_dc=20, from_dc=25)),
])  # fmt: skip

WAKING_MINUTES = Throw(3, 6, times=10)
FORCED_WAKING_DAMAGE = Throw(1, 4)
D20 = 20


class Hindrance(NamedTuple):
    label: str
    multiplier: int = 1
    two_handed_multiplier: int = 1
    unit: str = ""


FREE_ATTACK = "free_attack"
LARGEST_PART = -2
SLOWEST_SPEED = 10

PENALTY = Table[Hindrance]("penalty", "Penalty", 10, [
    Row("skills", span(1), Hindrance("skill checks", 5)),
    Row("saves", span(2), Hindrance("saving throws", 2)),
    Row("speed", span(3), Hindrance("speed", 10, unit=" ft")),
    Row("maneuvers", span(4), Hindrance("combat maneuvers")),
    Row("ac", span(5), Hindrance("AC")),
    Row("damage", span(6), Hindrance("damage", two_handed_multiplier=2)),
    Row("attack", span(7), Hindrance("attack rolls")),
    Row("initiative", span(8), Hindrance("initiative", 5)),
    Row("max_hp", span(9), Hindrance("maximum HP", 5)),
    Row(FREE_ATTACK, span(10), Hindrance("the attacker gets a free attack of opportunity")),
])  # fmt: skip

STATS = {row.id: row.effect for row in reversed(PENALTY.rows) if row.id != FREE_ATTACK}

# Each place, with its faces on the printed and the balanced table.
_PLACES = (
    ("right-lower-leg", "Right lower leg or foot", span(1), span(1)),
    ("left-lower-leg", "Left lower leg or foot", span(2), span(2)),
    ("right-upper-leg", "Right upper leg", span(3, 5), span(3, 4)),
    ("left-upper-leg", "Left upper leg", span(6, 7), span(5, 6)),
    ("groin", "Groin", span(8), span(7)),
    ("stomach", "Stomach", span(9), span(8)),
    ("torso", "Torso", span(10, 11), span(9, 10)),
    ("right-lower-arm", "Right lower arm or hand", None, span(11)),
    ("left-lower-arm", "Left lower arm or hand", None, span(12)),
    ("right-upper-arm", "Right upper arm", span(13, 14), span(13, 14)),
    ("left-upper-arm", "Left upper arm", span(15, 16), span(15, 16)),
    ("right-shoulder", "Right shoulder", span(17), span(17)),
    ("left-shoulder", "Left shoulder", span(18), span(18)),
    ("throat", "Throat", span(19), span(19)),
    ("head", "Head", span(20), span(20)),
)
PLACES = {id: name for id, name, _, _ in reversed(_PLACES)}

# A row lists its places; where it has two, a further die picks one.
_Spot = Row[tuple[str, ...]]
_EITHER_ARM = _Spot("lower-arm", span(12), ("left-lower-arm", "right-lower-arm"))
LOCATION = {
    "printed": Table[tuple[str, ...]]("location", "Location", 20, sorted(
        [_EITHER_ARM, *(_Spot(id, faces, (id,)) for id, _, faces, _ in _PLACES if faces)],
        key=lambda row: row.span.low,
    )),
    "balanced": Table[tuple[str, ...]]("location", "Location", 20, [
        Row(id, faces, (id,)) for id, _, _, faces in _PLACES
    ]),
}  # fmt: skip


class Boost(NamedTuple):
    """A bonus of `amount` to `stat`, or the thing that `words` describes."""

    kind: Literal["bonus", "once", "lasting", "hp", "event"]
    stat: str = ""
    amount: int = 0
    words: str = ""


ABILITY_BOOST = "STR, DEX and CON"

BOOST = Table[Boost]("boost", "Morale Boost", 20, [
    Row("skills", span(1), Boost("bonus", "skills", 2)),
    Row("saves", span(2), Boost("bonus", "saves", 2)),
    Row("move-once", span(3), Boost("once", words="an extra move action")),
    Row("abilities-1", span(4), Boost("bonus", ABILITY_BOOST, 1)),
    Row("deflect", span(5), Boost("once", words="deflect a hit, before its damage is rolled")),
    Row("speed", span(6), Boost("bonus", "speed", 10)),
    Row("maneuvers-1", span(7), Boost("bonus", "maneuvers", 1)),
    Row("ac-1", span(8), Boost("bonus", "ac", 1)),
    Row("damage-1", span(9), Boost("bonus", "damage", 1)),
    Row("attack-1", span(10), Boost("bonus", "attack", 1)),
    Row("free-attack", span(11), Boost(
        "once", words="a free attack on their turn (two, if they last attacked with two weapons)"
    )),
    Row("abilities-2", span(12), Boost("bonus", ABILITY_BOOST, 2)),
    Row("maneuvers-2", span(13), Boost("bonus", "maneuvers", 2)),
    Row("ac-2", span(14), Boost("bonus", "ac", 2)),
    Row("damage-2", span(15), Boost("bonus", "damage", 2)),
    Row("attack-2", span(16), Boost("bonus", "attack", 2)),
    Row("hit-points", span(17), Boost("hp", amount=5, words="any past the maximum are temporary")),
    Row("initiative", span(18), Boost(
        "bonus", "initiative", 10, "may mean two turns in a round, or none"
    )),
    Row("move", span(19), Boost("lasting", words="an extra move action every turn")),
    Row("special-event", span(20), Boost("event", words="Special Event")),
])  # fmt: skip

SETBACKS = {
    "Inferior": "Loses 50–100% of its HP, is knocked out, surrenders or is otherwise out of it",
    "Equal": "Loses 10–30% of its HP or two hits' worth, goes prone, or is stunned for a round",
    "Superior": "Loses HP as an equal would, drops one or more weapons, or has some armour broken",
}

DRESSING_HOURS = 12
DRESSING_DC = 15
BANDAGE_CP = 1
TAKE_TEN = 10
INFECTION_BASE_DC = 5
DEAD_AT_HP = -10  # in 3.5; Pathfinder uses the CON score


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def infection_dc(hours_undressed: int) -> int:
    return INFECTION_BASE_DC + hours_undressed // 2


class Rest(NamedTuple):
    label: str
    hours: int
    hp_per_level: int


RESTS = {"night": Rest("A night's rest", 8, 1), "bed": Rest("A full day in bed", 24, 2)}
LONG_TERM_CARE = 2
