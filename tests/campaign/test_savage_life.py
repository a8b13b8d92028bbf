"""A Wild Card from the first wound to waking or death, through a campaign."""

import pytest

from rules_py import Card
from rules_py.core.cards import DECK
from tests.campaign.table import Table

FAILS, HOLDS = "3 5", "6 1 2"


def party(bennies=0, **options):
    table = Table("savage", seed=1, options=options)
    table.act("add", name="Pilot", spirit="d6", vigor="d8", bennies=bennies)
    table.act("add", name="Boxer")
    return table


def dying(bennies=0, failures=0, **options):
    table = party(bennies, **options)
    table.act("wound", "Pilot", wounds=4)
    for _ in range(failures):
        table.roll("stabilize", "Pilot", FAILS)
    return table


def stabilized(**options):
    """With Bleed Out 1, and 3 hours to wake."""
    table = dying(failures=1, **options)
    table.roll("stabilize", "Pilot", f"{HOLDS} 3")
    return table


def pilot(table):
    who = table["Pilot"]
    return who.state if who.standing == "active" else who.standing, who.wounds, who.bleed_out


def deal(table, pilot, boxer):
    table.act("type-initiative", **{"1": pilot, "2": boxer})


def test_any_wound_beyond_the_third_is_dying_with_four():
    table = party()
    table.act("wound", "Pilot", wounds=3)
    assert pilot(table) == ("conscious", 3, 0)
    table.refuses("not Dying", "stabilize", "Pilot")
    table.act("wound", "Pilot", wounds=5)
    assert pilot(table) == ("dying", 4, 0)


def test_the_worked_example_and_waking_alone():
    table = stabilized()
    table.refuses("not Dying", "stabilize", "Pilot")
    table.act("advance-time", hours=2, minutes=59)
    assert pilot(table.reopened()) == ("stabilized", 4, 1)
    table.act("advance-time", hours=0, minutes=1)
    assert pilot(table) == ("conscious", 3, 0)


def test_the_sixth_failure_kills_a_d6():
    assert pilot(dying(failures=5)) == ("dying", 4, 5)
    table = dying(failures=6)
    assert pilot(table) == ("dead", 4, 6)
    table.refuses("Pilot is dead", "healing-spell", "Pilot")
    table.act("restore", "Pilot")
    assert pilot(table) == ("dying", 4, 5)


@pytest.mark.parametrize(("result", "wounds"), [("success", 3), ("raise", 2)])
def test_help(result, wounds):
    table = dying(failures=2)
    table.refuses("too slow", "first-aid", "Pilot")
    table.act("healing-spell", "Pilot", result=result)
    assert pilot(table) == ("conscious", wounds, 0)
    for action in ("healing-spell", "first-aid"):
        table = stabilized()
        table.act(action, "Pilot", result=result)
        table.act("advance-time", hours=5)
        assert pilot(table) == ("conscious", wounds, 0)


def test_a_wound_while_stabilized_cancels_the_hours():
    table = stabilized(dying_damage="bleeds")
    table.act("wound", "Pilot")
    assert (pilot(table), table["Pilot"].wakes_at) == (("dying", 4, 1), None)
    table.refuses("the checks come first", "advance-time", hours=5)


@pytest.mark.parametrize(("option", "after"), [("ignored", 4), ("bleeds", 5)])
def test_each_hit_while_dying(option, after):
    table = dying(failures=4, dying_damage=option)
    table.act("wound", "Pilot", wounds=3)
    assert pilot(table) == ("dying", 4, after)
    table.act("wound", "Pilot")
    assert pilot(table)[0] == ("dead" if option == "bleeds" else "dying")


def test_bleed_out_may_last_until_every_wound_is_healed():
    table = stabilized(bleed_reset="healed")
    table.act("first-aid", "Pilot", result="raise")
    table.act("natural-healing", "Pilot")
    assert pilot(table) == ("conscious", 1, 1)
    table.act("healing-spell", "Pilot", result="raise")
    assert pilot(table) == ("conscious", 0, 0)


def test_a_failure_waits_for_a_benny_even_the_fatal_one():
    table = dying(bennies=2)
    table.act("correct", "Pilot", bleed_out=5)
    assert "fatal" in table.roll("stabilize", "Pilot", FAILS).summary
    table = table.reopened()
    table.refuses("first spend a Benny", "stabilize", "Pilot")
    table.refuses("first spend a Benny", "deal-initiative")
    table.roll("reroll-with-benny", "Pilot", FAILS)
    table.roll("reroll-with-benny", "Pilot", f"{HOLDS} 1")
    assert (pilot(table), table["Pilot"].bennies) == (("stabilized", 4, 5), 0)


