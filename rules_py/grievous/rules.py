"""What a hand of cards does to the character who fell."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules_py.core.cards import DECK, Card, read_cards, spell
from rules_py.core.dice import Dice, Roll
from rules_py.core.errors import IllegalActionError, InvalidInputError
from rules_py.core.report import Report, Step, Tone
from rules_py.core.words import count, number, series, signed
from rules_py.grievous import inputs, tables
from rules_py.grievous.options import Options
from rules_py.grievous.tables import ABILITIES, CAUSES, FATES, ROW_OF, Fate

Hand = str | Iterable[Card | str]


@dataclass(frozen=True)
class Hero:
    """What the cards need to know of a character.

    Attributes:
        level: From 1 up.
        scores: By ability, from `str` to `cha`. Any left out are 10.
        survived: How many wounds came before this one.
        toughened: Whether the A♥ has already given its benefit.
    """

    level: int = 1
    scores: Mapping[str, int] = field(default_factory=dict)
    survived: int = 0
    toughened: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "level", inputs.LEVEL.read(self.level))
        object.__setattr__(self, "scores", inputs.read_scores(self.scores, inputs.HIGHEST_EARNED))
        survived = inputs.SURVIVED.but(high=inputs.HIGHEST_EARNED).read(self.survived)
        object.__setattr__(self, "survived", survived)


@dataclass(frozen=True)
class Cause:
    """What felled the character.

    Attributes:
        kind: `weapon`, `save` (damage after a failed save), `poison`, `death_magic` or
            `slow_poison`.
        save: The failed save: `death`, `wands`, `paralysis`, `breath` or `spells`.
        hazard: The exact venom or spell, in the GM's words.
    """

    kind: str = "weapon"
    save: str = "death"
    hazard: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", inputs.CAUSE.read(self.kind))
        object.__setattr__(self, "save", inputs.SAVE.read(self.save))
        object.__setattr__(self, "hazard", inputs.HAZARD.read(self.hazard))

    def earns_card(self, options: Options) -> bool:
        """Whether this cause is covered. One that is not kills outright."""
        return options.covers in CAUSES[self.kind].covered

    @property
    def immunity(self) -> str:
        """What a Joker makes them immune to: this exact hazard, never its whole kind."""
        return self.hazard or f"the exact {CAUSES[self.kind].noun} that felled them"

    def __str__(self) -> str:
        return self.hazard or CAUSES[self.kind].label.lower()


@dataclass(frozen=True)
class Outcome(Report):
    """A wound, resolved.

    Attributes:
        fate: `alive`, `retired`, `dependent` or `dead`.
        scores: The scores afterwards.
        xp: Experience gained, or lost.
        max_hp: Maximum hit points gained.
        save_bonus: The bonus gained on the failed save. It comes with immunity to the hazard.
        kept: The cards that applied.
        discard: The card that a gambler threw away.
        toughened: Whether the A♥ has now given its benefit.
    """

    fate: Fate = "alive"
    scores: Mapping[str, int] = field(default_factory=dict)
    xp: int = 0
    max_hp: int = 0
    save_bonus: int = 0
    kept: tuple[Card, ...] = ()
    discard: Card | None = None
    toughened: bool = False


def why_no_gamble(level: int, left: int = len(DECK)) -> str | None:
    """Why a hand of level + 1 cannot come from the `left` cards, or None if it can."""
    if level < tables.GAMBLE_LEVEL:
        return f"A gamble needs level {tables.GAMBLE_LEVEL} or more, and the level is {level}."
    if level + 1 > left:
        return f"A gamble at level {level} takes {level + 1} cards, and the deck has {left}."
    return None


def hand_size(level: int, gamble: bool, left: int = len(DECK)) -> int:
    if gamble and (reason := why_no_gamble(level, left)):
        raise IllegalActionError(reason, "gamble")
    return level + 1 if gamble else 1


def draw(size: int, dice: Dice, out: Collection[Card] = ()) -> tuple[Card, ...]:
    hand: list[Card] = []
    for _ in range(size):
        hand.append(dice.draw("Wound card", {*out, *hand}))
    return tuple(hand)


def deal(level: int = 1, *, gamble: bool = False, dice: Dice | None = None) -> tuple[Card, ...]:
    """Deal one card from a full deck, or a gambler's hand.

    >>> len(deal(level=3, gamble=True))
    4
    """
    return draw(hand_size(inputs.LEVEL.read(level), gamble), dice or Dice())


def scores_after(hero: Hero, kept: Iterable[Card], options: Options) -> dict[str, int]:
    """Sum each ability's changes before the floor, so that the cards' order never matters."""
    scores = dict(hero.scores)
    for card in kept:
        if ability := ROW_OF[card].ability:
            scores[ability] += tables.change(card, options, hero.toughened)
    return {ability: max(0, score) for ability, score in scores.items()}


def fate_of(scores: Mapping[str, int], kept: Iterable[Card]) -> Fate:
    if any(ROW_OF[card].kind == "death" for card in kept):
        return "dead"
    zeroed = (row for row in tables.AT_ZERO if any(scores[one] == 0 for one in row.abilities))
    return next((row.fate for row in zeroed), "alive")


def best_discard(hand: Hand, hero: Hero | None = None, options: Options | None = None) -> Card:
    """Advise a gambler: the best fate, then the highest total of scores, then keeping a Joker.

    >>> frail = Hero(level=2, scores={"str": 1})
    >>> print(best_discard("10C 2S QH", frail))
    2♠
    """
    cards = read_cards(hand)
    gambler, chosen = hero or Hero(), options or Options()
    if len(cards) < 2:
        raise InvalidInputError("Cards: only a gambler's hand has a discard.", "cards")

    def cost(discard: Card) -> tuple[int, int, bool]:
        kept = [card for card in cards if card != discard]
        scores = scores_after(gambler, kept, chosen)
        return FATES.index(fate_of(scores, kept)), -sum(scores.values()), discard.is_joker

    return min(cards, key=cost)


def reveal(
    hand: Hand,
    hero: Hero | None = None,
    *,
    discard: Card | str | None = None,
    cause: Cause | None = None,
    options: Options | None = None,
    dice: Dice | None = None,
) -> Outcome:
    """Turn a hand over at camp. A gambler who names no discard makes the best one.

    >>> outcome = reveal("9C QH AS", Hero(level=2))
    >>> outcome.summary
    'Alive: DEX 10 → 6, CHA 10 → 12, +800 XP.'
    >>> outcome.fate, outcome.scores["dex"], str(outcome.discard)
    ('alive', 6, 'A♠')
    """
    hero, cause, options = hero or Hero(), cause or Cause(), options or Options()
    if not cause.earns_card(options):
        why = f"{CAUSES[cause.kind].label} earns no card under the options in force."
        return Outcome(
            f"Dead: {cause} kills outright.",
            (Step(why, row=f"causes/{cause.kind}"),),
            "grave",
            "dead",
            hero.scores,
            toughened=hero.toughened,
        )
    cards = read_cards(hand)
    if len(cards) != hand_size(hero.level, gamble=len(cards) > 1):
        sizes = f"one card, or {hero.level + 1} for a gamble at level {hero.level}"
        raise InvalidInputError(f"Cards: a hand is {sizes}, not {len(cards)}.", "cards")
    return resolve(cards, _discard(cards, discard, hero, options), hero, cause, options, dice)


def _discard(
    cards: Sequence[Card], typed: Card | str | None, hero: Hero, options: Options
) -> Card | None:
    if typed is None:
        return best_discard(cards, hero, options) if len(cards) > 1 else None
    discard = Card.read(typed, "discard")
    if len(cards) == 1:
        raise InvalidInputError("Discard: only a gambler discards a card.", "discard")
    if discard not in cards:
        raise InvalidInputError(
            f"Discard: {discard} is not in the hand, which is {spell(cards)}.", "discard"
        )
    return discard


def resolve(
    cards: Sequence[Card],
    discard: Card | None,
    hero: Hero,
    cause: Cause,
    options: Options,
    dice: Dice | None,
) -> Outcome:
    """Apply a hand that is known to be legal."""
    dice = dice or Dice()
    kept = tuple(card for card in cards if card != discard)
    steps = [Step(f"Discarded: {discard}.")] if discard else []
    max_hp = save_bonus = 0
    for card in kept:
        row, effect = ROW_OF[card], effect_of(card, options, hero.toughened)
        rolls: tuple[Roll, ...] = ()
        if row.kind == "joker" and CAUSES[cause.kind].failed_save:
            save_bonus += tables.JOKER_SAVE_BONUS
            against = tables.SAVES[cause.save].lower()
            bonus = signed(tables.JOKER_SAVE_BONUS)
            effect = f"{bonus} to saves ({against}); immune to {cause.immunity}"
        elif row.kind == "joker":
            rolls = (dice.roll(tables.JOKER_HP_DIE, "Hit points"),)
            max_hp += rolls[0].face
            effect = f"maximum HP {signed(rolls[0].face)}"
        spent = row.kind == "toughen" and hero.toughened
        fiction = ROW_OF[Card("AC")].fiction if spent else row.fiction
        steps.append(Step(f"{card}: {effect}.", rolls, f"cards/{row.id}", (card,), fiction))

    scores = scores_after(hero, kept, options)
    fate = fate_of(scores, kept)
    steps += _score_notes(hero, scores, fate)
    xp = 0
    if fate != "dead" and options.xp != "off":
        nth = hero.survived + 1
        rate = tables.xp_per_level(nth, options)
        xp = hero.level * rate
        row_id = min(nth, len(tables.XP_PER_LEVEL[options.xp]))
        sum_ = f"level {hero.level} × {number(rate)} = {signed(xp)} XP"
        steps.append(Step(f"{count(nth, 'wound')} survived: {sum_}.", row=f"xp/{row_id}"))

    gains = [f"maximum HP {signed(max_hp)}"] * bool(max_hp)
    gains += [f"{signed(save_bonus)} to saves, immune to {cause.immunity}"] * bool(save_bonus)
    gains += [f"{signed(xp)} XP"] * bool(xp)
    toughened = hero.toughened or any(ROW_OF[card].kind == "toughen" for card in kept)
    summary = f"{verdict(hero, scores, fate, kept, gains)}."
    tone = _tone(hero, scores, fate)
    return Outcome(
        summary, tuple(steps), tone, fate, scores, xp, max_hp, save_bonus, kept, discard, toughened
    )


def effect_of(card: Card, options: Options, toughened: bool = False) -> str:
    """What one card does, in a few words."""
    row = ROW_OF[card]
    if row.kind == "joker":
        save = f"{signed(tables.JOKER_SAVE_BONUS)} to that save and immunity to that hazard"
        return f"after a failed save, {save}; otherwise maximum HP +1d{tables.JOKER_HP_DIE}"
    if amount := tables.change(card, options, toughened):
        return f"{row.ability.upper()} {signed(amount)}"
    return {"death": "death", "toughen": "no effect a second time"}.get(row.kind, "no effect")


def verdict(
    hero: Hero, scores: Mapping[str, int], fate: Fate, kept: Sequence[Card], gains: Sequence[str]
) -> str:
    """Sum up a result: "Alive: DEX 10 → 6"."""
    fatal = [f"the {card} is fatal" for card in kept if ROW_OF[card].kind == "death"]
    moved = [
        f"{ability.upper()} {hero.scores[ability]} → {scores[ability]}"
        for ability in ABILITIES
        if scores[ability] != hero.scores[ability]
    ]
    unharmed = ["no lasting harm"] * (fate == "alive" and not moved)
    details = ", ".join([*(fatal or moved), *unharmed, *gains])
    return f"{fate.capitalize()}: {details}" if details else fate.capitalize()


def _score_notes(hero: Hero, scores: Mapping[str, int], fate: Fate) -> list[Step]:
    notes = []
    for row in tables.AT_ZERO:
        zeroed = [ability.upper() for ability in row.abilities if scores[ability] == 0]
        if zeroed and row.fate == fate:
            text = f"{series(zeroed)} at 0: {fate}."
            notes.append(Step(text, row=f"zero/{fate}", aside=row.meaning))
    for ability, score in scores.items():
        soared = score > max(tables.HIGHEST_NATURAL_SCORE, hero.scores[ability])
        if soared or (ability == "cha" and score == 0):
            notes.append(Step(f"{ability.upper()} is now {score}, which has no further effect."))
    return notes


def _tone(hero: Hero, scores: Mapping[str, int], fate: Fate) -> Tone:
    if fate != "alive":
        return "grave"
    return "bad" if any(scores[one] < hero.scores[one] for one in ABILITIES) else "good"
