"""Carries out actions on a campaign: at once, a physical die at a time, or again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules_py import systems
from rules_py.campaign import changes
from rules_py.campaign.entries import Entry, Order, Pending, Trace
from rules_py.campaign.ledger import Ledger, State, refuse, written
from rules_py.campaign.table_dice import DieNeededError, TableDice
from rules_py.core.actions import Action, Scene
from rules_py.core.dice import Dice, read_face, read_seed
from rules_py.core.errors import IllegalActionError, InvalidInputError
from rules_py.core.fields import Args, choice, read_form
from rules_py.core.party import Group
from rules_py.core.report import Report
from rules_py.core.roster import NAME
from rules_py.core.system import System, action_named
from rules_py.core.typed import read_list

Faces = str | Iterable[int | str]


def begin(
    system_id: object, name: object, options: Args, seed: object = None, roller: bool = False
) -> Ledger:
    system = systems.load(system_id)
    party = system.party(system.options().choose(options))
    if roller:
        party = replace(party, characters=(system.roller.character,), next_id=party.next_id + 1)
    return Ledger(system, NAME.read(name), read_seed(seed), written(party, {}), roller)


def add_sample(ledger: Ledger, at: str = "") -> None:
    for args in ledger.system.sample:
        act(ledger, Order("add", args=dict(args)), at)


def _table_roll(system: System) -> Action:
    def run(scene: Scene[Any, Any], args: Args) -> str:
        step = system.tables[args["table"]](scene.party.options, scene.dice)
        scene.tell([step])
        return step.text

    form = [choice("table", "Table", {id: id for id in system.tables})]
    return Action("roll-table", "Roll on a table", run, on="party", form=form)


def actions_of(ledger: Ledger) -> Sequence[Action]:
    system = ledger.system
    if not ledger.roller:
        return system.actions
    return system.roller.start, *system.roller.actions, *[_table_roll(system)] * bool(system.tables)


def stage(ledger: Ledger, order: Order, party: Group, dice: Dice) -> tuple[Action, Scene[Any, Any]]:
    """Find an order's action and set its scene, or say why it cannot happen."""
    action = action_named(actions_of(ledger), order.action)
    if action.on != "party" and order.who is None:
        raise InvalidInputError(f"{action.label} needs a character.", "who")
    if order.options is not None and ledger.roller:
        party = replace(party, options=party.options.choose(order.options))
    scene: Scene[Any, Any] = Scene(
        party, dice, None if action.on == "party" else order.who, order.item
    )
    refuse(action.why_not(scene))
    return action, scene


def _title(action: Action, scene: Scene[Any, Any], roller: bool) -> str:
    return action.label if action.on == "party" or roller else f"{action.label}, {scene.who.name}"


def _run(
    ledger: Ledger, order: Order, start: State, dice: TableDice, at: str
) -> tuple[Entry, State] | Pending:
    action, scene = stage(ledger, order, start.party, dice)
    title, fields = _title(action, scene, ledger.roller), action.fields(scene)
    args = read_form(fields, order.args)
    given = {
        field.name: field.spell(args[field.name])
        for field in fields
        if args[field.name] != field.default
    }
    order = replace(order, action=action.id, args=given)
    try:
        summary = action.run(scene, args)
    except DieNeededError as needed:
        return Pending(order, title, needed.label, needed.sides, needed.owner, tuple(dice.rolled))
    if dice.unused:
        scene.say(f"Faces left over, and not used: {', '.join(dice.unused)}.")
    # Ids are never used again, so the counters of those who have gone can go with them.
    owners = {"0", *(str(one.id) for one in scene.party.characters)}
    counters = {key: turn for key, turn in dice.counters.items() if key.split("/")[0] in owners}
    random = bool(dice.rolled) or dice.counters != ledger.state.counters
    entry = Entry(order, title, scene.report(summary), at=at, random=random, exposes=action.exposes)
    return entry, written(scene.party, counters, start)


def _settle(ledger: Ledger, order: Order, dice: TableDice, at: str) -> Report | None:
    outcome = _run(ledger, order, ledger.state, dice, at)
    if isinstance(outcome, Pending):
        # The question gives the card away, and cancelling it must not hide that it was asked.
        if not ledger.pending and action_named(actions_of(ledger), order.action).exposes:
            seen = f"{outcome.title}: the cards are turned, and call for a die."
            ledger.traces += (Trace(ledger.position, seen, at),)
        ledger.pending = outcome
        return None
    ledger.commit(*outcome)
    return outcome[0].report


def act(
    ledger: Ledger, order: Order, at: str = "", faces: Faces = (), physical: bool = False
) -> Report | None:
    """Carry out an order. With `physical` dice it waits, and returns None, at the first one."""
    refuse(ledger.why_waiting())
    dice = TableDice(ledger.seed, ledger.state.counters, faces=faces, asking=physical)
    return _settle(ledger, order, dice, at)


def answer(ledger: Ledger, faces: Faces | None, rest: bool = False, at: str = "") -> Report | None:
    """Give the waiting dice their faces. None rolls one die here, and `rest` rolls them all."""
    pending = ledger.pending
    if not pending:
        raise IllegalActionError("No roll is waiting for a die.")
    for face in read_list(faces or (), "dice", "Dice")[:1]:
        read_face(face, pending.sides, pending.label)
    dice = TableDice(
        ledger.seed,
        ledger.state.counters,
        faces=faces or (),
        known=pending.rolled,
        repeat=True,
        asking=not rest,
        free=faces is None,
    )
    if faces is not None and not dice.unused:
        raise InvalidInputError(
            f"Type the face of the d{pending.sides}, from 1 to {pending.sides}.", "dice"
        )
    return _settle(ledger, pending.order, dice, at)


def why_no_reroll(ledger: Ledger) -> str | None:
    rolled = ledger.position and ledger.entry(ledger.position - 1).random
    return ledger.why_waiting() or (None if rolled else "The last action rolled nothing.")


def reroll(ledger: Ledger, at: str = "") -> Report:
    """Take the last result back and roll it afresh, as a logged action of its own."""
    refuse(why_no_reroll(ledger))
    return _again(ledger, TableDice(ledger.seed, ledger.state.counters), "GM reroll", at)


def replace_die(ledger: Ledger, place: int, face: object, at: str = "") -> Report:
    """Put a physical roll in the place of one die of the last result, and keep the others."""
    refuse(why_no_reroll(ledger))
    rolls = list(ledger.entry(ledger.position - 1).report.rolls)
    if not 0 <= place < len(rolls) or not all(1 <= roll.face <= roll.sides for roll in rolls):
        raise InvalidInputError("The last result has no such die.", "die")
    old = rolls[place]
    rolls[place] = replace(old, face=read_face(face, old.sides, old.label), typed=True)
    dice = TableDice(ledger.seed, ledger.state.counters, known=rolls)
    return _again(ledger, dice, f"Physical d{old.sides}, {rolls[place].face} for {old.face}", at)


def _again(ledger: Ledger, dice: TableDice, why: str, at: str) -> Report:
    last = ledger.entry(ledger.position - 1)
    start = ledger.moved(last.changes if last.effect is None else last.effect, backwards=True)
    outcome = _run(ledger, last.order, start, dice, at)
    assert not isinstance(outcome, Pending)
    entry, state = outcome
    report = replace(entry.report, summary=f"{why}: {entry.report.summary}")
    effect = tuple(changes.diff(start.document, state.document))
    title = f"{why.split(',')[0]} ({entry.title})"
    ledger.commit(replace(entry, title=title, report=report, effect=effect, exposes=False), state)
    return report
