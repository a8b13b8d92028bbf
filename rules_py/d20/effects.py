"""Puts a roll's result on a character's sheet."""

from collections.abc import Iterable
from dataclasses import replace

from rules_py.core.words import MINUTES_AN_HOUR
from rules_py.d20 import tables
from rules_py.d20.rules import Victim, WoundRoll
from rules_py.d20.state import Character, Condition, Scar, Table
from rules_py.d20.wounds import Wound


def victim(who: Character, location: str = "roll") -> Victim:
    return Victim(who.threshold, who.fort_now, who.two_handed, who.level, location)


def set_wounds(scene: Table, wounds: Iterable[Wound]) -> None:
    """Record wounds: the healed become scars, and hit points keep under their maximum."""
    listed = list(wounds)
    scars = [Scar(wound.id, wound.place, wound.points) for wound in listed if not wound.left]
    unhealed = tuple(wound for wound in listed if wound.left)
    who = scene.update(
        wounds=unhealed, scars=(*scene.who.scars, *scars) if scars else scene.who.scars
    )
    if who.hp > who.max_hp_now:
        scene.say(f"{who.name}'s hit points drop to the maximum, {who.max_hp_now}.")
        scene.update(hp=who.max_hp_now)


def give_boost(scene: Table, row_id: str) -> None:
    who, boost = scene.who, tables.BOOST[row_id].effect
    if boost.kind == "event":
        scene.update(picks=who.picks + 1, events=who.events + 1)
    elif boost.kind == "hp":
        total = who.hp + boost.amount + who.level
        hp = min(total, who.max_hp_now)
        scene.update(hp=hp, boost_hp=max(who.boost_hp, total - hp))
    elif boost.kind == "once" or row_id not in who.boosts:
        scene.update(boosts=(*who.boosts, row_id))


def _severity(condition: Condition) -> tuple[int, int, int]:
    return tables.AILMENTS.index(condition.ailment), condition.rounds, condition.wakes_at or 0


def take_result(scene: Table, result: WoundRoll) -> str:
    """Apply a Wound Roll to the character in question, and return its summary."""
    scene.tell(result.steps, result.tone)
    summary = result.summary
    for face in result.boosts:
        give_boost(scene, tables.BOOST.look_up(face).id)
    if result.wound:
        wound = replace(result.wound, id=scene.who.next_wound, dressed_at=scene.party.clock)
        who = scene.update(next_wound=wound.id + 1)
        set_wounds(scene, (*who.wounds, wound))
        who = scene.who
        if (
            "speed" in wound.penalties()
            and who.speed + who.modifier("speed") < tables.SLOWEST_SPEED
        ):
            scene.update(prone=True)
            scene.say(f"Speed can drop no lower than {who.speed_now} ft: {who.name} falls prone.")
            summary += " Falls prone."
    if result.condition:
        wakes_at = scene.party.clock + result.duration * MINUTES_AN_HOUR
        new = {
            "stunned": Condition("stunned", rounds=result.duration),
            "unconscious": Condition("unconscious", wakes_at=wakes_at),
            "shock": Condition("shock"),
        }[result.condition]
        old = scene.who.condition
        # Someone who was tended in shock is about to wake, so a fresh blackout replaces that.
        keeps = old and not (old.tended and new.ailment != "stunned")
        scene.update(condition=max(old, new, key=_severity) if old and keeps else new)
    return summary
