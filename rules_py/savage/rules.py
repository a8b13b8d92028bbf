"""The Stabilization check, and the slide from Dying to Stabilized or Dead."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules_py.core.dice import Dice, Roll
from rules_py.core.errors import InvalidInputError
from rules_py.core.report import Report, Step
from rules_py.core.words import added, count, number
from rules_py.savage import inputs, tables
from rules_py.savage.options import Options
from rules_py.savage.traits import Trait


@dataclass(frozen=True)
class Check(Report):
    """One roll of the trait die and the Wild Die.

    Attributes:
        total: The higher die, with its aces and every modifier.
        success: Whether it stabilizes.
        critical: Whether both dice showed 1.
    """

    total: int = 0
    success: bool = False
    critical: bool = False


@dataclass(frozen=True)
class Ordeal(Report):
    """Every check of a Dying character, to the end.

    Attributes:
        state: `stabilized` or `dead`.
        bleed_out: The counter at the end.
        checks: Each roll, rerolls included.
        bennies: The Bennies left.
    """

    state: Literal["stabilized", "dead"] = "dead"
    bleed_out: int = 0
    checks: tuple[Check, ...] = ()
    bennies: int = 0


def check_die(spirit: Trait | str | int, vigor: Trait | str | int) -> Trait:
    """The lower of Spirit and Vigor. Its sides are also the Bleed Out that kills."""
    return min(Trait.read(spirit, "spirit"), Trait.read(vigor, "vigor"))


def modifiers(die: Trait, other: int = 0, fatigue: int = 0, joker: bool = False) -> dict[str, int]:
    """Everything that is added to a Stabilization check, by name."""
    every = {
        "wounds": tables.WOUND_PENALTY,
        f"for {die}": die.bonus,
        "Fatigue": -fatigue,
        "Joker": tables.JOKER_BONUS * joker,
        "other": other,
    }
    return {name: amount for name, amount in every.items() if amount}


def may_reroll(critical: bool, options: Options) -> bool:
    return not critical or options.edition == "deluxe"


def _acing(sides: int, label: str, dice: Dice) -> tuple[int, Step]:
    rolls: list[Roll] = [dice.roll(sides, label)]
    while rolls[-1].face == sides:
        rolls.append(dice.roll(sides, label))
    total = sum(roll.face for roll in rolls)
    aces = f" aces: {' + '.join(str(roll.face) for roll in rolls)} =" if len(rolls) > 1 else ":"
    return total, Step(f"{label}{aces} {total}.", tuple(rolls))


def check(die: Trait, added_on: Mapping[str, int], dice: Dice) -> Check:
    trait, trait_step = _acing(die.sides, "Trait die", dice)
    wild, wild_step = _acing(tables.WILD_DIE, "Wild Die", dice)
    total = max(trait, wild) + sum(added_on.values())
    critical = trait == wild == 1
    success = total >= tables.TARGET and not critical
    raised = total >= tables.TARGET + tables.RAISE
    verdict = ("a raise" if raised else "a success") if success else "a failure"
    summary = "Double 1s, a critical failure." if critical else f"Total {number(total)}, {verdict}."
    terms = "".join(f"{added(amount)} {name}" for name, amount in added_on.items())
    working = f"{max(trait, wild)}{terms} = {number(total)}, against {tables.TARGET}"
    last = Step(
        f"{working}: {'double 1s always fail' if critical else verdict}.", row=f"dice/d{die.sides}"
    )
    steps = (trait_step, wild_step, last)
    return Check(summary, steps, "good" if success else "bad", total, success, critical)


def roll_check(
    spirit: Trait | str | int = "d6",
    vigor: Trait | str | int = "d6",
    *,
    modifier: int = 0,
    fatigue: int = 0,
    joker: bool = False,
    dice: Dice | None = None,
) -> Check:
    """Roll one Stabilization check. `modifier` comes on top of the wound penalty.

    >>> roll_check("d6", "d8", dice=Dice(faces="6 1 2")).summary
    'Total 4, a success.'
    """
    die = check_die(spirit, vigor)
    added_on = modifiers(die, inputs.MODIFIER.read(modifier), inputs.FATIGUE.read(fatigue), joker)
    return check(die, added_on, dice or Dice())


def read_bleed_out(typed: object, die: Trait) -> int:
    """Read the counter of someone who is still alive."""
    bleed_out: int = inputs.BLEED_OUT.read(typed)
    if bleed_out >= die.sides:
        raise InvalidInputError(
            f"Bleed Out must be from 0 to {die.sides - 1}: a {die} is dead at {die.sides}.",
            "bleed_out",
        )
    return bleed_out


def stabilize(
    spirit: Trait | str | int = "d6",
    vigor: Trait | str | int = "d6",
    *,
    modifier: int = 0,
    fatigue: int = 0,
    joker: bool = False,
    bennies: int = 0,
    bleed_out: int = 0,
    options: Options | None = None,
    dice: Dice | None = None,
) -> Ordeal:
    """Roll checks until one succeeds or the character dies.

    Each Benny is spent on the first failure that allows it. A `joker` lasts one round, so it
    helps the first check alone.

    >>> ordeal = stabilize("d6", "d8", dice=Dice(faces="3 5  6 1 2"))
    >>> ordeal.summary
    'Stabilized on check 2, with Bleed Out 1 of 6.'
    """
    options, dice, die = options or Options(), dice or Dice(), check_die(spirit, vigor)
    modifier, fatigue = inputs.MODIFIER.read(modifier), inputs.FATIGUE.read(fatigue)
    bennies, first = inputs.BENNIES.read(bennies), read_bleed_out(bleed_out, die)
    checks: list[Check] = []
    steps: list[Step] = []
    for nth, failures in enumerate(range(first, die.sides), 1):
        steps.append(Step(f"Check {nth}, on a {die}."))
        added_on = modifiers(die, modifier, fatigue, joker and nth == 1)
        while True:
            checks.append(result := check(die, added_on, dice))
            steps += result.steps
            if result.success:
                summary = f"Stabilized on check {nth}, with Bleed Out {failures} of {die.sides}."
                steps.append(Step(f"Left alone, wakes in 1d{tables.WAKING_DIE} hours."))
                return Ordeal(
                    summary, tuple(steps), "good", "stabilized", failures, tuple(checks), bennies
                )
            if not (bennies and may_reroll(result.critical, options)):
                break
            bennies -= 1
            steps.append(
                Step(f"A Benny rerolls both dice; {count(bennies, 'Benny', 'Bennies')} left.")
            )
        steps.append(Step(f"Bleed Out {failures + 1} of {die.sides}."))
    summary = f"Dead, with Bleed Out {die.sides} of {die.sides}."
    return Ordeal(summary, tuple(steps), "grave", "dead", die.sides, tuple(checks), bennies)
