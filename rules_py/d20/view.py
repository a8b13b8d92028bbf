"""How a Wounds character is shown."""

from rules_py.core.sheet import Item, Meter, Section, Sheet, Stat, Tag, Viewer, recent
from rules_py.core.words import (
    capital,
    count,
    duration,
    number,
    signed,
)
from rules_py.d20 import rules, tables
from rules_py.d20.downtime import DRESSING_MINUTES, next_mark
from rules_py.d20.state import Character, Party, Scar
from rules_py.d20.wounds import Wound, spell_modifiers


def condition_tags(party: Party, who: Character) -> list[Tag]:
    tags: list[Tag] = [{"text": "Prone", "tone": "bad"}] * who.prone
    if condition := who.condition:
        text = capital(condition.ailment)
        if condition.ailment == "stunned":
            text += f": {count(condition.rounds, 'turn')}" if condition.rounds else ": this turn"
        elif condition.wakes_at is not None:
            text = f"Unconscious: wakes in {duration(max(0, condition.wakes_at - party.clock))}"
        tags.append({"text": text, "tone": "grave"})
    return tags


def _tags(party: Party, who: Character) -> list[Tag]:
    tags: list[Tag] = [{"text": capital(who.health), "tone": "grave"}] if who.health else []
    tags += condition_tags(party, who)
    if who.wounds:
        tags.append({"text": count(len(who.wounds), "wound"), "tone": "bad"})
    if who.infections:
        tags.append({"text": "Infected", "tone": "bad"})
    if who.picks or who.boosts:
        text = "Pick a boost" if who.picks else count(len(who.boosts), "boost")
        tags.append({"text": text, "tone": "good"})
    return tags if who.standing == "active" else []


def _modifiers(who: Character) -> list[Stat]:
    """Penalties and boosts, summed for each thing that they touch."""
    stats: list[Stat] = []
    for stat in (*tables.STATS, tables.ABILITY_BOOST):
        if stat in who.penalties or stat in who.bonuses:
            total, row = who.modifier(stat), tables.STATS.get(stat)
            value = f"{who.speed_now} ft" if stat == "speed" else signed(total)
            label = capital(row.label) if row else stat
            stats.append({"label": label, "value": value, "tone": "good" if total > 0 else "bad"})
    for ability, damage in (("CON", who.con_damage), ("INT", who.int_damage)):
        if damage:
            stats.append({"label": f"{ability} damage", "value": str(damage), "tone": "bad"})
    return stats


def wound_item(wound: Wound, two_handed: bool) -> Item:
    penalties = capital(spell_modifiers(wound.penalties(two_handed)))
    ignored = ", ".join(tables.STATS[part.stat].label for part in wound.parts if part.ignored)
    lines = [penalties or ("Penalties lifted" if wound.cleared else "No penalty")]
    lines += [f"Ignoring this round: {ignored}"] * bool(ignored)
    state = "closed" if wound.closed else f"closes at {wound.closes_at}"
    return {
        "id": wound.id,
        "title": wound.location + " (Mortal Wound)" * wound.mortal,
        "lines": lines,
        "tone": "plain" if wound.closed else "bad",
        "location": wound.place,
        "meter": {
            "label": "Healed",
            "value": wound.healed,
            "max": wound.points,
            "text": f"{wound.healed} / {wound.points}, {state}",
            "tone": "good",
        },
    }


def _tracked_wound(party: Party, who: Character, wound: Wound) -> Item:
    item = wound_item(wound, who.two_handed)
    if not wound.closed:
        overdue = party.clock - wound.dressed_at >= DRESSING_MINUTES
        wait = duration(next_mark(wound, party.clock) - party.clock)
        item["lines"].append(
            f"Dressing overdue; next mark in {wait}" if overdue else f"Dress within {wait}"
        )
    return item


def boost_sections(who: Character) -> list[Section]:
    boosts: list[Item] = [
        {
            "id": place,
            "title": capital(rules.spell_boost(tables.BOOST[id].effect)),
            "lines": [],
            "tone": "good",
        }
        for place, id in enumerate(who.boosts)
    ]
    setbacks: list[Item] = [
        {"id": place, "title": f"{foe} foe", "lines": [setback]}
        for place, (foe, setback) in enumerate(tables.SETBACKS.items())
        if who.picks
    ]
    return [
        {"id": "event", "title": "Special Event: invent a setback for the foe", "items": setbacks},
        {"id": "boosts", "title": "Morale Boosts", "items": boosts},
    ]


def _scar(scar: Scar) -> Item:
    lines = [scar.story or f"Left by a wound of {count(scar.points, 'point')}"]
    return {"id": scar.id, "title": tables.PLACES[scar.place], "lines": lines}


def sheet(party: Party, who: Character, viewer: Viewer) -> Sheet:
    temp = who.temp_hp + who.boost_hp
    extras = f" + {temp} temp" * bool(temp) + f", {who.nonlethal} nonlethal" * bool(who.nonlethal)
    hp: Meter = {
        "label": "HP",
        "value": max(0, who.hp),
        "max": who.max_hp_now,
        "text": f"{number(who.hp)} / {who.max_hp_now}{extras}",
        "tone": "good" if who.hp * 2 > who.max_hp_now else "grave",
    }
    tally: Meter = {
        "label": "Tally / threshold",
        "value": min(who.tally, who.threshold),
        "max": who.threshold,
        "text": f"{who.tally} / {who.threshold}",
        "tone": "bad",
    }
    infections: list[Item] = [
        {"id": one.id, "title": tables.PLACES[one.place], "lines": [], "tone": "bad"}
        for one in who.infections
    ]
    wounds = [_tracked_wound(party, who, wound) for wound in who.wounds]
    modifiers = _modifiers(who)
    shown = recent(len(who.scars), viewer)
    scars = [_scar(scar) for scar in reversed(who.scars[shown])]
    return {
        "brief": f"Level {who.level} · Fort {signed(who.fort_now)}",
        "effects": " · ".join(f"{stat['label']} {stat['value']}" for stat in modifiers),
        "tags": _tags(party, who),
        "stats": modifiers,
        "meters": [hp, tally],
        "sections": [
            *boost_sections(who),
            {"id": "wounds", "title": "Wounds", "items": wounds},
            {"id": "infections", "title": "Infections", "items": infections},
            {"id": "scars", "title": "Scars", "items": scars, "more": shown.start},
        ],
        "body": True,
        "turn": party.turn == who.id,
    }


def overview(party: Party) -> list[Stat]:
    stats: list[Stat] = [
        {"label": "Time passed", "value": duration(party.clock) if party.clock else "None"}
    ]
    if party.round:
        stats.append({"label": "Round", "value": str(party.round)})
    if party.bandages:
        cost = party.bandages * tables.BANDAGE_CP
        stats.append({"label": "Bandages used", "value": f"{party.bandages} ({cost} cp)"})
    return stats
