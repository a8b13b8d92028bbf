"""Everything that a GM can do in an Incapacitation and Death campaign."""

from collections.abc import Sequence
from typing import get_args

from rules_py.core import roster
from rules_py.core.actions import action, is_active
from rules_py.core.fields import Args, Field, choice, folded, number
from rules_py.core.roster import NAME, prefilled
from rules_py.savage import dying, initiative, inputs, rules, tables
from rules_py.savage.state import Character, State, Table

_TRAITS = (inputs.SPIRIT, inputs.VIGOR)
_EDGES = folded(
    "Edges", inputs.DRAW, inputs.QUICK, inputs.MODIFIER.but(label="Bonus on Stabilization checks")
)


def _is_not_dying(scene: Table) -> str | None:
    return f"{scene.who.name} is Dying." if scene.who.state == "dying" else None


@action(
    "Level up",
    form=lambda scene: prefilled(scene.who, *_TRAITS, *_EDGES),
    needs=[is_active, _is_not_dying],
)
def level_up(scene: Table, args: Args) -> str:
    changed = roster.differences(level_up.fields(scene), args)
    who = scene.update(**args)
    rules.read_bleed_out(who.bleed_out, who.die)
    advances = f"{who.name} advances{': ' * bool(changed)}{'; '.join(changed)}."
    return f"{advances} Bleed Out kills at {who.die.sides}."


def _everything(scene: Table) -> Sequence[Field]:
    who = scene.who
    minutes = None if who.wakes_at is None else max(0, who.wakes_at - scene.party.clock)
    wounds = number("wounds", "Wounds", min(who.wounds, tables.MOST_WOUNDS), 0, tables.MOST_WOUNDS)
    return (
        *prefilled(
            who, NAME, choice("state", "State", {one: one.capitalize() for one in get_args(State)})
        ),
        wounds.but(when=("state", ("conscious",))),
        number(
            "minutes",
            "Wakes in minutes",
            minutes,
            0,
            100_000,
            optional=True,
            when=("state", ("stabilized",)),
        ),
        *prefilled(who, inputs.BLEED_OUT, inputs.BENNIES, inputs.FATIGUE, *_TRAITS, *_EDGES),
    )


def _correct(scene: Table, args: Args) -> None:
    values, state = dict(args), args["state"]
    minutes = values.pop("minutes")
    values["wakes_at"] = (
        None if state != "stabilized" or minutes is None else scene.party.clock + minutes
    )
    values["wounds"] = args["wounds"] if state == "conscious" else tables.DYING_WOUNDS
    who = scene.update(failing=scene.who.failing and state == "dying", **values)
    if who.standing == "active":
        rules.read_bleed_out(who.bleed_out, who.die)


def _revive(scene: Table) -> None:
    most = scene.who.die.sides - 1
    if scene.who.bleed_out > most:
        scene.say(f"{scene.update(bleed_out=most).name} has Bleed Out {most}, just short of death.")


ACTIONS = (
    *dying.ACTIONS,
    *initiative.ACTIONS,
    dying.advance_time,
    level_up,
    roster.correction("correct", "Correct by hand", _everything, _correct),
    *roster.leaving(_is_not_dying, revive=_revive, turn_order=initiative.turn_order),
    *roster.recruiting(
        (*_TRAITS, inputs.BENNIES.but(default=3), *_EDGES),
        (*_TRAITS, inputs.BENNIES.but(default=2)),
        lambda id, args: Character(id, **args),
    ),
    roster.set_options,
    roster.note,
)
