"""From the fall to the reveal: every action that touches a face-down card."""

from collections.abc import Sequence
from dataclasses import replace

from rules_py.core.actions import Scene, action, is_active
from rules_py.core.cards import Card, spell
from rules_py.core.errors import IllegalActionError, InvalidInputError
from rules_py.core.fields import Args, Choice, Field, choice
from rules_py.core.words import count
from rules_py.grievous import inputs, rules
from rules_py.grievous.rules import Cause
from rules_py.grievous.state import Character, Fall, Held, Party, Scar
from rules_py.grievous.tables import ROW_OF

Table = Scene[Party, Character]


def is_up(scene: Table) -> str | None:
    return f"{scene.who.name} is down, with a wound to resolve." if scene.who.fall else None


def is_down(scene: Table) -> str | None:
    return None if scene.who.fall else f"{scene.who.name} has not fallen."


def is_hidden(scene: Table) -> str | None:
    return is_down(scene) or ("The cards are face up." if _fall(scene).revealed else None)


def _deck_has_a_card(scene: Table) -> str | None:
    return None if scene.party.cards_left else "The deck is empty: reveal someone's cards first."


def _may_gamble(scene: Table) -> str | None:
    fall = _fall(scene)
    if len(fall.hand) > 1:
        return f"{scene.who.name} has already gambled."
    if fall.peeked:
        return "The choice to gamble comes before any peek."
    return rules.why_no_gamble(scene.who.hero.level, scene.party.cards_left + 1)


def _has_unseen(scene: Table) -> str | None:
    seen = all(held.seen for held in _fall(scene).hand)
    return "The GM has already seen every card." if seen else None


def _must_discard(scene: Table) -> str | None:
    waiting = scene.who.fall and scene.who.fall.revealed
    return None if waiting else "Only a gambler discards, at the reveal."


def _fall(scene: Table) -> Fall:
    if not scene.who.fall:
        raise IllegalActionError(f"{scene.who.name} has not fallen.")
    return scene.who.fall


def _draw(scene: Table, size: int) -> tuple[Held, ...]:
    if scene.party.deck == "physical":
        return (Held(None),) * size
    out = [held.card for held in scene.party.held if held.card]
    return tuple(Held(card) for card in rules.draw(size, scene.dice, out))


def drop(scene: Table, args: Args, gamble: bool = False) -> str:
    """Fell the character in question, and deal their hand if the cause earns one."""
    who, options = scene.who, scene.party.options
    cause = Cause(args["cause"], args["save"], args["hazard"])
    size = rules.hand_size(who.hero.level, gamble, scene.party.cards_left)
    if not cause.earns_card(options):
        outcome = rules.reveal((), who.hero, cause=cause, options=options)
        scene.tell(outcome.steps, outcome.tone)
        scene.update(standing="dead")
        return f"{who.name} is dead: {cause} kills outright."
    scene.update(fall=Fall(cause, _draw(scene, size)))
    verb = "Deal" if scene.party.deck == "physical" else "Dealt"
    scene.say(f"Felled by {cause}. Out for the rest of the fight; reveal at camp.", "bad")
    return f"{who.name} falls. {verb} {count(size, 'card')}, face down."


@action(
    "Fall",
    place="main",
    inline="fall",
    form=(inputs.CAUSE, inputs.SAVE, inputs.HAZARD),
    needs=[is_active, is_up, _deck_has_a_card],
)
def fall(scene: Table, args: Args) -> str:
    return drop(scene, args)


@action("Gamble", place="main", needs=[is_hidden, _may_gamble])
def gamble(scene: Table, args: Args) -> str:
    who, wound = scene.who, _fall(scene)
    extra = rules.hand_size(who.hero.level, gamble=True) - len(wound.hand)
    scene.update(fall=replace(wound, hand=wound.hand + _draw(scene, extra)))
    return f"{who.name} gambles: {count(extra, 'more card')}, face down."


def _blanks(scene: Table) -> Sequence[Field]:
    blanks = sum(held.card is None for held in _fall(scene).hand)
    return [inputs.CARDS.but(label=f"Turn over {count(blanks, 'card')}")] if blanks else []


def _look(scene: Table, args: Args) -> Fall:
    """See the whole hand, filling any physical blanks from the cards that were typed."""
    wound, typed = _fall(scene), list(args.get("cards", ()))
    blanks = len(wound.hand) - len(wound.cards)
    if len(typed) != blanks:
        raise InvalidInputError(f"Cards: give {count(blanks, 'card')}, not {len(typed)}.", "cards")
    for held in scene.party.held:
        if held.card in typed:
            raise InvalidInputError(f"Cards: {held.card} is already out of the deck.", "cards")
    hand = tuple(Held(held.card or typed.pop(0), seen=True) for held in wound.hand)
    return replace(wound, hand=hand, peeked=True)


