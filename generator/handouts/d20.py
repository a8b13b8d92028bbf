"""The figures on the d20 sheets."""

import json
from typing import Any

from generator import resources
from generator.handouts.party import Seen
from rules_py.core.words import capital, number, series, signed
from rules_py.d20 import Options, Wound, find_threshold, rules, tables
from rules_py.d20.listings import listings
from rules_py.d20.wounds import eased

_METERS = {
    "max_hp": "Max HP",
    "hp": "HP",
    "temp_hp": "Temporary",
    "nonlethal": "Nonlethal",
    "tally": "Turn's tally",
}
_INPUTS = {
    "level": "Level",
    "hit_dice": "HD",
    "con_modifier": "CON ±",
    "dex_modifier": "DEX ±",
    "fort": "Fort",
    "ref": "Ref",
    "hardy": "Hardy",
    "nimble": "Nimble",
}
_SIGNED = ("con_modifier", "dex_modifier", "fort", "ref")


def figures(options: Options) -> dict[str, Any]:
    parts = range(tables.LARGEST_PART, 0)
    return {
        "risk_reward": rules.spell_band(tables.RISK_REWARD),
        "mortal": rules.spell_band(tables.MORTAL_WOUND),
        "natural_save": tables.D20,
        "slowest": tables.SLOWEST_SPEED,
        "dressing_hours": tables.DRESSING_HOURS,
        "dressing_dc": tables.DRESSING_DC,
        "easing": series(f"{number(part)} becomes {number(eased(part))}" for part in parts),
        "meters": list(_METERS.items()),
        "inputs": list(_INPUTS.items()),
        "boosts": _boosts(options),
        "body": _body(options),
    }


def _boosts(options: Options) -> list[dict[str, Any]]:
    listing = next(one for one in listings(options) if one.id == tables.BOOST.id)
    return [
        {
            "face": str(line.span),
            "kind": tables.BOOST[line.id].effect.kind,
            "words": [capital(part) for part in line.cells[1].split("; ")],
        }
        for line in listing.lines
    ]


def _body(options: Options) -> list[dict[str, str]]:
    paths = json.loads(resources.BODY.read_bytes())
    faces = {id: str(row.span) for row in tables.LOCATION[options.location] for id in row.effect}
    return [
        {"id": id, "name": name, "faces": faces[id], "path": paths[id]}
        for id, name in tables.PLACES.items()
    ]


def _worksheet(own: dict[str, Any]) -> dict[str, int]:
    """What `find_threshold` takes. A character keeps scores, and the worksheet has modifiers."""
    given = {name: int(own[name]) for name in _INPUTS if own.get(name) not in (None, "")}
    modifiers = {
        f"{score}_modifier": tables.ability_modifier(int(own[score])) for score in ("con", "dex")
    }
    return {"hit_dice": given["level"]} | given | modifiers


def fill(who: Seen) -> dict[str, Any]:
    own = who.figures
    worksheet = _worksheet(own)
    found = find_threshold(**worksheet)
    infected = {item["id"] for item in who.items("infections")}
    meters = {name: int(own[name]) for name in _METERS}
    meters["temp_hp"] += int(own["boost_hp"])
    return {
        **{name: (signed if name in _SIGNED else number)(n) for name, n in worksheet.items()},
        # A zero would only be rubbed out at the first blow.
        **{name: number(n) for name, n in meters.items() if n or name == "hp"},
        "rows": {id: number(value) for id, value in found.rows.items()},
        "threshold": str(own["own_threshold"] or found.value),
        "own_threshold": own["own_threshold"] or None,
        "wounds": [_wound(item, item["id"] in infected) for item in who.items("wounds")],
        "scars": [(item["title"], item["lines"][0]) for item in reversed(who.items("scars"))],
        "notes": _notes(who),
    }


def _notes(who: Seen) -> list[str]:
    """Whatever else holds just now, and has no box of its own."""
    grave = [tag["text"] for tag in who.sheet["tags"] if tag["tone"] == "grave"]
    stats = [f"{stat['label']} {stat['value']}" for stat in who.sheet["stats"]]
    boosts = [f"Boost: {item['title']}" for item in who.items("boosts")]
    infections = [f"Infected: {item['title'].lower()}" for item in who.items("infections")]
    return [*grave, *stats, *boosts, *infections]


def _wound(item: dict[str, Any], infected: bool) -> dict[str, Any]:
    meter = item["meter"]
    return {
        "place": item["location"],
        "location": item["title"],
        "points": number(meter["max"]),
        "closes_at": number(Wound(meter["max"]).closes_at),
        "healed": number(meter["value"]) if meter["value"] else None,
        "closed": meter["text"].endswith("closed"),
        "infected": infected,
        "penalties": ". ".join(item["lines"]),
    }
