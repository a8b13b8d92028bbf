"""Everything that a GM can do in a Grievous Wounds campaign."""

from collections.abc import Sequence
from dataclasses import replace

from rules_py.core import roster
from rules_py.core.actions import action, is_active
from rules_py.core.fields import Args, Field, choice, folded, number, text
from rules_py.core.roster import NAME, prefilled
from rules_py.grievous import falling, inputs
from rules_py.grievous.falling import Table
from rules_py.grievous.rules import Hero
from rules_py.grievous.state import Character
from rules_py.grievous.tables import ABILITIES, SAVES

_DECKS = {"virtual": "Virtual: Woundbook deals", "physical": "Physical: we deal, and type cards in"}


def hero_from(args: Args) -> Hero:
    scores = {ability: args[ability] for ability in ABILITIES}
    return Hero(args["level"], scores, args["survived"], args["toughened"])


def _recruit(id: int, args: Args) -> Character:
    return Character(id, args["name"], hero=hero_from(args), xp=args["xp"], max_hp=args["max_hp"])


def _next_level(scene: Table) -> Sequence[Field]:
    level = min(scene.who.hero.level + 1, inputs.LEVEL.high)
    return inputs.LEVEL.but(default=level), *prefilled(scene.who, inputs.MAX_HP)


@action("Level up", form=_next_level, needs=[is_active, falling.is_up])
def level_up(scene: Table, args: Args) -> str:
    who = scene.update(hero=replace(scene.who.hero, level=args["level"]), max_hp=args["max_hp"])
    return f"{who.name} reaches level {who.hero.level}, with {who.max_hp} maximum HP."


def _everything(scene: Table) -> Sequence[Field]:
    who = scene.who
    immunities = text("immunities", "Immune to", 2_000, optional=True, hint="Split by semicolons.")
    return (
        *prefilled(who, NAME, inputs.MAX_HP, inputs.XP),
        *prefilled(who.hero, inputs.LEVEL),
        *(field.but(default=who.hero.scores[field.name]) for field in inputs.SCORES),
        *prefilled(who.hero, inputs.SURVIVED, inputs.TOUGHENED),
        *folded(
            "Save bonuses and immunities",
            *(number(id, label, who.save_bonuses.get(id, 0), 0, 99) for id, label in SAVES.items()),
            immunities.but(default="; ".join(who.immunities)),
        ),
    )


def _correct(scene: Table, args: Args) -> None:
    immunities = scene.who.immunities
    if args["immunities"] != "; ".join(immunities):
        immunities = tuple(filter(None, map(str.strip, args["immunities"].split(";"))))
    scene.update(
        name=args["name"],
        hero=hero_from(args),
        xp=args["xp"],
        max_hp=args["max_hp"],
        save_bonuses={save: args[save] for save in SAVES if args[save]},
        immunities=immunities,
    )


def _no_card_is_out(scene: Table) -> str | None:
    return "Resolve the cards that are out before changing decks." if scene.party.held else None


@action(
    "Deck",
    on="party",
    form=lambda scene: prefilled(scene.party, choice("deck", "The party's deck", _DECKS)),
    needs=[_no_card_is_out],
)
def set_deck(scene: Table, args: Args) -> str:
    scene.share(deck=args["deck"])
    return f"The deck is {args['deck']}."


@action("End encounter", on="party", place="main")
def end_encounter(scene: Table, args: Args) -> str:
    roster.dismiss_foes(scene)
    for who in scene.everyone:
        if who.fall:
            scene.say(f"{who.name} must be carried to camp before the reveal.")
    return "The encounter ends."


_RECRUIT = (
    inputs.LEVEL,
    inputs.MAX_HP,
    *inputs.SCORES,
    *folded("Earlier adventures", inputs.XP, inputs.SURVIVED, inputs.TOUGHENED),
)

ACTIONS = (
    *falling.ACTIONS,
    level_up,
    roster.correction("correct", "Correct by hand", _everything, _correct),
    roster.describe_scar,
    *roster.leaving(falling.is_up),
    end_encounter,
    *roster.recruiting(_RECRUIT, (inputs.LEVEL,), _recruit),
    set_deck,
    roster.set_options,
    roster.note,
)
