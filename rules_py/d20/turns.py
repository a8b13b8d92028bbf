"""Actions that follow a fight's turns: tallies, boosts, stuns and ignored penalties."""

from collections.abc import Sequence
from dataclasses import replace

from rules_py.core import roster
from rules_py.core.actions import action, has_anyone, is_active
from rules_py.core.errors import IllegalActionError, InvalidInputError
from rules_py.core.fields import Args, Choice, Field, choice, many, number
from rules_py.core.words import capital, count, series
from rules_py.d20 import rules, tables
from rules_py.d20.blows import roll_tally
from rules_py.d20.effects import give_boost
from rules_py.d20.state import Character, Party, Table
from rules_py.d20.wounds import Wound, in_force, multiplied, spell_modifier


def turn_order(party: Party) -> list[Character]:
    return sorted(party.characters, key=lambda one: -one.initiative)


def _ignoring(who: Character, chosen: Sequence[str]) -> tuple[Wound, ...]:
    """The character's wounds, with exactly the chosen penalties ignored."""
    return tuple(
        replace(wound, parts=tuple(
            replace(part, ignored=f"{wound.id}/{part.stat}" in chosen) for part in wound.parts
        ))
        for wound in who.wounds
    )  # fmt: skip


def _close_turn(scene: Table) -> str:
    """Settle all that lasts from one of a character's turns to the next."""
    who, result = scene.who, ""
    # Under `immediate` a tally only stands this high if the option or threshold has just changed.
    if rules.calls_for_roll(who.tally, who.threshold):
        scene.say(f"{who.name} has a tally of {who.tally} to roll for.")
        result = f" {who.name}: {roll_tally(scene)}"
    scene.update(tally=0, risked=False, wounds=_ignoring(scene.who, ()))
    return result


def _begin_turn(scene: Table, id: int, new_round: bool) -> str:
    for who in scene.each():
        if who.condition and who.condition.ailment == "stunned" and not who.condition.rounds:
            scene.update(condition=None)
            scene.say(f"{who.name} is no longer stunned.")
    scene.turn_to(id)
    scene.share(turn=id, round=max(1, scene.party.round + new_round))
    result = _close_turn(scene)
    who = scene.who
    if who.condition and who.condition.ailment == "stunned":
        scene.update(condition=replace(who.condition, rounds=who.condition.rounds - 1))
        result += " Stunned: the turn is lost."
    return f"Round {scene.party.round}: {who.name}'s turn.{result}"


@action("Start turn", place="main", needs=[is_active])
def start_turn(scene: Table, args: Args) -> str:
    order = [one.id for one in turn_order(scene.party)]
    last, now = scene.party.turn, scene.who.id
    return _begin_turn(scene, now, last in order and order.index(now) <= order.index(last))


@action("Next turn", on="party", place="main", needs=[has_anyone])
def next_turn(scene: Table, args: Args) -> str:
    order = turn_order(scene.party)
    last = next((place for place, one in enumerate(order) if one.id == scene.party.turn), -1)
    later = [one for one in order[last + 1 :] if one.standing == "active"]
    first = next(one for one in order if one.standing == "active")
    return _begin_turn(scene, (later or [first])[0].id, new_round=not later)


def _initiatives(scene: Table) -> Sequence[Field]:
    return [number(str(one.id), one.name, one.initiative, -100, 200) for one in scene.everyone]


@action(
    "Initiative", on="party", form=_initiatives, needs=[has_anyone], hint="Sets the turn order."
)
def set_initiative(scene: Table, args: Args) -> str:
    for who in scene.each():
        scene.update(initiative=args[str(who.id)])
    order = (one.name for one in turn_order(scene.party) if one.standing == "active")
    return f"Turn order: {', '.join(order)}."


def is_fighting(party: Party) -> bool:
    return bool(party.round) or any(
        one.tally or one.boosts or one.boost_hp or one.picks or one.risked or one.prone
        or (one.condition and one.condition.ailment == "stunned")
        or any(part.ignored for wound in one.wounds for part in wound.parts)
        for one in party.characters
        if one.standing == "active"
    )  # fmt: skip


def end_fight(scene: Table) -> str:
    roster.dismiss_foes(scene)
    results = "".join(_close_turn(scene) for _ in scene.each())
    for who in scene.each(one.id for one in scene.party.characters):
        if who.standing == "active" and (who.boosts or who.boost_hp or who.picks):
            scene.say(f"{who.name}'s Morale Boosts fade.")
        stunned = who.condition and who.condition.ailment == "stunned"
        lasting = None if stunned else who.condition
        calm = replace(
            who, boosts=(), boost_hp=0, picks=0, events=0, prone=False, condition=lasting
        )
        if calm != who:
            scene.put(calm)
    scene.share(round=0, turn=None)
    return f"The encounter ends.{results}"


