"""Everything that a GM can do in a Wounds campaign."""

from collections.abc import Sequence
from dataclasses import replace

from rules_py.core import roster
from rules_py.core.actions import action, is_active
from rules_py.core.fields import Args, Field, choice, flag, folded, many, number
from rules_py.core.party import find, swap, without
from rules_py.core.roster import NAME, prefilled
from rules_py.core.words import MINUTES_AN_HOUR, capital
from rules_py.core.words import number as spell
from rules_py.d20 import blows, care, downtime, inputs, rules, tables, turns
from rules_py.d20.effects import set_wounds
from rules_py.d20.inputs import MOST_DAMAGE
from rules_py.d20.state import Character, Condition, Table
from rules_py.d20.wounds import Part

_OWN_THRESHOLD = inputs.THRESHOLD.but(
    name="own_threshold", optional=True, hint="Leave blank to have it worked out."
)
_BASICS = (inputs.LEVEL, inputs.MAX_HP, inputs.CON, inputs.DEX, inputs.FORT, inputs.REF)
_DETAILS = folded(
    "Feats, speed and more",
    *(inputs.HARDY, inputs.NIMBLE, inputs.HIT_DICE, _OWN_THRESHOLD),
    *(inputs.INT, inputs.SPEED, inputs.TWO_HANDED),
)


def _recruit(id: int, args: Args) -> Character:
    return Character(id, hp=args["max_hp"], **args)


def _next_level(scene: Table) -> Sequence[Field]:
    level, *others = prefilled(scene.who, *_BASICS, *_DETAILS)
    return level.but(default=min(level.default + 1, level.high)), *others


@action("Level up", form=_next_level, needs=[is_active])
def level_up(scene: Table, args: Args) -> str:
    before = scene.who
    scene.update(hp=before.hp + max(0, args["max_hp"] - before.max_hp), **args)
    set_wounds(scene, before.wounds)
    who = scene.who
    return f"{who.name} reaches level {who.level}: threshold {before.threshold} → {who.threshold}."


def _everything(scene: Table) -> Sequence[Field]:
    who, now = scene.who, scene.party.clock
    condition = who.condition or Condition("stunned")
    ailments = {"none": "None"} | {ailment: capital(ailment) for ailment in tables.AILMENTS}
    lasting = (row for row in tables.BOOST if row.effect.kind not in ("hp", "event"))
    boosts = {row.id: capital(rules.spell_boost(row.effect)) for row in lasting}

    def amount(name: str, label: str, low: int = 0) -> Field:
        return number(name, label, getattr(who, name), low, MOST_DAMAGE)

    minutes = None if condition.wakes_at is None else max(0, condition.wakes_at - now)
    return (
        *prefilled(who, NAME),
        amount("hp", "HP", -MOST_DAMAGE),
        amount("temp_hp", "Temporary HP"),
        amount("nonlethal", "Nonlethal"),
        amount("tally", "Tally"),
        *prefilled(who, *_BASICS, *_DETAILS),
        *folded(
            "Conditions and boosts",
            choice(
                "ailment",
                "Condition",
                ailments,
                default=who.condition.ailment if who.condition else "none",
            ),
            number(
                "rounds", "Turns to lose", condition.rounds, 0, 100, when=("ailment", ("stunned",))
            ),
            number(
                "minutes",
                "Wakes in minutes",
                minutes,
                0,
                100_000,
                optional=True,
                when=("ailment", tables.AILMENTS[1:]),
            ),
            amount("con_damage", "CON damage"),
            amount("int_damage", "INT damage"),
            amount("boost_hp", "Temporary HP from a boost"),
            *prefilled(who, flag("prone", "Prone"), flag("risked", "Has risked this turn")),
            many("boosts", "Morale Boosts", boosts, default=who.boosts),
        ),
    )


