"""Grievous Wounds from the fall to the reveal, through a campaign."""

import json

import pytest

from rules_py.core.cards import DECK
from tests.campaign.table import Table


def party(deck="virtual", seed=1, level=2, **options):
    table = Table("grievous", seed=seed, options=options)
    table.act("set-deck", deck=deck)
    table.act("add", name="Cleric", level=level)
    table.act("add", name="Thief", level=level)
    return table


def wound(table, card, who="Cleric", faces="", **cause):
    table.act("fall", who, **cause)
    return table.roll("reveal", who, faces, cards=card)


def shown(table, players=False):
    return [face.get("code") for face in table.view(players=players)["characters"][0]["cards"]]


def test_the_worked_example_with_a_physical_deck():
    table = party("physical")
    table.act("fall", "Cleric")
    table.act("gamble", "Cleric")
    assert table["Cleric"].fall.cards == ()
    table = table.reopened()
    table.act("reveal", "Cleric", cards="9♣ Q♥ A♠")
    table = table.reopened()
    assert shown(table, players=True) == ["9C", "QH", "AS"]
    table.refuses("must be 9C, QH or AS", "discard", "Cleric", card="2D")
    table.act("discard", "Cleric")
    cleric = table["Cleric"]
    assert (cleric.hero.scores["dex"], cleric.hero.scores["cha"], cleric.xp) == (6, 12, 800)
    assert (cleric.hero.survived, cleric.fall, table.party.cards_left) == (1, None, 54)


def test_scores_experience_and_the_ace_of_hearts_carry_on():
    table = party("physical")
    wound(table, "AH")
    table.act("level-up", "Cleric")
    wound(table, "AH")
    wound(table, "6H")
    cleric = table["Cleric"]
    assert (cleric.hero.scores["con"], cleric.xp) == (8, 2 * 400 + 3 * 200 + 3 * 100)
    wound(table, "AH", "Thief")
    assert table["Thief"].hero.scores["con"] == 11


def test_jokers_carry_on():
    table = party("physical")
    wound(table, "JB", faces="3")
    wound(table, "JB", cause="poison", hazard="cobra venom")
    wound(table, "JR", cause="poison", hazard="hemlock")
    wound(table, "JR", cause="save", save="breath", hazard="red dragon fire")
    cleric = table["Cleric"]
    assert (cleric.max_hp, cleric.save_bonuses) == (6 + 3, {"death": 2, "breath": 1})
    assert cleric.immunities == ("cobra venom", "hemlock", "red dragon fire")


@pytest.mark.parametrize(
    ("card", "standing", "xp"),
    [("AS", "dead", 0), ("10H", "dead", 0), ("10S", "retired", 800), ("10D", "dependent", 800)],
)
def test_fates_archive_a_character(card, standing, xp):
    table = party("physical")
    table.act("correct", "Cleric", str=5, con=5, int=5)
    wound(table, card)
    assert (table["Cleric"].standing, table["Cleric"].xp) == (standing, xp)
    table.refuses(f"Cleric is {standing}", "fall", "Cleric")


def test_a_score_at_the_limit_of_the_form_never_blocks_a_reveal():
    table = party("physical")
    table.act("correct", "Cleric", cha=999, survived=100_000)
    wound(table, "KH")
    assert table.reopened()["Cleric"].hero.scores["cha"] == 1002


def test_a_cause_that_is_not_covered_kills_with_no_card():
    table = party(covers="damage")
    table.act("fall", "Cleric", cause="death_magic")
    assert (table["Cleric"].standing, table.party.cards_left) == ("dead", 54)


def test_a_card_once_dealt_outlives_a_change_of_cover():
    table = party("physical")
    table.act("fall", "Cleric", cause="poison")
    table.act("set-options", covers="damage")
    table.act("reveal", "Cleric", cards="AC")
    assert table["Cleric"].standing == "active"


