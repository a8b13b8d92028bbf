"""Actions from the wound that drops a Wild Card to waking or death."""

from collections.abc import Sequence

from rules_py.core.actions import action, is_active
from rules_py.core.errors import InvalidInputError
from rules_py.core.fields import Args, Field, choice, number
from rules_py.core.words import MINUTES_AN_HOUR, count, duration
from rules_py.savage import inputs, rules, tables
from rules_py.savage.state import Table


def has_no_open_check(scene: Table) -> str | None:
    who = scene.who
    return f"{who.name} must first spend a Benny or take the failure." if who.failing else None


def nobody_is_failing(scene: Table) -> str | None:
    names = [one.name for one in scene.everyone if one.failing]
    return f"{names[0]} must first spend a Benny or take the failure." if names else None


def _is_dying(scene: Table) -> str | None:
    return None if scene.who.state == "dying" else f"{scene.who.name} is not Dying."


def _is_failing(scene: Table) -> str | None:
    return None if scene.who.failing else "No failed check is waiting."


def _has_benny(scene: Table) -> str | None:
    return None if scene.who.bennies else f"{scene.who.name} has no Benny."


def _has_not_rolled(scene: Table) -> str | None:
    used = scene.who.checked and scene.who.cards
    return f"{scene.who.name} has used this card. The next check is next round." if used else None


def _has_had_turn(scene: Table) -> bool:
    """Whether the round has moved on past the card of the character in question."""
    mine = scene.who.cards
    acting = next((one.cards for one in scene.party.characters if one.id == scene.party.turn), ())
    return bool(mine and acting) and tables.speed(mine[0]) > tables.speed(acting[0])


def _die(scene: Table) -> None:
    scene.update(standing="dead", failing=False, wakes_at=None)
    scene.tell((), "grave")


def _bleed(scene: Table) -> str:
    limit = scene.who.die.sides
    who = scene.update(bleed_out=min(scene.who.bleed_out + 1, limit), failing=False)
    scene.tell((), "bad")
    if who.bleed_out == limit:
        _die(scene)
    return f"Bleed Out {who.bleed_out} of {limit}{': Dead' * (who.bleed_out == limit)}."


def roll(scene: Table) -> str:
    """Roll or reroll a check. A failure waits if a Benny could change it."""
    who = scene.update(checked=True)
    result = rules.check(who.die, who.modifiers, scene.dice)
    scene.tell(result.steps, result.tone)
    if result.success:
        die = scene.dice.roll(tables.WAKING_DIE, "Hours to wake")
        scene.say(f"Left alone, wakes in {count(die.face, 'hour')}.", rolls=(die,))
        wakes_at = scene.party.clock + die.face * MINUTES_AN_HOUR
        scene.update(state="stabilized", failing=False, wakes_at=wakes_at)
        return f"{result.summary} Stabilized, and wakes in {count(die.face, 'hour')}."
    if who.bennies and rules.may_reroll(result.critical, scene.party.options):
        scene.update(failing=True)
        fatal = " It would be the fatal one." * (who.bleed_out + 1 >= who.die.sides)
        return f"{result.summary}{fatal} Spend a Benny?"
    if who.bennies:
        scene.say("No Benny can reroll double 1s in this edition.")
    return f"{result.summary} {_bleed(scene)}"


@action(
    "Roll stabilization",
    place="prompt",
    needs=[is_active, _is_dying, has_no_open_check, _has_not_rolled],
)
def stabilize(scene: Table, args: Args) -> str:
    return f"{scene.who.name}: {roll(scene)}"


@action("Spend a Benny", place="prompt", needs=[is_active, _is_failing, _has_benny])
def reroll_with_benny(scene: Table, args: Args) -> str:
    return f"{scene.update(bennies=scene.who.bennies - 1).name} spends a Benny. {roll(scene)}"


@action("Take the failure", place="prompt", needs=[is_active, _is_failing])
def take_failure(scene: Table, args: Args) -> str:
    return f"{scene.who.name} takes the failure. {_bleed(scene)}"


_WOUNDS = number("wounds", "Wounds, after any Soak roll", 1, 1, 100)


@action("Wound", place="main", inline="wound", form=[_WOUNDS], needs=[is_active, has_no_open_check])
def wound(scene: Table, args: Args) -> str:
    who = scene.who
    took = f"{who.name} takes {count(args['wounds'], 'wound')}"
    if who.state == "dying":
        bleeds = scene.party.options.dying_damage == "bleeds"
        return f"{took} while Dying. {_bleed(scene) if bleeds else 'Nothing changes.'}"
    total = who.wounds + args["wounds"]
    if total <= tables.MOST_WOUNDS:
        scene.tell((), "bad")
        return f"{took}, and has {scene.update(wounds=total).wounds}."
    used = who.checked or _has_had_turn(scene)
    scene.update(state="dying", wounds=tables.DYING_WOUNDS, wakes_at=None, checked=used)
    scene.say(
        "Unconscious, prone and empty-handed. The first check is on their next card.", "grave"
    )
    return f"{took} and is Dying{' again' * (who.state == 'stabilized')}."


