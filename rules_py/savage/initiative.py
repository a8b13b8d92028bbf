"""Actions with the action deck."""

from collections.abc import Sequence
from dataclasses import replace

from rules_py.core import roster
from rules_py.core.actions import action, has_anyone, is_active
from rules_py.core.cards import DECK, Card, spell
from rules_py.core.errors import IllegalActionError, InvalidInputError
from rules_py.core.fields import Args, Field, choice, text
from rules_py.savage import tables
from rules_py.savage.dying import has_no_open_check, nobody_is_failing
from rules_py.savage.state import Character, Party, Table


def turn_order(party: Party) -> list[Character]:
    """Highest card first; those with no card last."""
    dealt = [one for one in party.characters if one.cards]
    dealt.sort(key=lambda one: tables.speed(one.cards[0]), reverse=True)
    return dealt + [one for one in party.characters if not one.cards]


def _collect_cards(scene: Table) -> None:
    characters = scene.party.characters
    cleared = (replace(one, cards=(), checked=False) if one.cards else one for one in characters)
    scene.share(characters=tuple(cleared), turn=None)


def _new_round(scene: Table) -> None:
    _collect_cards(scene)
    if any(card.is_joker for card in scene.party.dealt):
        scene.say("A Joker was dealt, so the deck is reshuffled.")
        scene.share(dealt=())
    scene.share(round=scene.party.round + 1)


def _draw(scene: Table, hand: Sequence[Card], thrown_back: Sequence[Card]) -> Card:
    if len(scene.party.dealt) == len(DECK):
        held = (card for one in scene.party.characters for card in one.cards)
        scene.share(dealt=(*held, *hand, *thrown_back))
        if len(scene.party.dealt) == len(DECK):
            raise IllegalActionError("The action deck has too few cards for everyone.")
        scene.say("The deck runs out, so the discards are reshuffled.")
    card = scene.dice.draw("Action card", set(scene.party.dealt))
    scene.share(dealt=(*scene.party.dealt, card))
    return card


def _deal_in(scene: Table) -> None:
    who = scene.who
    hand: list[Card] = []
    slow: list[Card] = []
    for _ in range(tables.CARDS_DRAWN[who.draw]):
        hand.append(_draw(scene, hand, slow))
    hand.sort(key=tables.speed, reverse=True)
    # Level Headed picks its best card first, and Quick then redraws that one if it is still low.
    while who.quick and tables.is_slow(hand[0]):
        slow.append(hand.pop(0))
        hand.insert(0, _draw(scene, hand, slow))
    scene.update(cards=tuple(hand), checked=False)
    redrawn = f" (Quick throws back {spell(slow)})" * bool(slow)
    scene.say(f"{who.name}: {spell(hand)}{redrawn}.", cards=tuple(hand))


def _give_turn(scene: Table, who: Character) -> str:
    scene.share(turn=who.id)
    prompts = {"dying": " Dying: roll stabilization.", "stabilized": " Unconscious."}
    return (
        f"Round {scene.party.round}: {who.name} acts on {who.cards[0]}.{prompts.get(who.state, '')}"
    )


def _in_order(scene: Table) -> list[Character]:
    return [one for one in turn_order(scene.party) if one.cards]


@action("Deal initiative", on="party", place="main", needs=[has_anyone, nobody_is_failing])
def deal_initiative(scene: Table, args: Args) -> str:
    _new_round(scene)
    for _ in scene.each():
        _deal_in(scene)
    return _give_turn(scene, _in_order(scene)[0])


def _cards_are_out(scene: Table) -> str | None:
    return None if any(one.cards for one in scene.everyone) else "Deal initiative first."


def _still_to_act(scene: Table) -> list[Character]:
    order = _in_order(scene)
    last = next((place for place, one in enumerate(order) if one.id == scene.party.turn), -1)
    return [one for one in order[last + 1 :] if one.standing == "active"]


def _round_goes_on(scene: Table) -> str | None:
    return None if _still_to_act(scene) else "Everyone has acted: deal the next round."


@action(
    "Next turn", on="party", place="main", needs=[_cards_are_out, nobody_is_failing, _round_goes_on]
)
def next_turn(scene: Table, args: Args) -> str:
    return _give_turn(scene, _still_to_act(scene)[0])


def _a_card_each(scene: Table) -> Sequence[Field]:
    def read(typed: str, field: str) -> Card:
        try:
            return Card.read(typed)
        except InvalidInputError as error:
            raise InvalidInputError(error.message, field) from None

    return [text(str(one.id), one.name, parse=read, optional=True) for one in scene.everyone]


@action(
    "Type initiative cards",
    on="party",
    form=_a_card_each,
    needs=[has_anyone, nobody_is_failing],
    hint="Starts a round from your own deck. Type cards such as 10H, QS or JR.",
)
def type_initiative(scene: Table, args: Args) -> str:
    cards = {id: card for id, card in args.items() if card}
    if not cards:
        raise InvalidInputError("Type at least one card.", next(iter(args)))
    for id, card in cards.items():
        if list(cards.values()).count(card) > 1:
            raise InvalidInputError(f"{card} is given twice, and the deck has only one.", id)
    _new_round(scene)
    scene.share(dealt=tuple(cards.values()))
    for who in scene.each(cards):
        hand = scene.update(cards=(cards[str(who.id)],), checked=False).cards
        scene.say(f"{who.name}: {spell(hand)}.", cards=hand)
    return _give_turn(scene, _in_order(scene)[0])


def _is_left_out(scene: Table) -> str | None:
    return f"{scene.who.name} has a card." if scene.who.cards else _cards_are_out(scene)


@action("Deal in", place="prompt", needs=[is_active, _is_left_out])
def deal_in(scene: Table, args: Args) -> str:
    _deal_in(scene)
    return f"{scene.who.name} is dealt in on {scene.who.cards[0]}."


def _has_a_choice(scene: Table) -> str | None:
    return None if len(scene.who.cards) > 1 else f"{scene.who.name} has no choice of cards."


@action(
    "Act on another card",
    form=lambda scene: [choice("card", "Card", {card.code: str(card) for card in scene.who.cards})],
    needs=[is_active, _has_a_choice, has_no_open_check],
)
def choose_card(scene: Table, args: Args) -> str:
    chosen, who = Card(args["card"]), scene.who
    waiting = _still_to_act(scene)
    scene.update(cards=(chosen, *(card for card in who.cards if card != chosen)))
    # Moving the card that holds the turn must not skip those who were waiting behind it.
    if (
        scene.party.turn == who.id
        and waiting
        and tables.speed(waiting[0].cards[0]) > tables.speed(chosen)
    ):
        scene.share(turn=waiting[0].id)
    return f"{who.name} will act on {chosen}."


@action("End encounter", on="party", place="main", needs=[nobody_is_failing])
def end_encounter(scene: Table, args: Args) -> str:
    roster.dismiss_foes(scene)
    _collect_cards(scene)
    scene.share(round=0, dealt=())
    dying = "".join(
        f" {one.name} is still Dying." for one in scene.everyone if one.state == "dying"
    )
    return f"The encounter ends.{dying}"


ACTIONS = (deal_in, choose_card, deal_initiative, next_turn, end_encounter, type_initiative)
