"""The Wound Roll, and the chain that follows it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_py.core.dice import Dice, Roll
from rules_py.core.report import Report, Step, Tone
from rules_py.core.tables import Row
from rules_py.core.words import added, capital, count, signed
from rules_py.d20 import inputs, tables
from rules_py.d20.options import Options
from rules_py.d20.tables import BOOST, FORT_FAILURE, PENALTY, WOUND_ROLL, Ailment, Injury, Throw
from rules_py.d20.wounds import Part, Wound, multiplied, spell_modifier, spell_modifiers


@dataclass(frozen=True)
class Blow:
    """Damage taken, and what the roll needs to know of whoever took it.

    Attributes:
        threshold: Their Wound Damage threshold.
        damage: The lethal damage, or the turn's tally of it.
        crit: Whether it was a critical hit.
        risk: Whether it landed under a Calculated Risk.
        fort: Their Fort save bonus.
        two_handed: Whether they wield a two-handed weapon.
        level: Their level, if known; it sizes the hit point boost.
        location: The GM's choice of location, in place of a roll.
    """

    threshold: int
    damage: int
    crit: bool = False
    risk: bool = False
    fort: int = 0
    two_handed: bool = False
    level: int | None = None
    location: str = "roll"

    def __post_init__(self) -> None:
        level = inputs.LEVEL.but(optional=True)
        for field in (inputs.THRESHOLD, inputs.DAMAGE, inputs.FORT, level, inputs.LOCATION):
            object.__setattr__(self, field.name, field.read(getattr(self, field.name)))


class Victim(NamedTuple):
    """A `Blow`'s figures once they are known to be sound; a tally may pass the limit on input."""

    threshold: int
    fort: int = 0
    two_handed: bool = False
    level: int | None = None
    location: str = "roll"


@dataclass(frozen=True)
class WoundRoll(Report):
    """What a blow did.

    Attributes:
        total: The d100 with any excess, or None if no roll was due.
        boosts: The d20 face of each Morale Boost.
        wound: The wound, if there is one.
        free_attack: Whether the attacker gets an attack of opportunity.
        condition: None, `stunned`, `unconscious` or `shock`.
        duration: The rounds stunned, or the hours unconscious if left alone.
    """

    total: int | None = None
    boosts: tuple[int, ...] = ()
    wound: Wound | None = None
    free_attack: bool = False
    condition: Ailment | None = None
    duration: int = 0


def roll_wound(
    blow: Blow, *, options: Options | None = None, dice: Dice | None = None
) -> WoundRoll:
    """Decide what a heavy blow does: a wound, or a surge of morale.

    >>> result = roll_wound(Blow(threshold=8, damage=23), dice=Dice(faces="78 10 8 8 5 18"))
    >>> result.summary
    'Left shoulder, 39 points: initiative −10, AC −2. The attacker gets a free attack.'
    >>> result.total, result.wound.penalties()
    (93, {'initiative': -10, 'ac': -2})
    """
    if not calls_for_roll(blow.damage, blow.threshold, blow.crit, blow.risk):
        return WoundRoll(f"No roll: {blow.damage} damage is under the threshold, {blow.threshold}.")
    return chain(_victim(blow), blow.damage, blow.risk, options or Options(), dice or Dice())


def mortal_wound(
    threshold: int,
    *,
    two_handed: bool = False,
    location: str = "roll",
    options: Options | None = None,
    dice: Dice | None = None,
) -> WoundRoll:
    """Roll the wound that follows a return from the dead or a Death Attack.

    >>> mortal_wound(8, dice=Dice(faces="7 3 20")).summary
    'Mortal Wound. Head, 32 points: attack rolls −2, speed −20 ft.'
    """
    victim = _victim(Blow(threshold, 0, two_handed=two_handed, location=location))
    return mortal(victim, options or Options(), dice or Dice())


def _victim(blow: Blow) -> Victim:
    return Victim(blow.threshold, blow.fort, blow.two_handed, blow.level, blow.location)


def calls_for_roll(damage: int, threshold: int, crit: bool = False, risk: bool = False) -> bool:
    return crit or risk or damage >= threshold


def excess_of(damage: int, threshold: int) -> int:
    return max(0, damage - threshold)


def roll_bonus(excess: int, risk: bool, options: Options) -> int:
    """What is added to the d100."""
    return 0 if risk and options.risk == "size_only" else excess


def wound_points(injury: Injury, threshold: int, excess: int) -> int:
    return injury.thresholds * threshold + excess * injury.adds_excess


