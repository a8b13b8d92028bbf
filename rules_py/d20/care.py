"""Actions in which someone is healed, dressed or brought round."""

from collections.abc import Sequence
from dataclasses import replace

from rules_py.core.actions import action, is_active
from rules_py.core.errors import IllegalActionError
from rules_py.core.fields import Args, Field, choice
from rules_py.core.party import find, swap, without
from rules_py.core.roster import prefilled
from rules_py.core.words import added, count, duration, number
from rules_py.d20 import healing, inputs, rules, tables
from rules_py.d20.effects import set_wounds
from rules_py.d20.state import Character, Party, Table
from rules_py.d20.wounds import Wound, in_force

MOST_RETRIES = 20
METHOD = choice(
    "method",
    "Heal checks",
    {"roll": "Roll once", "take_10": f"Take {tables.TAKE_TEN}", "retry": "Retry until it works"},
)


def give_healing(scene: Table, points: int, cure_dice: int | None = None) -> str:
    """Heal the character in question, and say where the points went."""
    before = scene.who
    if cure_dice is not None and points:
        # Closing comes first, and may give back maximum HP for the points to fill.
        scene.update(wounds=healing.close_by_magic(before.wounds, cure_dice, scene.party.options))
    who = scene.who
    missing = max(0, who.max_hp_now - who.hp)
    result = healing.spend(points, missing, who.nonlethal, who.wounds, cure_dice is not None)
    bruised = who.nonlethal - result.nonlethal
    scene.update(hp=who.hp + result.hp, nonlethal=bruised, mending=who.mending if bruised else 0)
    set_wounds(scene, result.wounds)
    done = [f"HP {number(who.hp)} → {number(who.hp + result.hp)}"] * bool(result.hp)
    done += [f"nonlethal {who.nonlethal} → {scene.who.nonlethal}"] * bool(result.nonlethal)
    for old, new in zip(before.wounds, result.wounds, strict=True):
        if new != old:
            state = "a scar" if not new.left else "closed" if new.closed else "still open"
            scene.say(f"{who.name}, {new.location.lower()}: {old.left} → {new.left} left, {state}.")
            change = "scars" if not new.left else "closes" if new.closed != old.closed else "mends"
            done.append(f"{new.location.lower()} {change}")
    scene.tell((), "good")
    return ", ".join(done) or "nothing to heal"


@action("Heal", place="main", form=[inputs.POINTS], needs=[is_active])
def heal(scene: Table, args: Args) -> str:
    return f"{scene.who.name} heals {args['points']}: {give_healing(scene, args['points'])}."


@action("Magic", place="main", form=[inputs.POINTS, healing.CURE_DICE], needs=[is_active])
def magic(scene: Table, args: Args) -> str:
    done = give_healing(scene, args["points"], args["dice"])
    return f"{scene.who.name} is cured of {args['points']}: {done}."


def healer_form(scene: Table) -> Sequence[Field]:
    return prefilled(scene.party, inputs.HEAL_BONUS, METHOD)


def heal_check(scene: Table, what: str, dc: int) -> tuple[bool, int]:
    """Make a Heal check as the party's healer does. Returns the result and the tries it took."""
    bonus, method = scene.party.heal_bonus, scene.party.method
    if method == "retry" and tables.D20 + bonus < dc:
        raise IllegalActionError(
            f"No retry can reach DC {dc} with a Heal bonus of {number(bonus)}.", "heal_bonus"
        )
    rolls, face = [], tables.TAKE_TEN
    for _ in range({"take_10": 0, "roll": 1, "retry": MOST_RETRIES}[method]):
        rolls.append(scene.dice.roll(tables.D20, "Heal check"))
        face = rolls[-1].face
        if face + bonus >= dc:
            break
    passed = face + bonus >= dc
    tries = f" on try {len(rolls)}" * (len(rolls) > 1)
    sum_ = f"{'take ' * (not rolls)}{face}{added(bonus)} = {number(face + bonus)}"
    result = "passes" if passed else "fails"
    scene.say(f"{what}: Heal {sum_} against DC {dc}, {result}{tries}.", rolls=tuple(rolls))
    return passed, max(1, len(rolls))


def _would_clear(party: Party, wound: Wound) -> bool:
    return party.options.heal_check == "clears" and not wound.mortal and bool(in_force(wound))


def needs_care(party: Party, wound: Wound) -> bool:
    return not wound.closed or _would_clear(party, wound)


