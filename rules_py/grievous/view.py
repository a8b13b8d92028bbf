"""How a Grievous Wounds character is shown. Unseen cards stop here."""

from rules_py.core.cards import DECK, spell
from rules_py.core.sheet import (
    Face,
    Item,
    Section,
    Sheet,
    Stat,
    Tag,
    Viewer,
    face_down,
    face_up,
    recent,
)
from rules_py.core.words import count, number, signed
from rules_py.grievous.state import Character, Fall, Party, Scar
from rules_py.grievous.tables import ABILITIES, SAVES


def hand(fall: Fall | None, viewer: Viewer) -> list[Face]:
    faces: list[Face] = []
    for held in fall.hand if fall else ():
        if fall and fall.revealed and held.card:
            faces.append(face_up(held.card))
        elif viewer.gm and held.seen and held.card:
            faces.append({**face_up(held.card), "note": "GM only"})
        else:
            faces.append(face_down())
    return faces


def scores(who: Character) -> list[Stat]:
    return [{"label": one.upper(), "value": str(who.hero.scores[one])} for one in ABILITIES]


def _tags(who: Character) -> list[Tag]:
    if not who.fall:
        return []
    state = "Must discard" if who.fall.revealed else f"Down: {count(len(who.fall.hand), 'card')}"
    return [{"text": state, "tone": "bad"}]


def _gifts(who: Character) -> list[Item]:
    gifts = [f"Immune to {hazard}" for hazard in who.immunities]
    gifts += [
        f"{signed(who.save_bonuses[save])} to saves: {label.lower()}"
        for save, label in SAVES.items()
        if save in who.save_bonuses
    ]
    gifts += ["Has had the A♥"] * who.hero.toughened
    return [{"id": id, "title": gift, "lines": []} for id, gift in enumerate(gifts)]


def _scar(scar: Scar) -> Item:
    lines = [scar.result, *[scar.story] * bool(scar.story)]
    return {"id": scar.id, "title": f"{spell(scar.cards)}, from {scar.cause}", "lines": lines}


def sheet(party: Party, who: Character, viewer: Viewer) -> Sheet:
    shown = recent(len(who.scars), viewer)
    scars = [_scar(scar) for scar in reversed(who.scars[shown])]
    sections: list[Section] = [
        {"id": "gifts", "title": "Hardened", "items": _gifts(who)},
        {"id": "scars", "title": "Wounds", "items": scars, "more": shown.start},
    ]
    cause = f" · felled by {who.fall.cause}" if who.fall else ""
    return {
        "brief": f"Level {who.hero.level}{cause}",
        "tags": _tags(who),
        "stats": [
            *scores(who),
            {"label": "Max HP", "value": number(who.max_hp)},
            {"label": "XP", "value": number(who.xp)},
            {"label": "Survived", "value": number(who.hero.survived)},
        ],
        "cards": hand(who.fall, viewer),
        "sections": sections,
    }


def overview(party: Party) -> list[Stat]:
    return [
        {"label": f"{party.deck.capitalize()} deck", "value": f"{party.cards_left} of {len(DECK)}"}
    ]