def spell_points(injury: Injury) -> str:
    """Write a row's wound points as a formula: "3T + E"."""
    return f"{injury.thresholds if injury.thresholds > 1 else ''}T{' + E' * injury.adds_excess}"


def spell_band(effect: tables.Boosts | Injury) -> str:
    if isinstance(effect, tables.Boosts):
        return count(effect.number, "Morale Boost")
    penalty = f" at {signed(effect.penalty)}" if effect.penalty else ", to roleplay"
    save = f", Fort DC {effect.fort_dc}" if effect.fort_dc else ""
    return f"a wound of {spell_points(effect)}{penalty}{save}"


def chain(victim: Victim, damage: int, risk: bool, options: Options, dice: Dice) -> WoundRoll:
    """Make a Wound Roll that is known to be due."""
    excess = excess_of(damage, victim.threshold)
    bonus = roll_bonus(excess, risk, options)
    die = dice.roll(WOUND_ROLL.die, WOUND_ROLL.title)
    total = die.face + bonus
    row = WOUND_ROLL.look_up(total)
    sum_ = f"{die.face} + {bonus} excess = {total}" if bonus else str(total)
    text = f"Wound Roll {sum_}: {spell_band(row.effect)}."
    figures = f"Threshold (T) {victim.threshold}, damage {damage}, excess (E) {excess}."
    first = Step(text, (die,), WOUND_ROLL.mark(row), aside=figures)
    if isinstance(row.effect, tables.Boosts):
        result = roll_boosts(row.effect, victim.level, dice)
    else:
        result = _injure(row.effect, victim, excess, options, dice)
    return replace(result, total=total, steps=(first, *result.steps))


def mortal(victim: Victim, options: Options, dice: Dice) -> WoundRoll:
    result = _injure(tables.MORTAL_WOUND, victim, 0, options, dice)
    first = Step(f"Mortal Wound: {spell_band(tables.MORTAL_WOUND)}. No Heal check lifts it.")
    return replace(
        result,
        summary=f"Mortal Wound. {result.summary}",
        steps=(first, *result.steps),
        tone="grave",
        wound=result.wound and replace(result.wound, mortal=True),
    )


def spell_boost(boost: tables.Boost, level: int | None = None) -> str:
    if boost.kind == "bonus":
        return spell_modifier(boost.stat, boost.amount)
    if boost.kind == "hp":
        # A roller's level may be a default that nobody looked at, so the sum shows its level.
        known = f" ({boost.amount + level} at level {level})" if level else ""
        return f"{boost.amount} + level HP{known}"
    return f"once, {boost.words}" if boost.kind == "once" else boost.words


def boost_step(row: Row[tables.Boost], level: int | None, rolls: tuple[Roll, ...] = ()) -> Step:
    boost = row.effect
    asides = {"event": "the GM invents a stroke of luck, and the player picks a boost"}
    aside = asides.get(boost.kind, boost.words if boost.amount else "")
    text = f"Morale Boost: {spell_boost(boost, level)}."
    return Step(text, rolls, BOOST.mark(row), aside=aside and f"{capital(aside)}.")


def roll_boosts(boosts: tables.Boosts, level: int | None, dice: Dice) -> WoundRoll:
    rolls = [dice.roll(BOOST.die, BOOST.title) for _ in range(boosts.number)]
    rows = [BOOST.look_up(roll.face) for roll in rolls]
    steps = (boost_step(row, level, (roll,)) for row, roll in zip(rows, rolls, strict=True))
    gained = "; ".join(spell_boost(row.effect, level) for row in rows)
    summary = f"Morale Boost{'s' * (len(rows) > 1)}: {gained}."
    return WoundRoll(summary, tuple(steps), "good", boosts=tuple(roll.face for roll in rolls))


def split(penalty: int) -> list[int]:
    """Break a heavy penalty into parts, each for a different thing."""
    whole, rest = divmod(penalty, tables.LARGEST_PART)
    return [tables.LARGEST_PART] * whole + [rest] * bool(rest)


def _roll_parts(penalty: int, two_handed: bool, dice: Dice) -> tuple[list[Part], bool, list[Step]]:
    parts: list[Part] = []
    steps: list[Step] = []
    amounts, came_up = split(penalty), set()
    while len(parts) < len(amounts):
        die = dice.roll(PENALTY.die, PENALTY.title)
        row = PENALTY.look_up(die.face)
        if row.id in came_up:
            steps.append(Step("A repeat: roll again.", (die,)))
            continue
        came_up.add(row.id)
        if row.id == tables.FREE_ATTACK:
            text = f"{capital(row.effect.label)}; roll again."
        else:
            part = Part(row.id, amounts[len(parts)])
            parts.append(part)
            amount = multiplied(part.stat, part.amount, two_handed)
            working = f" ({signed(part.amount)} × {amount // part.amount})" * (
                amount != part.amount
            )
            text = f"Penalty: {spell_modifier(part.stat, amount)}{working}."
        steps.append(Step(text, (die,), PENALTY.mark(row)))
    return parts, tables.FREE_ATTACK in came_up, steps


