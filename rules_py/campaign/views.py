"""A campaign as one audience may see it. Nothing else leaves Python for a screen."""

from collections.abc import Iterable
from typing import Any

from rules_py.campaign import log, play
from rules_py.campaign.codec import Json
from rules_py.campaign.entries import Order
from rules_py.campaign.ledger import Ledger
from rules_py.core.actions import Action, Scene
from rules_py.core.dice import Dice
from rules_py.core.errors import WoundbookError
from rules_py.core.fields import Args, read_form
from rules_py.core.party import Member
from rules_py.core.sheet import Viewer

# A hint makes the screen ask twice, so that no stray tap turns a campaign's card over.
_SEEN_FOR_GOOD = "This turns the cards over for everyone. Undo cannot make them unseen."


def _no_dice() -> Dice:
    """Offers roll nothing, and are never handed the campaign's seed."""
    return Dice(seed=0)


def _sheet(ledger: Ledger, who: Member, viewer: Viewer, in_full: bool) -> Json:
    make = ledger.system.roller.sheet if ledger.roller else ledger.system.sheet
    basics = {"id": who.id, "name": who.name, "foe": who.foe, "standing": who.standing}
    return basics | dict(make(ledger.state.party, who, viewer)) if in_full else basics


def _chance(ledger: Ledger, action: Action, scene: Scene[Any, Any], typed: Args) -> str:
    if action.on != "character" or action.place == "more":
        return ""
    try:
        args = read_form(action.fields(scene), typed)
    except WoundbookError:
        return ""
    return ledger.system.chance(scene.party, scene.who, action.id, args)


def _offer(ledger: Ledger, action: Action, who: int | None, item: int | None) -> Json:
    scene: Scene[Any, Any] = Scene(ledger.state.party, _no_dice(), who, item)
    why_not = ledger.why_waiting() or action.why_not(scene)
    # Other forms can be long, so a screen asks for one only when it opens it.
    in_view = not why_not and (action.inline or action.place == "prompt" or not action.form)
    return {
        "action": action.id,
        "label": action.label,
        "on": action.on,
        "who": who,
        "item": item,
        "place": action.place,
        "inline": action.inline,
        "hint": action.hint or _SEEN_FOR_GOOD * (action.exposes and not ledger.roller),
        "why_not": why_not,
        "chance": "" if why_not else _chance(ledger, action, scene, {}),
        "fields": [field.describe() for field in action.fields(scene)] if in_view else None,
    }


def offers(ledger: Ledger, sheet: Json | None) -> list[Json]:
    """Every action for the party and for one character's sheet, legal or not."""
    listed = []
    for action in play.actions_of(ledger):
        if action.on == "party":
            listed.append(_offer(ledger, action, None, None))
        elif sheet and action.on == "character":
            listed.append(_offer(ledger, action, sheet["id"], None))
        elif sheet:
            sections = (one for one in sheet.get("sections", ()) if one["id"] == action.on)
            items = (item["id"] for section in sections for item in section["items"])
            listed += [_offer(ledger, action, sheet["id"], item) for item in items]
    return listed


def form(ledger: Ledger, order: Order) -> list[Json]:
    action, scene = play.stage(ledger, order, ledger.state.party, _no_dice())
    return [field.describe() for field in action.fields(scene)]


def preview(ledger: Ledger, order: Order) -> Json:
    """What is known of an action before its dice fall: its odds, and any working."""
    action, scene = play.stage(ledger, order, ledger.state.party, _no_dice())
    roller = ledger.system.roller
    if ledger.roller and action is roller.start:
        return roller.preview(scene.party, read_form(action.fields(scene), order.args))
    return {"chance": _chance(ledger, action, scene, order.args)}


def _question(ledger: Ledger) -> Json:
    pending = ledger.pending
    if not pending:
        return None
    owners: Iterable[Member] = () if ledger.roller else ledger.state.party.characters
    return {
        "title": pending.title,
        "label": pending.label,
        "sides": pending.sides,
        "whose": next((one.name for one in owners if one.id == pending.owner), ""),
        "rolled": [
            {"label": roll.label, "sides": roll.sides, "face": roll.face, "typed": roll.typed}
            for roll in pending.rolled
        ],
    }


def _history(ledger: Ledger) -> Json:
    def step(why_not: str | None, place: int) -> Json:
        return {"why_not": why_not, "title": "" if why_not else ledger.entry(place).title}

    return {
        "undo": step(ledger.why_no_undo(), ledger.position - 1),
        "redo": step(ledger.why_no_redo(), ledger.position),
        "reroll": step(play.why_no_reroll(ledger), ledger.position - 1),
    }


def view(ledger: Ledger, viewer: Viewer, focus: int | None = None, lines: int = log.PAGE) -> Json:
    """The party, the end of the log and, for the GM, what may happen next."""
    system, party = ledger.system, ledger.state.party
    sheets = [
        _sheet(
            ledger,
            who,
            Viewer(viewer.gm, viewer.whole and focus in (None, who.id)),
            who.standing == "active" or who.id == focus or (viewer.whole and focus is None),
        )
        for who in system.order(party)
    ]
    start = max(0, ledger.position - lines)
    shown = {
        "name": ledger.name,
        "system": system.id,
        "title": system.title,
        "options": party.options.as_dict(),
        "in_force": party.options.in_force(),
        "overview": system.overview(party),
        "characters": sheets,
        "log": log.lines(ledger, start, ledger.position, viewer.gm),
        "log_start": start,
        "position": ledger.position,
    }
    if not viewer.gm:
        return shown
    return shown | {
        "offers": offers(ledger, next((sheet for sheet in sheets if sheet["id"] == focus), None)),
        "question": _question(ledger),
        "history": _history(ledger),
        "values": system.roller.values(party.characters[0]) if ledger.roller else {},
    }
