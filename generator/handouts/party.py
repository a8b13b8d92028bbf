"""A campaign's characters, as their players may see them."""

from importlib import import_module
from typing import Any, NamedTuple

from rules_py import Campaign


class Seen(NamedTuple):
    """A character's sheet from the players' view, and their own figures by field name."""

    sheet: dict[str, Any]
    figures: dict[str, Any]

    def items(self, section: str) -> list[dict[str, Any]]:
        sections = (one for one in self.sheet["sections"] if one["id"] == section)
        return [item for one in sections for item in one["items"]]


def characters(campaign: Campaign) -> list[dict[str, Any]]:
    """What to write on the sheet of each player character who is still in play."""
    view = campaign.view(players=True)
    fill = import_module(f"{__package__}.{view['system']}").fill
    return [
        {"name": sheet["name"]} | fill(Seen(sheet, _figures(campaign, sheet["id"])))
        for sheet in view["characters"]
        if sheet["standing"] == "active" and not sheet["foe"]
    ]


def _figures(campaign: Campaign, who: int) -> dict[str, Any]:
    """The form for correcting a character starts at their figures, and holds no card."""
    form = next(offer for offer in campaign.actions(who) if offer["action"] == "correct")
    return {field["name"]: field["value"] for field in form["fields"]}
