"""The actions that every system shares: who is in the party, and corrections by hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules_py.core.actions import Action, Form, Guard, Scene, action, is_active
from rules_py.core.fields import Args, Choice, Field, choice, text
from rules_py.core.party import MOST_ACTIVE, Member, find, swap, without
from rules_py.core.words import count, number, series

AnyScene = Scene[Any, Any]
NAME = text("name", "Name", 80)


def has_room(scene: AnyScene) -> str | None:
    full = len(scene.everyone) >= MOST_ACTIVE
    return f"A campaign holds at most {MOST_ACTIVE} active characters." if full else None


def recruiting(
    form: Sequence[Field], foe_form: Sequence[Field], recruit: Callable[[int, Args], Member]
) -> tuple[Action, Action]:
    """Make a system's actions for adding a character and a quick foe."""

    def enlist(scene: AnyScene, args: Args, foe: bool) -> str:
        party = scene.party
        defaults = {field.name: field.default for field in form}
        new = replace(recruit(party.next_id, defaults | dict(args)), foe=foe)
        scene.share(characters=(*party.characters, new), next_id=party.next_id + 1)
        return f"{new.name} joins the {'fight' if foe else 'party'}."

    def foe_fields(scene: AnyScene) -> Sequence[Field]:
        taken = {one.name for one in scene.everyone}
        names = (f"Foe {nth}" for nth in range(1, len(taken) + 2))
        return NAME.but(default=next(name for name in names if name not in taken)), *foe_form

    @action("Add character", on="party", form=(NAME, *form), needs=[has_room], place="main")
    def add(scene: AnyScene, args: Args) -> str:
        return enlist(scene, args, foe=False)

    hint = "A quick foe vanishes when the encounter ends."

    @action("Add quick foe", on="party", form=foe_fields, needs=[has_room], hint=hint)
    def add_foe(scene: AnyScene, args: Args) -> str:
        return enlist(scene, args, foe=True)

    return add, add_foe


def dismiss_foes(scene: AnyScene) -> None:
    foes = [one.name for one in scene.party.characters if one.foe]
    if foes:
        scene.share(characters=tuple(one for one in scene.party.characters if not one.foe))
        scene.say(f"Gone with the encounter: {series(foes)}.")


def prefilled(source: object, *fields: Field) -> tuple[Field, ...]:
    """Fields that start at the values of the attributes with their names."""
    return tuple(field.but(default=getattr(source, field.name)) for field in fields)


def differences(fields: Sequence[Field], args: Args) -> list[str]:
    """Say what a form changes: "Level 2 → 3"."""

    def shown(field: Field, value: Any) -> str:
        if field.kind == "flag":
            return "yes" if value else "no"
        if field.kind == "number" and value is not None:
            return number(value)
        labels = {each.value: each.label for each in field.choices if field.kind != "text"}
        spelt = field.spell(value)
        words = spelt if isinstance(spelt, list) else [str(spelt)]
        return ", ".join(labels.get(word, word) for word in words) or "none"

    return [
        f"{field.label} {shown(field, field.default)} → {shown(field, args[field.name])}"
        for field in fields
        if field.spell(field.default) != field.spell(args[field.name])
    ]


def correction(
    id: str, label: str, form: Form, apply: Callable[[Any, Args], object], **details: Any
) -> Action:
    """Make an action that sets values by hand, and says so in the log."""

    def run(scene: AnyScene, args: Args) -> str:
        whose = "The party" if made.on == "party" else scene.who.name
        changed = differences(made.fields(scene), args)
        apply(scene, args)
        return f"{whose}, corrected by hand: {'; '.join(changed) or 'nothing changed'}."

    made = Action(id, label, run, form=form, **details)
    return made


def leaving(
    *settled: Guard,
    revive: Callable[[Any], None] | None = None,
    turn_order: Callable[[Any], Sequence[Member]] | None = None,
) -> tuple[Action, ...]:
    """Make the actions by which a character leaves or returns.

    `settled` must hold to retire. `revive` moves someone who returns to the living side of the
    line, and `turn_order` keeps a round's place when whoever is acting is removed.
    """

    def is_archived(scene: AnyScene) -> str | None:
        return f"{scene.who.name} is still in play." if scene.who.standing == "active" else None

    @action("Retire", needs=[is_active, *settled])
    def retire(scene: AnyScene, args: Args) -> str:
        return f"{scene.update(standing='retired').name} retires to the archive."

    @action("Return to play", needs=[is_archived, has_room])
    def restore(scene: AnyScene, args: Args) -> str:
        if revive:
            revive(scene)
        return f"{scene.update(standing='active').name} is returned to play by hand."

    @action("Remove", hint="Takes the character out of the campaign. Undo brings them back.")
    def remove(scene: AnyScene, args: Args) -> str:
        who = scene.who
        if turn_order and scene.party.turn == who.id:
            ids = [None, *(one.id for one in turn_order(scene.party))]
            scene.share(turn=ids[ids.index(who.id) - 1])
        scene.share(characters=without(scene.party.characters, who.id))
        return f"{who.name} is removed from the campaign."

    return retire, restore, remove


def option_fields(options: Any) -> tuple[Field, ...]:
    return tuple(
        choice(
            name,
            title,
            [Choice(value, *words) for value, words in values.items()],
            default=getattr(options, name),
        )
        for name, title, values in options.switches()
    )


@action(
    "Options",
    on="party",
    form=lambda scene: option_fields(scene.party.options),
    hint="A change affects only what happens next.",
)
def set_options(scene: AnyScene, args: Args) -> str:
    changed = differences(set_options.fields(scene), args)
    scene.share(options=scene.party.options.choose(args))
    return f"{count(len(changed), 'option')} changed{': ' * bool(changed)}{'; '.join(changed)}."


@action("Add a note", on="party", form=[text("text", "Note", 500)])
def note(scene: AnyScene, args: Args) -> str:
    return f"Note: {args['text']}"


def _story(scene: AnyScene) -> Sequence[Field]:
    scar: Any = find(scene.who.scars, scene.item, "scar")
    return prefilled(scar, text("story", "How it looks, or how it came about", optional=True))


@action("Describe", on="scars", form=_story)
def describe_scar(scene: AnyScene, args: Args) -> str:
    scar: Any = find(scene.who.scars, scene.item, "scar")
    who = scene.update(scars=swap(scene.who.scars, replace(scar, story=args["story"])))
    return f"{who.name} has a scar described: {args['story'] or '(left blank)'}"