def roll_location(options: Options, dice: Dice, chosen: str = "roll") -> tuple[str, Step]:
    table = tables.LOCATION[options.location]
    rolls: tuple[Roll, ...] = ()
    if chosen == "roll":
        rolls = (dice.roll(table.die, table.title),)
        places = table.look_up(rolls[0].face).effect
        place = places[0]
        if len(places) > 1:
            rolls += (side := dice.roll(len(places), "Left or right"),)
            place = places[side.face - 1]
    else:
        place = chosen
    row = next(row for row in table if place in row.effect)
    text = f"Location{', chosen by the GM' * (not rolls)}: {tables.PLACES[place].lower()}."
    return place, Step(text, rolls, table.mark(row))


def failed_by(face: int, bonus: int, dc: int) -> int:
    """How far a saving throw falls short; 0 for a save."""
    short = dc - face - bonus
    return 0 if face == tables.D20 else max(short, 1 if face == 1 else 0)


def failure_row(short: int, dc: int) -> Row[tables.Failure]:
    """The worst row that a failure reaches and its DC allows."""
    return [row for row in FORT_FAILURE if row.span.low <= short and row.effect.from_dc <= dc][-1]


def throw(what: Throw, label: str, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
    rolls = tuple(dice.roll(what.sides, label) for _ in range(what.number))
    return sum(roll.face for roll in rolls) * what.times, rolls


def saving_throw(label: str, bonus: int, dc: int, dice: Dice) -> tuple[int, Step]:
    die = dice.roll(tables.D20, label)
    short = failed_by(die.face, bonus, dc)
    natural = f", a natural {die.face}" * (die.face in (1, tables.D20))
    result = f"fails by {short}" if short else "saves"
    sum_ = f"{die.face}{added(bonus)} = {signed(die.face + bonus).lstrip('+')}{natural}"
    return short, Step(f"{label} against DC {dc}: {sum_}, {result}.", (die,))


def _fort_save(result: WoundRoll, bonus: int, dc: int, dice: Dice) -> WoundRoll:
    short, step = saving_throw("Fort save", bonus, dc, dice)
    if not short:
        return replace(
            result, summary=f"{result.summary} Fort save made.", steps=(*result.steps, step)
        )
    row = failure_row(short, dc)
    failure = row.effect
    rolls: tuple[Roll, ...] = ()
    duration = 0
    if failure.ailment == "stunned":
        if isinstance(failure.rounds, Throw):
            duration, rolls = throw(failure.rounds, "Rounds stunned", dice)
        else:
            duration = failure.rounds
        words = f"Stunned for {count(duration, 'round')}."
    elif failure.hours:
        duration, rolls = throw(failure.hours, "Hours unconscious", dice)
        words = f"Unconscious for {count(duration, 'hour')}, unless tended."
    else:
        words = "In shock."
    aside = f"A DC {failure.heal_dc} Heal check wakes them in {tables.WAKING_MINUTES} minutes."
    effect = Step(words, rolls, FORT_FAILURE.mark(row), aside=aside if failure.heal_dc else "")
    return replace(
        result,
        summary=f"{result.summary} {words}",
        steps=(*result.steps, step, effect),
        tone="grave",
        condition=failure.ailment,
        duration=duration,
    )


def _injure(injury: Injury, victim: Victim, excess: int, options: Options, dice: Dice) -> WoundRoll:
    parts, free_attack, steps = _roll_parts(injury.penalty, victim.two_handed, dice)
    place, where = roll_location(options, dice, victim.location)
    wound = Wound(wound_points(injury, victim.threshold, excess), place, tuple(parts))
    penalties = spell_modifiers(wound.penalties(victim.two_handed)) or "no penalty"
    summary = f"{wound.location}, {count(wound.points, 'point')}: {penalties}."
    summary += " The attacker gets a free attack." * free_attack
    tone: Tone = "bad"
    result = WoundRoll(summary, (*steps, where), tone, wound=wound, free_attack=free_attack)
    return _fort_save(result, victim.fort, injury.fort_dc, dice) if injury.fort_dc else result
