"""Incapacitation and Death with no party: one Dying character, a check at a time."""

from dataclasses import replace

from rules_py.core.actions import action
from rules_py.core.cards import Card
from rules_py.core.fields import Args
from rules_py.core.sheet import Sheet, Viewer
from rules_py.core.system import Roller
from rules_py.savage import dying, hints, inputs, tables, view
from rules_py.savage.state import Character, Party, Table

_NOBODY = Character(1, "The character", state="dying", wounds=tables.DYING_WOUNDS)
_FORM = (
    inputs.SPIRIT,
    inputs.VIGOR,
    inputs.BENNIES,
    inputs.FATIGUE,
    inputs.MODIFIER.but(label="Modifier"),
    inputs.JOKER,
)


def _about_to_roll(who: Character, args: Args) -> Character:
    """The same character while still Dying on the same die, and otherwise a new one."""
    figures = {name: args[name] for name in ("spirit", "vigor", "bennies", "fatigue", "modifier")}
    fresh = replace(_NOBODY, cards=(Card("JR"),) * args["joker"], **figures)
    goes_on = who.standing == "active" and who.state == "dying" and who.die == fresh.die
    return replace(fresh, bleed_out=who.bleed_out) if goes_on else fresh


@action("Roll stabilization", place="main", form=_FORM, needs=[dying.has_no_open_check])
def roll_stabilization(scene: Table, args: Args) -> str:
    scene.put(_about_to_roll(scene.who, args))
    return dying.roll(scene)


@action(
    "Start again", needs=[lambda scene: None if scene.who.checked else "Nothing is rolled yet."]
)
def start_again(scene: Table, args: Args) -> str:
    who = scene.who
    scene.put(replace(_NOBODY, spirit=who.spirit, vigor=who.vigor, bennies=who.bennies))
    return "A new character is Dying."


def _sheet(party: Party, who: Character, viewer: Viewer) -> Sheet:
    tags = view.state_tags(party, who) or [{"text": "Dead", "tone": "grave"}]
    return {"tags": tags, "meters": [view.bleed_out(who)]}


ROLLER = Roller(
    _NOBODY,
    roll_stabilization,
    (dying.reroll_with_benny, dying.take_failure, start_again),
    _sheet,
    lambda party, args: {
        "chance": hints.to_bleed_out(_about_to_roll(party.characters[0], args), party.options)
    },
    # A Joker lasts one round, so its box clears once the check has counted.
    lambda who: {"bennies": str(who.bennies), "joker": who.joker and who.failing},
)
