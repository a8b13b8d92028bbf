"""The figures on the Grievous Wounds sheets."""

from typing import Any

from generator.exports.book import card_effect
from generator.handouts.party import Seen
from rules_py.core.cards import DECK, SUITS, Card
from rules_py.core.words import capital, number, signed
from rules_py.grievous import Options, tables
from rules_py.grievous.listings import census


def figures(options: Options) -> dict[str, Any]:
    return {
        "gamble_level": tables.GAMBLE_LEVEL,
        "deck": len(DECK),
        "census": census(),
        "xp": any(tables.XP_PER_LEVEL[options.xp]),
        "saves": list(tables.SAVES.items()),
        "scores": [_score(ability) for ability in tables.ABILITIES],
        "cards": [_card(card, options) for card in DECK],
    }


def _score(ability: str) -> tuple[str, str, str, str]:
    """An ability, the cards that lower it, and what comes of its reaching zero."""
    lowered_by = next(row for row in tables.KEY if row.ability == ability and row.sign < 0)
    fate = next((row.fate for row in tables.AT_ZERO if ability in row.abilities), "no effect")
    return ability, ability.upper(), lowered_by.label, fate


def _card(card: Card, options: Options) -> dict[str, Any]:
    row = tables.ROW_OF[card]
    return {
        "name": card.name,
        "rank": card.rank,
        "suit": SUITS[card.suit][1] if card.suit else "",
        "red": card.code[-1] in "HDR",
        "fatal": row.kind == "death",
        "effect": [capital(part) for part in card_effect(card, options).split("; ")],
        "fiction": row.fiction,
    }


def fill(who: Seen) -> dict[str, Any]:
    """Cards in hand are left out altogether: the record holds only wounds that were revealed."""
    own = who.figures
    counts = ("level", "max_hp", "xp", "survived", *tables.ABILITIES)
    return {
        **{name: number(int(own[name])) for name in counts},
        "toughened": own["toughened"],
        "immunities": own["immunities"],
        **{save: signed(int(own[save])) for save in tables.SAVES if int(own[save])},
        "scars": [_scar(item) for item in reversed(who.items("scars"))],
    }


def _scar(item: dict[str, Any]) -> dict[str, str]:
    cards, _, cause = item["title"].partition(", from ")
    result, *story = item["lines"]
    return {"cards": cards, "cause": capital(cause), "result": result, "story": " ".join(story)}