def mend(scene: Table, healed: int) -> str:
    """Remove wounds, waking anyone who was down."""
    who = scene.who
    wounds, woke = max(0, who.wounds - healed), who.state != "conscious"
    clears = not wounds or (woke and scene.party.options.bleed_reset == "waking")
    bleed_out = 0 if clears else who.bleed_out
    scene.update(
        state="conscious", wounds=wounds, wakes_at=None, failing=False, bleed_out=bleed_out
    )
    if who.bleed_out:
        scene.say(
            "Bleed Out clears." if clears else f"Bleed Out stays at {bleed_out} until fully healed."
        )
    scene.tell((), "good")
    return f"{who.name} {'wakes with' if woke else 'now has'} {count(wounds, 'wound')}"


def _is_hurt(scene: Table) -> str | None:
    return None if scene.who.wounds else f"{scene.who.name} has no wounds."


def _is_out_of_danger(scene: Table) -> str | None:
    return "First Aid is too slow to stabilize." if scene.who.state == "dying" else None


def _is_conscious(scene: Table) -> str | None:
    return None if scene.who.state == "conscious" else f"{scene.who.name} is unconscious."


_RESULT = choice(
    "result",
    "The healer's roll",
    {
        result: f"{result.capitalize()}: {count(healed, 'wound')}"
        for result, healed in tables.WOUNDS_HEALED.items()
    },
)


@action(
    "Healing spell", place="main", form=[_RESULT], needs=[is_active, _is_hurt, has_no_open_check]
)
def healing_spell(scene: Table, args: Args) -> str:
    return f"Healing spell: {mend(scene, tables.WOUNDS_HEALED[args['result']])}."


@action("First Aid", place="main", form=[_RESULT], needs=[is_active, _is_hurt, _is_out_of_danger])
def first_aid(scene: Table, args: Args) -> str:
    return f"First Aid: {mend(scene, tables.WOUNDS_HEALED[args['result']])}."


@action(
    "Natural healing",
    form=[number("wounds", "Wounds healed", 1, 1, tables.MOST_WOUNDS)],
    needs=[is_active, _is_hurt, _is_conscious],
)
def natural_healing(scene: Table, args: Args) -> str:
    return f"{mend(scene, args['wounds'])}."


@action("Finishing blow", needs=[is_active], hint="Kills outright, with no roll.")
def finishing_blow(scene: Table, args: Args) -> str:
    _die(scene)
    return f"{scene.who.name} is killed by a finishing blow."


def _has_room_for_benny(scene: Table) -> str | None:
    full = scene.who.bennies >= inputs.BENNIES.high
    return f"Nobody can hold more than {inputs.BENNIES.high} Bennies." if full else None


@action("Give a Benny", needs=[is_active, _has_room_for_benny])
def give_benny(scene: Table, args: Args) -> str:
    who = scene.update(bennies=scene.who.bennies + 1)
    return f"{who.name} earns a Benny, and has {who.bennies}."


@action("Use a Benny elsewhere", needs=[is_active, _has_benny, has_no_open_check])
def use_benny(scene: Table, args: Args) -> str:
    who = scene.update(bennies=scene.who.bennies - 1)
    return f"{who.name} spends a Benny, and has {who.bennies}."


def _nobody_is_dying(scene: Table) -> str | None:
    names = [one.name for one in scene.everyone if one.state == "dying"]
    return f"{names[0]} is Dying: the checks come first." if names else None


def _how_long(scene: Table) -> Sequence[Field]:
    return number("hours", "Hours", 1, 0, 10_000), number("minutes", "Minutes", 0, 0, 10_000)


@action("Advance time", on="party", place="main", form=_how_long, needs=[_nobody_is_dying])
def advance_time(scene: Table, args: Args) -> str:
    minutes = args["hours"] * MINUTES_AN_HOUR + args["minutes"]
    if not minutes:
        raise InvalidInputError("Give some hours or minutes.", "hours")
    scene.share(clock=scene.party.clock + minutes)
    woken = [
        f" {mend(scene, tables.DYING_WOUNDS - tables.MOST_WOUNDS)}."
        for who in scene.each()
        if who.wakes_at is not None and who.wakes_at <= scene.party.clock
    ]
    return f"Time moves on {duration(minutes)}.{''.join(woken)}"


ACTIONS = (
    reroll_with_benny,
    take_failure,
    stabilize,
    wound,
    healing_spell,
    first_aid,
    give_benny,
    use_benny,
    natural_healing,
    finishing_blow,
)
