"""What a handout says, as the JSON that its template lays out."""

from importlib import import_module
from typing import Any

from generator.handouts.sheets import Handout
from rules_py import systems
from rules_py.core.chance import percent
from rules_py.core.listing import Listing
from rules_py.core.options import HouseOptions

Json = dict[str, Any]


def contents(handout: Handout, options: HouseOptions, party: list[Json] | None = None) -> Json:
    system, chosen = systems.load(handout.system), options.as_dict()
    shared = {
        "title": handout.title,
        "blurb": handout.blurb,
        "system": {key: getattr(system, key) for key in ("id", "title", "game", "credit")},
        "options": options.in_force(),
        "chosen": chosen,
        "meanings": {name: values[chosen[name]][1] for name, _, values in options.switches()},
        "tables": {one.id: _table(one) for one in systems.listings(system.id, options)},
    }
    if handout.is_booklet:
        from generator.handouts.booklet import blocks

        return shared | {"blocks": blocks(system.id, options)}
    figures = import_module(f"{__package__}.{system.id}").figures(options)
    return shared | {"figures": figures, "party": party if party and handout.personal else []}


def _table(listing: Listing) -> Json:
    return {
        "title": listing.title,
        "columns": listing.columns,
        "rolled": listing.sides is not None,
        "note": listing.note,
        "rows": [
            {
                "id": line.id,
                "cells": line.cells,
                "chance": "" if line.chance is None else percent(line.chance),
            }
            for line in listing.lines
        ],
    }