def test_changing_an_option_leaves_the_past_alone():
    table = party("physical")
    wound(table, "3S")
    table.act("set-options", rounding="up", xp="off")
    wound(table, "3S")
    assert (table["Cleric"].hero.scores["str"], table["Cleric"].xp) == (10 - 1 - 2, 800)


@pytest.mark.parametrize(
    ("action", "standing"), [("coup-de-grace", "dead"), ("leave-behind", "lost")]
)
def test_ends_with_no_reveal(action, standing):
    table = party()
    table.act("fall", "Cleric")
    [card] = table["Cleric"].fall.cards
    table.act(action, "Cleric")
    assert (table["Cleric"].standing, table["Cleric"].xp) == (standing, 0)
    assert table.party.cards_left == 54
    assert str(card) not in table.markdown()


def test_the_fallen_cannot_fall_again_or_slip_away():
    table = party()
    table.act("fall", "Cleric")
    for action in ("fall", "retire", "level-up"):
        table.refuses("is down", action, "Cleric")
    table.refuses("cards that are out", "set-deck", deck="physical")


def test_a_peek_is_for_the_gm_alone():
    table = party()
    table.act("fall", "Cleric")
    [card] = table["Cleric"].fall.cards
    assert shown(table) == [None]
    report = table.act("peek", "Cleric")
    assert (shown(table), shown(table, players=True)) == ([card.code], [None])
    assert str(card) not in report.summary + json.dumps(
        table.view(players=True), ensure_ascii=False
    )


def test_gambles_that_are_refused():
    table = party()
    table.refuses("has not fallen", "gamble", "Cleric")
    table.act("fall", "Cleric")
    table.act("peek", "Cleric")
    table.act("change-card", "Cleric")
    table.refuses("before any peek", "gamble", "Cleric")
    table.act("fall", "Thief")
    table.act("gamble", "Thief")
    table.refuses("already gambled", "gamble", "Thief")
    novices = party(level=1)
    novices.act("fall", "Thief")
    novices.refuses("level 2 or more", "gamble", "Thief")


def test_the_party_shares_one_deck_to_its_last_card():
    table = party(level=26)
    table.act("add", name="Elf")
    for name in ("Cleric", "Thief"):
        table.act("fall", name)
        table.act("gamble", name)
    assert {*table["Cleric"].fall.cards, *table["Thief"].fall.cards} == set(DECK)
    table.refuses("deck is empty", "fall", "Elf")
    table.refuses("deck is empty", "change-card", "Thief")
    table.undo()
    table.act("fall", "Elf")
    table.refuses("takes 27 cards, and the deck has 26", "gamble", "Thief")


def test_a_changed_card_is_replaced_before_it_goes_back():
    table = party(level=52)
    table.act("fall", "Cleric")
    table.act("gamble", "Cleric")
    table.act("peek", "Cleric")
    before = table["Cleric"].fall.cards
    table.act("change-card", "Cleric", place=2)
    [spare] = set(DECK) - set(before)
    assert table["Cleric"].fall.cards == (before[0], spare, *before[2:])
    assert shown(table)[:3] == [before[0].code, None, before[2].code]


def test_physical_cards_are_checked_against_the_table():
    table = party("physical")
    table.act("fall", "Cleric")
    table.act("fall", "Thief")
    table.act("peek", "Cleric", cards="qh")
    table.refuses("already out of the deck", "reveal", "Thief", cards="Q♥")
    table.refuses("give 1 card, not 2", "reveal", "Thief", cards="2S 3S")
    table.refuses("needs a value", "reveal", "Thief")
    assert "CHA 10 → 12" in table.act("reveal", "Cleric").summary


def test_a_quick_foe_vanishes_with_its_card():
    table = party()
    table.act("add-foe")
    table.act("fall", "Foe 1")
    table.act("fall", "Thief")
    table.act("end-encounter")
    assert ([one.name for one in table.party.characters], table.party.cards_left) == (
        ["Cleric", "Thief"],
        53,
    )