@action("End encounter", on="party", place="main")
def end_encounter(scene: Table, args: Args) -> str:
    return end_fight(scene)


def _ignorable(scene: Table) -> dict[str, tuple[str, int]]:
    """Each penalty that can be ignored now, with its name and its cost."""
    who = scene.who
    return {
        f"{wound.id}/{part.stat}": (
            spell_modifier(part.stat, multiplied(part.stat, now, who.two_handed))
            + f" ({wound.location.lower()})",
            -now,
        )
        for wound in who.wounds
        for part, now in in_force(wound)
        if part.stat != "max_hp" and not part.ignored
    }


def _which_penalties(scene: Table) -> Sequence[Field]:
    listed = _ignorable(scene).items()
    choices = [Choice(id, capital(name), f"{cost} nonlethal") for id, (name, cost) in listed]
    return [many("penalties", "Ignore for one round", choices)]


@action(
    "Ignore penalties",
    form=_which_penalties,
    needs=[
        is_active,
        lambda scene: None if _ignorable(scene) else "There is no penalty to ignore.",
    ],
)
def ignore_penalties(scene: Table, args: Args) -> str:
    if not args["penalties"]:
        raise InvalidInputError("Choose a penalty to ignore.", "penalties")
    who, on_offer = scene.who, _ignorable(scene)
    names, costs = zip(*(on_offer[id] for id in args["penalties"]), strict=True)
    already = [f"{one.id}/{part.stat}" for one in who.wounds for part in one.parts if part.ignored]
    wounds = _ignoring(who, [*already, *args["penalties"]])
    who = scene.update(wounds=wounds, nonlethal=who.nonlethal + sum(costs))
    state = f" Now {who.health}." * bool(who.health)
    return f"{who.name} ignores {series(names)} for a round, taking {sum(costs)} nonlethal.{state}"


def _has_pick(scene: Table) -> str | None:
    return None if scene.who.picks else "Only a Special Event lets a player pick a boost."


def _which_boost(scene: Table) -> Sequence[Field]:
    rows = (row for row in reversed(tables.BOOST.rows) if row.effect.kind != "event")
    labels = {row.id: capital(rules.spell_boost(row.effect, scene.who.level)) for row in rows}
    return [choice("boost", f"Special Event: pick {count(scene.who.picks, 'boost')}", labels)]


@action("Pick a boost", place="prompt", form=_which_boost, needs=[is_active, _has_pick])
def pick_boost(scene: Table, args: Args) -> str:
    who, row = scene.who, tables.BOOST[args["boost"]]
    scene.update(picks=who.picks - 1, events=min(who.events, who.picks - 1))
    give_boost(scene, row.id)
    scene.tell([rules.boost_step(row, who.level)], "good")
    return f"{who.name} picks a Morale Boost: {rules.spell_boost(row.effect, who.level)}."


@action(
    "The event did little good: pick two",
    place="prompt",
    needs=[is_active, lambda scene: None if scene.who.events else "No Special Event is open."],
)
def second_pick(scene: Table, args: Args) -> str:
    who = scene.update(picks=scene.who.picks + 1, events=scene.who.events - 1)
    return f"The Special Event does {who.name} little good, so it earns a second pick."


def _held_boost(scene: Table) -> tables.Boost:
    boosts = scene.who.boosts
    if scene.item is None or not 0 <= scene.item < len(boosts):
        raise IllegalActionError("There is no such boost.")
    return tables.BOOST[boosts[scene.item]].effect


@action(
    "Spend",
    on="boosts",
    needs=[lambda scene: None if _held_boost(scene).kind == "once" else "It lasts the encounter."],
)
def spend_boost(scene: Table, args: Args) -> str:
    boost = _held_boost(scene)
    kept = (id for place, id in enumerate(scene.who.boosts) if place != scene.item)
    return f"{scene.update(boosts=tuple(kept)).name} spends a Morale Boost: {boost.words}."


@action(
    "Stand up",
    needs=[is_active, lambda scene: None if scene.who.prone else "Not prone."],
)
def stand_up(scene: Table, args: Args) -> str:
    return f"{scene.update(prone=False).name} stands up."


ACTIONS = (
    pick_boost,
    second_pick,
    stand_up,
    start_turn,
    ignore_penalties,
    spend_boost,
    set_initiative,
)
