"""The tables of Incapacitation and Death, as they are printed."""

from rules_py.core.chance import percent
from rules_py.core.listing import Line, Listing
from rules_py.core.words import count, signed
from rules_py.savage import tables
from rules_py.savage.odds import find_odds
from rules_py.savage.options import Options
from rules_py.savage.traits import Trait


def _states(options: Options) -> Listing:
    hit = "; so does each hit that wounds" * (options.dying_damage == "bleeds")
    rows = {
        "conscious": ("Conscious", f"Up to {count(tables.MOST_WOUNDS, 'wound')}", "Plays as usual"),
        "dying": (
            "Dying",
            "Any wound beyond that",
            f"Unconscious. One Stabilization check each round; a failure adds 1 to Bleed Out{hit}",
        ),
        "stabilized": (
            "Stabilized",
            "A check succeeds",
            f"Unconscious but safe. Wakes in 1d{tables.WAKING_DIE} hours "
            f"with {count(tables.MOST_WOUNDS, 'wound')}",
        ),
        "dead": ("Dead", "Bleed Out equals the die's sides", "No more checks"),
    }
    lines = tuple(Line(*row) for row in rows.items())
    return Listing("states", "The four states", ("State", "When", "What follows"), lines)


def _modifiers() -> Listing:
    fatigue = " or ".join(signed(-level) for level in range(1, tables.MOST_FATIGUE + 1))
    rows = {
        "wounds": ("Wounds, always", signed(tables.WOUND_PENALTY)),
        "fatigue": ("Fatigue", fatigue),
        "joker": ("A Joker this round", signed(tables.JOKER_BONUS)),
        "edges": (f"Edges, or a trait above d{tables.TRAIT_DICE[-1]}", "As they give"),
    }
    note = (
        f"Roll the lower of Spirit and Vigor with a d{tables.WILD_DIE} Wild Die, "
        f"and keep the higher. {tables.TARGET} or more succeeds; double 1s always fail."
    )
    lines = tuple(Line(*row) for row in rows.items())
    return Listing("modifiers", "The Stabilization check", ("Modifier", "Amount"), lines, note=note)


def _dice(options: Options) -> Listing:
    def line(die: Trait) -> Line:
        odds = find_odds(die, die, options=options)
        return Line(
            str(die), (str(die), str(die.sides), percent(odds.success), percent(odds.death))
        )

    lines = tuple(line(Trait(sides)) for sides in tables.TRAIT_DICE)
    columns = ("Die", "Dead at Bleed Out", "One check succeeds", "Death")
    note = "Chances are for the wound penalty alone, with no Benny and no help."
    return Listing("dice", "By die type", columns, lines, note=note)


def _help(options: Options) -> Listing:
    success, raised = (tables.DYING_WOUNDS - healed for healed in tables.WOUNDS_HEALED.values())
    wakes = f"Wakes with {count(success, 'wound')}, or {raised} on a raise"
    rows = {
        "spell": ("Healing spell", wakes, wakes),
        "first-aid": ("First Aid", "Too slow to help", wakes),
    }
    clears = "on waking" if options.bleed_reset == "waking" else "only when every wound is healed"
    lines = tuple(Line(*row) for row in rows.items())
    columns = ("A success at", "While Dying", "While Stabilized")
    return Listing("help", "Help from friends", columns, lines, note=f"Bleed Out clears {clears}.")


def listings(options: Options) -> tuple[Listing, ...]:
    """Every table, in the order of play."""
    return _states(options), _modifiers(), _dice(options), _help(options)