def test_a_failure_may_be_taken_to_save_the_benny():
    table = dying(bennies=1, failures=1)
    table.act("take-failure", "Pilot")
    assert (pilot(table), table["Pilot"].bennies) == (("dying", 4, 1), 1)


@pytest.mark.parametrize(("edition", "waits"), [("swade", False), ("deluxe", True)])
def test_double_ones_on_a_reroll(edition, waits):
    table = dying(bennies=3, failures=1, edition=edition)
    table.roll("reroll-with-benny", "Pilot", "1 1")
    assert (table["Pilot"].failing, table["Pilot"].bleed_out) == (waits, 0 if waits else 1)


def test_a_joker_fatigue_and_edges_apply():
    table = dying()
    table.act("correct", "Pilot", fatigue=2, modifier=1)
    deal(table, "JR", "2C")
    assert "Total 3, a failure" in table.roll("stabilize", "Pilot", FAILS).summary
    deal(table, "AS", "JR")
    assert "Total 1, a failure" in table.roll("stabilize", "Pilot", FAILS).summary


def test_a_finishing_blow():
    table = stabilized()
    table.roll("finishing-blow", "Pilot", "")
    table.act("advance-time", hours=5)
    assert pilot(table)[0] == "dead"


def test_the_first_check_is_this_round_if_his_card_is_still_to_come():
    table = party()
    deal(table, "2C", "KS")
    table.act("wound", "Pilot", wounds=4)
    assert "Dying: roll" in table.act("next-turn").summary
    table.roll("stabilize", "Pilot", FAILS)
    table.refuses("next round", "stabilize", "Pilot")


def test_the_first_check_is_next_round_if_he_has_already_acted():
    table = party()
    deal(table, "KS", "2C")
    table.act("next-turn")
    table.act("wound", "Pilot", wounds=4)
    table.refuses("next round", "stabilize", "Pilot")
    deal(table, "KS", "2C")
    table.roll("stabilize", "Pilot", FAILS)


def test_checks_go_on_after_the_fight():
    table = dying()
    deal(table, "KS", "2C")
    table.roll("stabilize", "Pilot", FAILS)
    assert "Pilot is still Dying" in table.act("end-encounter").summary
    table.roll("stabilize", "Pilot", FAILS)


def test_jokers_then_aces_then_suits():
    table, cards = Table("savage"), ["JB", "AC", "KS", "KH", "KD", "KC", "10S", "2S"]
    for card in sorted(cards):
        table.act("add", name=card)
    table.act("type-initiative", **{str(one.id): one.name for one in table.party.characters})
    assert [one["name"] for one in table.view()["characters"]] == cards


def test_edges_draw_more_and_the_deck_is_reshuffled_only_after_a_joker():
    table = party()
    table.act("add", name="Cool", draw="level_headed")
    table.act("add", name="Cooler", draw="improved")
    table.act("add", name="Fast", quick=True)
    seen, shuffles = set(), 0
    for _ in range(40):
        if any(card.is_joker for card in seen):
            seen, shuffles = set(), shuffles + 1
        table.act("deal-initiative")
        hands = [one.cards for one in table.party.characters]
        assert [len(hand) for hand in hands] == [1, 1, 2, 3, 1]
        assert table["Fast"].cards[0].rank not in ("2", "3", "4", "5")
        assert not seen & set(sum(hands, ()))
        assert seen < set(table.party.dealt)
        seen = set(table.party.dealt)
    assert shuffles > 5


def test_the_player_picks_among_several_cards():
    table = dying()
    table.act("correct", "Pilot", draw="improved")
    table.act("deal-initiative")
    last = table["Pilot"].cards[-1]
    table.act("choose-card", "Pilot", card=last.code)
    assert table["Pilot"].cards[0] == last
    absent = next(card for card in DECK if card not in table["Pilot"].cards)
    table.refuses("Card must be", "choose-card", "Pilot", card=absent.code)


def test_a_crowd_that_the_deck_cannot_supply():
    table = Table("savage", seed=1)
    for nth in range(18):
        table.act("add", name=f"Guard {nth}", draw="improved")
    table.act("deal-initiative")
    assert len({card for one in table.party.characters for card in one.cards}) == 54
    table.act("add-foe")
    table.refuses("too few cards", "deal-initiative")


def test_removing_whoever_is_acting_keeps_the_place_in_the_round():
    table = party()
    table.act("add-foe", name="Thug")
    table.act("type-initiative", **{"1": "AS", "2": "2S", "3": "9S"})
    table.act("next-turn")
    table.act("remove", "Thug")
    assert table.act("next-turn").summary == f"Round 1: Boxer acts on {Card('2S')}."
