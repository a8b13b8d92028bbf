"""The tables of Wounds, as they are printed."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from rules_py.core.listing import Line, Listing
from rules_py.core.tables import Table
from rules_py.core.words import capital, number, series, signed
from rules_py.d20 import rules, tables
from rules_py.d20.options import Options
from rules_py.d20.threshold import WAYS
from rules_py.d20.wounds import eased

Effect = TypeVar("Effect")


def _rolled(
    table: Table[Effect],
    columns: tuple[str, ...],
    cells: Callable[[Effect], tuple[str, ...]],
    note: str = "",
) -> Listing:
    lines = (
        Line(
            row.id,
            (str(row.span), *cells(row.effect)),
            row.span,
            Fraction(sum(map(row.span.covers, range(1, table.die + 1))), table.die),
        )
        for row in table
    )
    return Listing(table.id, table.title, columns, tuple(lines), table.die, note)


def _band(effect: tables.Boosts | tables.Injury) -> tuple[str, ...]:
    if isinstance(effect, tables.Boosts):
        return rules.spell_band(effect), ""
    penalty = signed(effect.penalty) if effect.penalty else "None: roleplay it"
    save = f", Fort DC {effect.fort_dc}" if effect.fort_dc else ""
    return f"Wound of {rules.spell_points(effect)}", penalty + save


def _hindrance(effect: tables.Hindrance) -> tuple[str, ...]:
    if effect == tables.PENALTY[tables.FREE_ATTACK].effect:
        return f"{capital(effect.label)}; roll again", ""
    times = f"× {effect.multiplier}{effect.unit}" * (effect.multiplier > 1)
    two_handed = f"× {effect.two_handed_multiplier} if two-handed" * (
        effect.two_handed_multiplier > 1
    )
    return capital(effect.label), times + two_handed


def _place(places: tuple[str, ...]) -> tuple[str, ...]:
    if len(places) == 1:
        return (tables.PLACES[places[0]],)
    sides = (f"{face}, {tables.PLACES[id].lower()}" for face, id in enumerate(places, 1))
    return (f"Roll a d{len(places)}: {'; '.join(sides)}",)


def _boost(boost: tables.Boost) -> tuple[str, ...]:
    aside = f"; {boost.words}" * bool(boost.amount and boost.words)
    return (capital(rules.spell_boost(boost)) + aside,)


def _failure(failure: tables.Failure) -> str:
    if failure.ailment == "stunned":
        return f"Stunned for {failure.rounds} round{'s' * (failure.rounds != 1)}"
    tended = f"{tables.WAKING_MINUTES} minutes after a DC {failure.heal_dc} Heal check"
    if failure.hours:
        force = f"Waking by force deals {tables.FORCED_WAKING_DAMAGE} to the higher of CON and INT"
        return f"Unconscious for {failure.hours} hours, or until {tended}. {force}"
    return f"Shock (DC {failure.from_dc} save only): unconscious until {tended}"


def _plain(
    id: str, title: str, columns: tuple[str, ...], rows: dict[str, tuple[str, ...]], note: str = ""
) -> Listing:
    return Listing(id, title, columns, tuple(Line(*row) for row in rows.items()), note=note)


def _healing() -> Listing:
    parts = (tables.LARGEST_PART, tables.LARGEST_PART + 1)
    easing = series(f"{number(part)} becomes {number(eased(part))}" for part in parts)
    rows: dict[str, tuple[str, ...]] = {
        "open": ("Under half", "Open", "In full"),
        "closed": ("Half or more", "Closed", f"{easing}, before multipliers"),
        "scar": ("All", "A scar", "Gone"),
    }
    return _plain(
        "healing", "Healing a wound", ("Points healed", "The wound is", "Penalties"), rows
    )


def _rest() -> Listing:
    def rate(times: int) -> str:
        return f"{times} × level" if times > 1 else "Level"

    rows: dict[str, tuple[str, ...]] = {
        id: (rest.label, rate(rest.hp_per_level), rate(rest.hp_per_level * tables.LONG_TERM_CARE))
        for id, rest in tables.RESTS.items()
    }
    note = "Nonlethal damage heals by the character's level each hour."
    return _plain("rest", "Natural healing", ("Rest", "Points", "With long-term care"), rows, note)


def _care(options: Options) -> Listing:
    hours = tables.DRESSING_HOURS
    lifts = "; success also lifts its penalties" * (options.heal_check == "clears")
    marks = ", ".join(str(tables.infection_dc(hours * nth)) for nth in (1, 2, 3))
    rows: dict[str, tuple[str, ...]] = {
        "dressing": (
            "Dressing",
            f"Within every {hours} hours",
            f"Heal DC {tables.DRESSING_DC} and a bandage ({tables.BANDAGE_CP} cp) "
            f"for each wound{lifts}",
        ),
        "infection": (
            "Infection",
            f"At each missed {hours}-hour mark",
            f"Fort DC {tables.INFECTION_BASE_DC} + half the hours undressed: {marks} …",
        ),
    }
    return _plain("care", "Care of open wounds", ("What", "When", "Roll"), rows)


def _hit_points(options: Options) -> Listing:
    dead = "Minus the CON score" if options.edition == "pathfinder" else number(tables.DEAD_AT_HP)
    rows: dict[str, tuple[str, ...]] = {
        "staggered": ("Equal to nonlethal damage", "Staggered"),
        "knocked-out": ("Below nonlethal damage", "Knocked out"),
        "disabled": ("0", "Disabled"),
        "dying": ("Below 0", "Dying"),
        "dead": (f"{dead} or lower", "Dead"),
    }
    return _plain("hit-points", "Hit points", ("Current HP", "State"), rows)


def listings(options: Options) -> tuple[Listing, ...]:
    """Every table, in the order of play."""
    feats = f"+1 each. Hardy: {series(tables.HARDY_FEATS)}. Nimble: {series(tables.NIMBLE_FEATS)}."
    parts = (
        f"Split a heavier penalty into parts of {number(tables.LARGEST_PART)}, and reroll repeats."
    )
    fort = tables.FORT_FAILURE
    return (
        _plain(
            "threshold",
            "Threshold: the highest of",
            ("Row", "Value"),
            {id: tuple(way) for id, way in WAYS.items()},
            f"Feats give {feats}",
        ),
        _rolled(
            tables.WOUND_ROLL,
            ("d100 + E", "Result", "Penalty"),
            _band,
            "T is the threshold, and E the damage beyond it. Chances are for an excess of 0.",
        ),
        _rolled(tables.PENALTY, ("d10", "Affects", "Multiplier"), _hindrance, parts),
        _rolled(tables.LOCATION[options.location], ("d20", "Location"), _place),
        _plain(
            fort.id,
            fort.title,
            ("Failed by", "Effect"),
            {row.id: (str(row.span), _failure(row.effect)) for row in fort},
        ),
        _rolled(tables.BOOST, ("d20", "Boost"), _boost),
        _plain(
            "event",
            "Special Event",
            ("Foe", "A fitting setback"),
            {foe.lower(): (foe, setback) for foe, setback in tables.SETBACKS.items()},
        ),
        _healing(),
        _rest(),
        _care(options),
        _hit_points(options),
    )