def dress_wound(scene: Table, wound: Wound) -> bool:
    what = f"{scene.who.name}, {wound.location.lower()}"
    passed, tries = heal_check(scene, what, tables.DRESSING_DC)
    scene.share(bandages=scene.party.bandages + tries)
    if passed:
        lifts = _would_clear(scene.party, wound)
        dressed = replace(wound, dressed_at=scene.party.clock, cleared=wound.cleared or lifts)
        scene.update(wounds=swap(scene.who.wounds, dressed))
        if lifts:
            scene.say(f"{what}: the penalties are lifted.", "good")
    return passed


def _dress_each(scene: Table, args: Args, wounds: Sequence[tuple[Character, Wound]]) -> str:
    used = scene.party.bandages
    scene.share(**args)
    good = 0
    for who, wound in wounds:
        scene.turn_to(who.id)
        good += dress_wound(scene, wound)
    scene.tell((), "good" if good == len(wounds) else "bad")
    bandages = count(scene.party.bandages - used, "bandage")
    return f"{good} of {count(len(wounds), 'dressing')} held, using {bandages}."


def _this_wound(scene: Table) -> Wound:
    return find(scene.who.wounds, scene.item, "wound")


def _this_needs_care(scene: Table) -> str | None:
    return (
        None if needs_care(scene.party, _this_wound(scene)) else "It is closed, and needs no care."
    )


@action("Dress", on="wounds", form=healer_form, needs=[is_active, _this_needs_care])
def dress(scene: Table, args: Args) -> str:
    return f"{scene.who.name}: {_dress_each(scene, args, [(scene.who, _this_wound(scene))])}"


def _undressed(scene: Table) -> list[tuple[Character, Wound]]:
    wounds = ((one, wound) for one in scene.everyone if not one.foe for wound in one.wounds)
    return [(one, wound) for one, wound in wounds if needs_care(scene.party, wound)]


@action(
    "Dress all",
    on="party",
    place="main",
    form=healer_form,
    needs=[lambda scene: None if _undressed(scene) else "No wound needs dressing."],
)
def dress_all(scene: Table, args: Args) -> str:
    return _dress_each(scene, args, _undressed(scene))


@action("Clear", on="infections")
def clear_infection(scene: Table, args: Args) -> str:
    who = scene.who
    place = tables.PLACES[find(who.infections, scene.item, "infection").place]
    scene.update(infections=without(who.infections, scene.item))
    return f"{who.name} is clear of the infection ({place.lower()})."


def _is_out_cold(scene: Table) -> str | None:
    condition = scene.who.condition
    out = condition and condition.ailment != "stunned"
    return None if out else f"{scene.who.name} is not unconscious from a wound."


def _is_untended(scene: Table) -> str | None:
    condition = scene.who.condition
    return "The Heal check has been made." if condition and condition.tended else None


@action(
    "Bring round", place="prompt", form=healer_form, needs=[is_active, _is_out_cold, _is_untended]
)
def bring_round(scene: Table, args: Args) -> str:
    who, now = scene.who, scene.party.clock
    assert who.condition
    scene.share(**args)
    dc = tables.FORT_FAILURE[who.condition.ailment].effect.heal_dc
    if not heal_check(scene, f"Bringing {who.name} round", dc)[0]:
        return f"The Heal check fails, and {who.name} does not stir."
    minutes, rolls = rules.throw(tables.WAKING_MINUTES, "Minutes to wake", scene.dice)
    scene.say(f"{tables.WAKING_MINUTES} = {minutes} minutes.", "good", rolls=rolls)
    wakes_at = min(now + minutes, who.condition.wakes_at or now + minutes)
    scene.update(condition=replace(who.condition, wakes_at=wakes_at, tended=True))
    return f"{who.name} is tended, and will wake in {duration(wakes_at - now)}."


def _is_out_of_shock(scene: Table) -> str | None:
    condition = scene.who.condition
    in_shock = condition and condition.ailment == "shock" and not condition.tended
    return "Nothing but the Heal check ends shock." if in_shock else None


@action("Wake by force", place="prompt", needs=[is_active, _is_out_cold, _is_out_of_shock])
def wake_by_force(scene: Table, args: Args) -> str:
    who = scene.who
    damage, rolls = rules.throw(tables.FORCED_WAKING_DAMAGE, "Ability damage", scene.dice)
    hits_con = who.con - who.con_damage >= who.intelligence - who.int_damage
    ability = "CON" if hits_con else "INT"
    scene.say(f"{damage} damage to {ability}, the higher of CON and INT.", "bad", rolls=rolls)
    scene.update(
        condition=None,
        con_damage=who.con_damage + damage * hits_con,
        int_damage=who.int_damage + damage * (not hits_con),
    )
    return f"{who.name} is woken by force, and takes {damage} {ability} damage."


ACTIONS = (bring_round, wake_by_force, heal, magic, dress, clear_infection, dress_all)