@action(
    "Peek",
    place="main",
    form=_blanks,
    needs=[is_hidden, _has_unseen],
    exposes=True,
    hint="Shows the cards to the GM alone. There is no gambling after a peek.",
)
def peek(scene: Table, args: Args) -> str:
    who, wound = scene.who, _look(scene, args)
    scene.update(fall=wound)
    for card in wound.cards:
        effect = rules.effect_of(card, scene.party.options, who.hero.toughened)
        scene.say(f"{card}: {effect}.", cards=(card,), secret=True)
    return f"{who.name}: the GM peeks at {count(len(wound.hand), 'card')}."


def _which_card(scene: Table) -> Sequence[Field]:
    labels = {
        str(place): str(held.card) if held.seen else f"Card {place}, unseen"
        for place, held in enumerate(_fall(scene).hand, 1)
    }
    return [choice("place", "Card to change", labels)]


@action(
    "Change a card",
    form=_which_card,
    needs=[is_hidden, _deck_has_a_card],
    hint="The new card is dealt face down before the old one goes back.",
)
def change_card(scene: Table, args: Args) -> str:
    wound, place = _fall(scene), int(args["place"])
    hand = wound.hand[: place - 1] + _draw(scene, 1) + wound.hand[place:]
    return f"{scene.update(fall=replace(wound, hand=hand)).name} has card {place} changed."


@action("Reveal", place="prompt", form=_blanks, needs=[is_hidden], exposes=True)
def reveal(scene: Table, args: Args) -> str:
    wound = _look(scene, args)
    if len(wound.hand) == 1:
        return _resolve(scene, wound, None)
    who = scene.update(fall=replace(wound, revealed=True))
    return f"{who.name} turns over {spell(wound.cards)}, and must discard one."


def _advice(scene: Table) -> Sequence[Field]:
    hero, cards, options = scene.who.hero, _fall(scene).cards, scene.party.options
    best = rules.best_discard(cards, hero, options)

    def leads_to(discard: Card) -> Choice:
        kept = [card for card in cards if card != discard]
        scores = rules.scores_after(hero, kept, options)
        jokers = sum(ROW_OF[card].kind == "joker" for card in kept)
        gains = [f"keeps {count(jokers, 'Joker')}"] * bool(jokers)
        result = rules.verdict(hero, scores, rules.fate_of(scores, kept), kept, gains)
        return Choice(discard.code, str(discard), result, discard == best)

    return [choice("card", "Discard", map(leads_to, cards), default=best.code)]


@action("Discard", place="prompt", form=_advice, needs=[_must_discard])
def discard(scene: Table, args: Args) -> str:
    return _resolve(scene, _fall(scene), Card(args["card"]))


def _resolve(scene: Table, wound: Fall, thrown: Card | None) -> str:
    who, cause = scene.who, wound.cause
    outcome = rules.resolve(wound.cards, thrown, who.hero, cause, scene.party.options, scene.dice)
    scene.tell(outcome.steps, outcome.tone)
    bonuses, immunities = dict(who.save_bonuses), who.immunities
    if outcome.save_bonus:
        bonuses[cause.save] = bonuses.get(cause.save, 0) + outcome.save_bonus
        immunities = tuple(dict.fromkeys((*immunities, cause.immunity)))
    survived = who.hero.survived + (outcome.fate != "dead")
    scar_id = max((scar.id for scar in who.scars), default=0) + 1
    changes = {one: score - who.hero.scores[one] for one, score in outcome.scores.items()}
    moved = {ability: change for ability, change in changes.items() if change}
    scene.update(
        hero=rules.Hero(who.hero.level, outcome.scores, survived, outcome.toughened),
        standing="active" if outcome.fate == "alive" else outcome.fate,
        xp=who.xp + outcome.xp,
        max_hp=who.max_hp + outcome.max_hp,
        save_bonuses=bonuses,
        immunities=immunities,
        fall=None,
        scars=(*who.scars, Scar(scar_id, outcome.kept, str(cause), outcome.summary, moved)),
    )
    return f"{who.name} is {outcome.summary[0].lower()}{outcome.summary[1:]}"


@action("Coup de grâce", needs=[is_hidden], hint="Kills, whatever the card. It is never shown.")
def coup_de_grace(scene: Table, args: Args) -> str:
    scene.say("The cards go back to the deck unrevealed.", "grave")
    return f"{scene.update(fall=None, standing='dead').name} is killed by a coup de grâce."


@action("Leave behind", needs=[is_hidden], hint="The character is lost: no reveal, and no XP.")
def leave_behind(scene: Table, args: Args) -> str:
    scene.say("The cards go back to the deck unrevealed.", "grave")
    return f"{scene.update(fall=None, standing='lost').name} is left behind, and lost."


ACTIONS = (fall, gamble, peek, reveal, discard, change_card, coup_de_grace, leave_behind)
