"""Actions in which time passes, and dressings and infection saves fall due."""

from collections.abc import Sequence

from rules_py.core.actions import action, has_anyone
from rules_py.core.errors import InvalidInputError
from rules_py.core.fields import Args, Field, choice, flag, folded, many, number
from rules_py.core.words import HOURS_A_DAY, MINUTES_AN_HOUR, count, duration, series
from rules_py.d20 import care, inputs, rules, tables, turns
from rules_py.d20.state import Character, Infection, Table
from rules_py.d20.wounds import Wound

MOST_DAYS = 30
DRESSING_MINUTES = tables.DRESSING_HOURS * MINUTES_AN_HOUR
_ENDS_FIGHT = "Any encounter ends first."


def next_mark(wound: Wound, now: int) -> int:
    """When an open wound next needs a dressing, or else a save."""
    return now + DRESSING_MINUTES - (now - wound.dressed_at) % DRESSING_MINUTES


def _open_wounds(scene: Table) -> list[tuple[Character, Wound]]:
    return [(who, wound) for who in scene.everyone for wound in who.wounds if not wound.closed]


def _infection_save(scene: Table, wound: Wound) -> list[str]:
    who = scene.who
    if any(infection.id == wound.id for infection in who.infections):
        return []
    hours = (scene.party.clock - wound.dressed_at) // MINUTES_AN_HOUR
    short, step = rules.saving_throw(
        "Infection save", who.fort_now, tables.infection_dc(hours), scene.dice
    )
    what = f"{who.name}, {wound.location.lower()}"
    scene.say(f"{what}, {hours} hours undressed. {step.text}", rolls=step.rolls)
    if not short:
        return []
    scene.update(infections=(*who.infections, Infection(wound.id, wound.place)))
    scene.say(f"{what}: infected.", "bad")
    return [f"{who.name}'s {wound.location.lower()} wound is infected"]


def _recover(scene: Table, minutes: int) -> list[str]:
    """What mends with time alone: nonlethal damage, and unconsciousness."""
    news = []
    for who in scene.each():
        if who.nonlethal:
            hours, spare = divmod(who.mending + minutes, MINUTES_AN_HOUR)
            left = max(0, who.nonlethal - hours * who.level)
            scene.update(nonlethal=left, mending=spare if left else 0)
            if hours:
                scene.say(f"{who.name}: nonlethal {who.nonlethal} → {left}.")
        wakes_at = who.condition and who.condition.wakes_at
        if isinstance(wakes_at, int) and wakes_at <= scene.party.clock:
            scene.update(condition=None)
            news.append(f"{who.name} comes round")
    return news


def _pass(scene: Table, minutes: int, tended: bool) -> list[str]:
    """Run the clock on, stopping at each mark that falls due. Returns the news."""
    end, news = scene.party.clock + minutes, []
    while True:
        marks = [
            (next_mark(wound, scene.party.clock), who, wound) for who, wound in _open_wounds(scene)
        ]
        due = min((mark for mark, _, _ in marks), default=end + 1)
        if due > end:
            break
        scene.share(clock=due)
        for mark, who, wound in marks:
            scene.turn_to(who.id)
            if mark == due and not (tended and care.dress_wound(scene, wound)):
                news += _infection_save(scene, wound)
    scene.share(clock=end)
    return news + _recover(scene, minutes)


def _tending(scene: Table) -> Sequence[Field]:
    who = choice(
        "tending", "Dressings that fall due", {"dress": "Dress them", "skip": "Nobody does"}
    )
    return who, *(field.but(when=("tending", ("dress",))) for field in care.healer_form(scene))


def _settle_down(scene: Table, args: Args) -> str:
    scene.share(heal_bonus=args["heal_bonus"], method=args["method"])
    fighting = turns.is_fighting(scene.party) or any(one.foe for one in scene.party.characters)
    return f"{turns.end_fight(scene)} " if fighting else ""


def _headline(scene: Table, what: str, news: list[str]) -> str:
    rolled = [roll.label for step in scene.steps for roll in step.rolls]
    saves = [count(rolled.count("Infection save"), "infection save")] * ("Infection save" in rolled)
    return f"{what}{': ' * bool(saves + news)}{'; '.join(saves + news)}."


def _how_long(scene: Table) -> Sequence[Field]:
    hours = number("hours", "Hours", 1, 0, MOST_DAYS * HOURS_A_DAY)
    return (
        hours,
        number("minutes", "Minutes", 0, 0, HOURS_A_DAY * MINUTES_AN_HOUR),
        *_tending(scene),
    )


@action("Advance time", on="party", place="main", form=_how_long, hint=_ENDS_FIGHT)
def advance_time(scene: Table, args: Args) -> str:
    minutes = args["hours"] * MINUTES_AN_HOUR + args["minutes"]
    if not minutes:
        raise InvalidInputError("Give some hours or minutes.", "hours")
    before = _settle_down(scene, args)
    news = _pass(scene, minutes, args["tending"] == "dress")
    return before + _headline(scene, f"Time moves on {duration(minutes)}", news)


def _how_restful(scene: Table) -> Sequence[Field]:
    names = {str(one.id): one.name for one in scene.everyone if not one.foe}
    amount = number(
        "points", "Points each, for each day", None, 0, inputs.MOST_DAMAGE, optional=True
    )
    return (
        choice("rest", "Rest", {id: rest.label for id, rest in tables.RESTS.items()}),
        number("days", "Days in a row", 1, 1, MOST_DAYS),
        flag("long_term_care", "With long-term care"),
        *_tending(scene),
        *folded(
            "Who rests, and other rates",
            many("resting", "Resting", names, default=tuple(names)),
            amount,
        ),
    )


@action("Rest", on="party", place="main", form=_how_restful, needs=[has_anyone], hint=_ENDS_FIGHT)
def rest(scene: Table, args: Args) -> str:
    kind, days = tables.RESTS[args["rest"]], args["days"]
    rate = kind.hp_per_level * (tables.LONG_TERM_CARE if args["long_term_care"] else 1)
    before, news = _settle_down(scene, args), []
    for day in range(days):
        hours = HOURS_A_DAY if day else kind.hours
        news += _pass(scene, hours * MINUTES_AN_HOUR, args["tending"] == "dress")
        for who in scene.each(args["resting"]):
            if who.hp < who.max_hp_now or who.nonlethal or who.wounds:
                points = who.level * rate if args["points"] is None else args["points"]
                scene.say(f"{who.name} heals {points}: {care.give_healing(scene, points)}.")
    names = series(who.name for who in scene.each(args["resting"])) or "nobody"
    everyone = len(args["resting"]) == len(scene.everyone)
    what = f"{kind.label}{f', {days} days running' * (days > 1)}{f', for {names}' * (not everyone)}"
    return before + _headline(scene, what, news)


ACTIONS = (rest, advance_time)
