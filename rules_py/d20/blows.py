"""Actions in which someone is hit."""

from collections.abc import Sequence

from rules_py.core.actions import action, has_anyone, is_active
from rules_py.core.errors import InvalidInputError
from rules_py.core.fields import Args, Field, folded, many, number
from rules_py.core.roster import has_room
from rules_py.core.words import number as spell
from rules_py.d20 import inputs, rules, tables
from rules_py.d20.effects import take_result, victim
from rules_py.d20.state import Table

_BLOW = (inputs.DAMAGE, *folded("Choose the location", inputs.LOCATION))


def roll_tally(scene: Table, location: str = "roll") -> str:
    """Make the Wound Roll on the whole tally, and zero it."""
    who = scene.who
    scene.update(tally=0)
    target = victim(who, location)
    return take_result(
        scene, rules.chain(target, who.tally, False, scene.party.options, scene.dice)
    )


def check_death(scene: Table) -> bool:
    who = scene.who
    dead_at = who.dead_at(scene.party.options)
    if who.hp <= dead_at:
        scene.update(standing="dead", tally=0, picks=0, events=0)
        scene.say(
            f"{who.name} is at {spell(who.hp)} HP, and death comes at {spell(dead_at)}.", "grave"
        )
    return who.hp <= dead_at


def _health(scene: Table) -> str:
    who = scene.who
    if who.health:
        scene.tell((), "grave" if who.hp < 0 else "bad")
    return f"{spell(who.hp)} HP{', ' * bool(who.health)}{who.health}"


def _strike(scene: Table, damage: int, crit: bool = False, location: str = "roll") -> str:
    who = scene.who
    hit = scene.put(who.struck(damage))
    temporary = damage - (who.hp - hit.hp)
    soaked = f", {temporary} from temporary HP" * bool(temporary)
    scene.say(
        f"{who.name} takes {damage} damage{soaked}: HP {spell(who.hp)} → {spell(hit.hp)}. "
        f"Tally {hit.tally}, threshold {hit.threshold}."
    )
    took = f"{who.name} takes {damage}{' from a critical hit' * crit}"
    if check_death(scene):
        return f"{took} and is dead."
    reached = rules.calls_for_roll(hit.tally, hit.threshold)
    if crit or (reached and scene.party.options.timing == "immediate"):
        result = roll_tally(scene, location)
    elif reached:
        result = "A Wound Roll is due when their turn starts."
    else:
        result = f"No roll: tally {hit.tally} of {hit.threshold}."
    return f"{took} ({_health(scene)}). {result}"


@action("Hit", place="main", inline="blow", form=_BLOW, needs=[is_active])
def hit(scene: Table, args: Args) -> str:
    return _strike(scene, args["damage"], location=args["location"])


@action("Crit", place="main", inline="blow", form=_BLOW, needs=[is_active])
def crit(scene: Table, args: Args) -> str:
    return _strike(scene, args["damage"], crit=True, location=args["location"])


def _may_risk(scene: Table) -> str | None:
    spent = scene.who.risked and scene.party.options.risk_limit == "once"
    return f"{scene.who.name} has had the one Calculated Risk of this turn." if spent else None


@action("Risk", place="main", inline="blow", form=_BLOW, needs=[is_active, _may_risk])
def risk(scene: Table, args: Args) -> str:
    who = scene.update(risked=True)
    target = victim(who, args["location"])
    result = rules.chain(target, args["damage"], True, scene.party.options, scene.dice)
    return (
        f"{who.name} is hit under a Calculated Risk, and loses no HP. {take_result(scene, result)}"
    )


@action("Risk missed", place="main", needs=[is_active, _may_risk])
def risk_missed(scene: Table, args: Args) -> str:
    who = scene.update(risked=True)
    result = rules.roll_boosts(tables.RISK_REWARD, who.level, scene.dice)
    return f"{who.name}'s Calculated Risk pays off. {take_result(scene, result)}"


@action("Nonlethal damage", form=[inputs.DAMAGE], needs=[is_active])
def nonlethal(scene: Table, args: Args) -> str:
    who = scene.update(nonlethal=scene.who.nonlethal + args["damage"])
    return (
        f"{who.name} takes {args['damage']} nonlethal: {who.nonlethal} in all, at {_health(scene)}."
    )


@action(
    "Temporary HP",
    form=[number("temp_hp", "Temporary HP", None, 0, inputs.MOST_DAMAGE)],
    needs=[is_active],
)
def temporary_hp(scene: Table, args: Args) -> str:
    return f"{scene.update(temp_hp=args['temp_hp']).name} has {args['temp_hp']} temporary HP."


def _targets(scene: Table) -> Sequence[Field]:
    names = {str(one.id): one.name for one in scene.everyone}
    return inputs.DAMAGE, many("full", "Full damage", names), many("half", "Half damage", names)


@action("Hit several", on="party", place="main", form=_targets, needs=[has_anyone])
def hit_several(scene: Table, args: Args) -> str:
    full, half = args["full"], args["half"]
    if not full + half:
        raise InvalidInputError("Choose who is hit.", "full")
    if set(full) & set(half):
        raise InvalidInputError("Nobody can take both full and half damage.", "half")
    return " ".join(
        _strike(scene, args["damage"] // (2 if str(who.id) in half else 1))
        for who in scene.each(full + half)
    )


def _can_return(scene: Table) -> str | None:
    return has_room(scene) if scene.who.standing == "dead" else is_active(scene)


def _return(scene: Table) -> Sequence[Field]:
    back = number("hp", "HP on returning from the dead", 1, 0, inputs.MOST_DAMAGE)
    return (back, inputs.LOCATION) if scene.who.standing == "dead" else (inputs.LOCATION,)


@action(
    "Mortal Wound",
    form=_return,
    needs=[_can_return],
    hint="For a return from the dead, or a Death Attack.",
)
def mortal_wound(scene: Table, args: Args) -> str:
    returns = scene.who.standing == "dead"
    if returns:
        scene.update(standing="active", hp=args["hp"], nonlethal=0, condition=None)
    result = rules.mortal(victim(scene.who, args["location"]), scene.party.options, scene.dice)
    return f"{scene.who.name}{' returns from the dead' * returns}: {take_result(scene, result)}"


ACTIONS = (hit, crit, risk, risk_missed, nonlethal, temporary_hp, mortal_wound, hit_several)
