"""What each widget needs to draw itself before the engine has loaded."""

from typing import Any

from rules_py import systems
from rules_py.campaign import play, views
from rules_py.campaign.entries import Order
from rules_py.core.options import HouseOptions
from rules_py.core.roster import option_fields
from rules_py.core.sheet import Viewer


def system_card(system_id: str, options: HouseOptions) -> dict[str, Any]:
    system = systems.load(system_id)
    fields = [field.describe() for field in option_fields(options)]
    return {"id": system.id, "title": system.title, "game": system.game, "options": fields}


def roller(system_id: str, options: HouseOptions) -> dict[str, Any]:
    ledger = play.begin(system_id, "Roller", options.as_dict(), seed=0, roller=True)
    plan = ledger.system.roller
    start = Order(plan.start.id, plan.character.id)
    return {
        "system": system_card(system_id, options),
        "start": {"action": start.action, "who": start.who, "label": plan.start.label},
        "fields": views.form(ledger, start),
        "view": views.view(ledger, Viewer(), start.who),
        "preview": views.preview(ledger, start),
    }


def calculator(system_id: str, options: HouseOptions) -> dict[str, Any]:
    module = systems.part(system_id, "calculator")
    return {
        "system": system_card(system_id, options),
        "fields": [field.describe() for field in module.FORM],
        "answer": module.answer({}, options),
    }
