"""Grievous Wounds with no party: deal, then reveal."""

from dataclasses import replace

from rules_py.core.actions import action
from rules_py.core.dice import Dice
from rules_py.core.fields import Args, flag, folded
from rules_py.core.report import Step
from rules_py.core.sheet import Sheet, Viewer, face_up
from rules_py.core.system import Roller
from rules_py.grievous import falling, hints, inputs, rules, view
from rules_py.grievous.actions import hero_from
from rules_py.grievous.falling import Table
from rules_py.grievous.options import Options
from rules_py.grievous.state import Character, Party
from rules_py.grievous.tables import ROW_OF

_NOBODY = Character(1, "The character")
_FORM = (
    inputs.LEVEL,
    inputs.SURVIVED,
    inputs.GAMBLE,
    *folded("Scores", *inputs.SCORES, inputs.TOUGHENED),
    *folded("Cause", inputs.CAUSE, inputs.SAVE, inputs.HAZARD),
    *folded("Deck", flag("physical", "Use my own deck, and type the cards at the reveal")),
)


def _table_is_clear(scene: Table) -> str | None:
    return "Resolve the cards on the table, or put them back." if scene.who.fall else None


@action("Deal", place="main", form=_FORM, needs=[_table_is_clear])
def deal(scene: Table, args: Args) -> str:
    scene.put(replace(_NOBODY, hero=hero_from(args)))
    scene.share(deck="physical" if args["physical"] else "virtual")
    return falling.drop(scene, args, args["gamble"])


@action("Put the cards back", place="more", needs=[falling.is_down])
def put_back(scene: Table, args: Args) -> str:
    scene.put(_NOBODY)
    return "The cards go back to the deck."


def _sheet(party: Party, who: Character, viewer: Viewer) -> Sheet:
    if who.fall or not who.scars:
        return {"cards": view.hand(who.fall, viewer)}
    scar, stats = who.scars[-1], view.scores(who)
    for stat in stats:
        change = scar.changes.get(stat["label"].lower())
        if change:
            stat["was"] = str(int(stat["value"]) - change)
            stat["tone"] = "good" if change > 0 else "bad"
    return {"cards": [face_up(card) for card in scar.cards], "stats": stats}


def draw_from_key(options: Options, dice: Dice) -> Step:
    """Look a card up in the key. It comes from a deck of its own, so it hints at no held card."""
    card = dice.draw("Key card")
    text, row = f"{card}: {rules.effect_of(card, options)}.", ROW_OF[card]
    return Step(text, row=f"cards/{row.id}", cards=(card,), aside=row.fiction)


ROLLER = Roller(
    _NOBODY,
    deal,
    (falling.reveal, falling.discard, put_back),
    _sheet,
    lambda party, args: {"chance": hints.before_deal(hero_from(args), args, party.options)},
)
