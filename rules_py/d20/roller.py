"""Wounds with no party: one blow, and the whole chain that follows."""

from dataclasses import replace
from typing import Any

from rules_py.core.actions import action
from rules_py.core.dice import Dice
from rules_py.core.fields import Args, choice, folded
from rules_py.core.report import Step
from rules_py.core.sheet import Sheet, Viewer
from rules_py.core.system import Roller, TableRoll
from rules_py.core.words import capital
from rules_py.d20 import hints, inputs, rules, tables, turns, view
from rules_py.d20.effects import take_result, victim
from rules_py.d20.options import Options
from rules_py.d20.state import Character, Party, Table
from rules_py.d20.threshold import WAYS, work_out

_NOBODY = Character(1, "The character")
_BLOWS = {
    "hit": "Hit",
    "crit": "Critical hit",
    "risk": "Risk: hit",
    "risk_missed": "Risk: miss",
    "mortal": "Mortal Wound",
}
_WORKSHEET = "Find threshold"
_FORM = (
    choice("blow", "What happened", _BLOWS),
    inputs.DAMAGE.but(default=12, when=("blow", ("hit", "crit", "risk"))),
    inputs.THRESHOLD.but(default=8),
    inputs.FORT,
    *folded(_WORKSHEET, *(field for field in inputs.WORKSHEET if field is not inputs.FORT)),
    *folded("Details", inputs.TWO_HANDED, inputs.SPEED, inputs.LOCATION),
)


@action("Roll wound", place="main", form=_FORM)
def roll_wound(scene: Table, args: Args) -> str:
    figures = {name: args[name] for name in ("level", "fort", "two_handed", "speed")}
    who = scene.put(replace(_NOBODY, own_threshold=args["threshold"], **figures))
    blow, options, dice = args["blow"], scene.party.options, scene.dice
    if blow == "mortal":
        result = rules.mortal(victim(who, args["location"]), options, dice)
    elif blow == "risk_missed":
        result = rules.roll_boosts(tables.RISK_REWARD, who.level, dice)
    else:
        taken = rules.Blow(
            who.threshold, args["damage"], blow == "crit", blow == "risk",
            who.fort, who.two_handed, who.level, args["location"],
        )  # fmt: skip
        result = rules.roll_wound(taken, options=options, dice=dice)
    return take_result(scene, result) + (" No HP are lost." if blow == "risk" else "")


def _sheet(party: Party, who: Character, viewer: Viewer) -> Sheet:
    wounds = [view.wound_item(wound, who.two_handed) for wound in who.wounds]
    return {
        "tags": view.condition_tags(party, who),
        "sections": [
            *view.boost_sections(who),
            {"id": "wounds", "title": "Wound", "items": wounds},
        ],
        "body": bool(wounds),
    }


def _preview(party: Party, args: Args) -> dict[str, Any]:
    found = work_out(*(args[field.name] for field in inputs.WORKSHEET))
    rows = [
        {"id": f"threshold/{id}", **WAYS[id]._asdict(), "value": value, "won": id in found.winners}
        for id, value in found.rows.items()
    ]
    worksheet = {"fold": _WORKSHEET, "field": "threshold", "value": found.value, "rows": rows}
    return {"chance": hints.before_roll(args, party.options), "worksheet": worksheet}


def _plain_wound_roll(options: Options, dice: Dice) -> Step:
    die = dice.roll(tables.WOUND_ROLL.die, tables.WOUND_ROLL.title)
    row = tables.WOUND_ROLL.look_up(die.face)
    text = f"Wound Roll, with no excess: {rules.spell_band(row.effect)}."
    return Step(text, (die,), tables.WOUND_ROLL.mark(row))


def _plain_penalty(options: Options, dice: Dice) -> Step:
    die = dice.roll(tables.PENALTY.die, tables.PENALTY.title)
    row = tables.PENALTY.look_up(die.face)
    times = f", × {row.effect.multiplier}" * (row.effect.multiplier > 1)
    return Step(capital(f"penalty: {row.effect.label}{times}."), (die,), tables.PENALTY.mark(row))


TABLE_ROLLS: dict[str, TableRoll] = {
    tables.WOUND_ROLL.id: _plain_wound_roll,
    tables.PENALTY.id: _plain_penalty,
    "location": lambda options, dice: rules.roll_location(options, dice)[1],
    tables.BOOST.id: lambda options, dice: rules.roll_boosts(tables.Boosts(1), None, dice).steps[0],
}

ROLLER = Roller(_NOBODY, roll_wound, (turns.pick_boost, turns.second_pick), _sheet, _preview)