def _correct(scene: Table, args: Args) -> None:
    before, values = scene.who, dict(args)
    ailment, rounds, minutes = (values.pop(name) for name in ("ailment", "rounds", "minutes"))
    condition = None
    if ailment == "stunned":
        condition = Condition(ailment, rounds=rounds if before.condition else max(1, rounds))
    elif ailment != "none":
        tended = bool(
            before.condition and before.condition.ailment == ailment and before.condition.tended
        )
        wakes_at = None if minutes is None else scene.party.clock + minutes
        condition = Condition(ailment, wakes_at=wakes_at, tended=tended and wakes_at is not None)
    scene.update(condition=condition, **values)
    set_wounds(scene, before.wounds)
    if before.standing == "active" and args["hp"] != before.hp:
        blows.check_death(scene)


def _wound_form(scene: Table) -> Sequence[Field]:
    wound = find(scene.who.wounds, scene.item, "wound")
    amounts = {part.stat: part.amount for part in wound.parts}
    hours = (scene.party.clock - wound.dressed_at) // MINUTES_AN_HOUR
    return (
        *prefilled(
            wound,
            choice("place", "Location", tables.PLACES),
            number("points", "Points", None, 1, 100 * MOST_DAMAGE),
            number("healed", "Healed", None, 0, 100 * MOST_DAMAGE),
            flag("closed", "Closed"),
            flag("cleared", "Penalties lifted"),
            flag("mortal", "Mortal Wound"),
        ),
        number("hours", "Hours since dressed", hours, 0, scene.party.clock // MINUTES_AN_HOUR),
        flag("remove", "Remove it, leaving no scar"),
        *folded(
            "Penalties, before multipliers",
            *(
                number(id, capital(row.label), amounts.get(id, 0), -20, 0)
                for id, row in tables.STATS.items()
            ),
        ),
    )


def _correct_wound(scene: Table, args: Args) -> None:
    who, now = scene.who, scene.party.clock
    wound = find(who.wounds, scene.item, "wound")
    if args["remove"]:
        return set_wounds(scene, without(who.wounds, wound.id))
    ignored = {part.stat for part in wound.parts if part.ignored}
    stats = dict.fromkeys([*(part.stat for part in wound.parts), *tables.STATS])
    same_hours = args["hours"] == (now - wound.dressed_at) // MINUTES_AN_HOUR
    corrected = replace(
        wound,
        **{
            name: args[name]
            for name in ("place", "points", "healed", "closed", "cleared", "mortal")
        },
        parts=tuple(Part(stat, args[stat], stat in ignored) for stat in stats if args[stat]),
        dressed_at=wound.dressed_at if same_hours else now - args["hours"] * MINUTES_AN_HOUR,
    )
    return set_wounds(scene, swap(who.wounds, corrected))


def _revive(scene: Table) -> None:
    least = scene.who.dead_at(scene.party.options) + 1
    if scene.who.hp < least:
        scene.say(f"{scene.update(hp=least).name} is at {spell(least)} HP, just short of death.")


def _stores(scene: Table) -> Sequence[Field]:
    bandages = number("bandages", "Bandages used", 0, 0, 10**6)
    return prefilled(scene.party, bandages, number("round", "Round", 0, 0, 10**4))


ACTIONS = (
    turns.next_turn,
    *blows.ACTIONS,
    turns.end_encounter,
    *care.ACTIONS,
    *turns.ACTIONS,
    *downtime.ACTIONS,
    level_up,
    roster.correction("correct", "Correct by hand", _everything, _correct),
    roster.correction("correct-wound", "Correct", _wound_form, _correct_wound, on="wounds"),
    roster.describe_scar,
    *roster.leaving(revive=_revive, turn_order=turns.turn_order),
    *roster.recruiting(
        (*_BASICS, *_DETAILS), (inputs.LEVEL, inputs.MAX_HP, inputs.FORT, _OWN_THRESHOLD), _recruit
    ),
    roster.correction(
        "correct-party",
        "Correct the counts",
        _stores,
        lambda scene, args: scene.share(**args),
        on="party",
    ),
    roster.set_options,
    roster.note,
)
