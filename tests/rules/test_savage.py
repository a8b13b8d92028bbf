"""The Stabilization check. Expected values are written out from the rules."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_py import Dice, InvalidInputError
from rules_py.savage import Options, roll_check, stabilize


def check(faces, spirit="d6", vigor="d6", **more):
    dice = Dice(faces=faces)
    result = roll_check(spirit, vigor, dice=dice, **more)
    assert dice.unused == ()
    return result


def ordeal(faces, die="d6", edition="swade", **more):
    dice = Dice(faces=faces)
    result = stabilize(die, die, options=Options(edition=edition), dice=dice, **more)
    assert dice.unused == ()
    assert all(roll.typed for roll in result.rolls)
    return result.state, result.bleed_out, result.bennies


def test_the_worked_example():
    result = stabilize("d6", "d8", dice=Dice(faces="3 5 6 1 2"))
    assert (result.state, result.bleed_out) == ("stabilized", 1)
    assert [(one.total, one.success) for one in result.checks] == [(2, False), (4, True)]


@pytest.mark.parametrize(("spirit", "vigor"), [("d8", "d10"), ("d10", "d8"), ("d12+1", "d8")])
def test_the_lower_trait_is_rolled_with_a_wild_die(spirit, vigor):
    result = check("7 2", spirit, vigor)
    assert ([roll.sides for roll in result.rolls], result.total) == ([8, 6], 4)


@pytest.mark.parametrize(
    ("faces", "total"), [("6 6 6 2 3", 17), ("2 6 6 1", 10), ("6 2 6 5", 8), ("5 4", 2)]
)
def test_both_dice_ace_and_the_higher_is_kept(faces, total):
    assert check(faces).total == total


def test_four_succeeds_and_eight_is_a_raise():
    verdicts = [check([face, 1], "d12", "d12").summary for face in (6, 7, 10, 11)]
    assert verdicts == [
        "Total 3, a failure.",
        "Total 4, a success.",
        "Total 7, a success.",
        "Total 8, a raise.",
    ]


def test_modifiers_come_on_top_of_the_wound_penalty():
    assert check("5 2", modifier=1, fatigue=2, joker=True).total == 5 - 3 + 1 - 2 + 2


def test_a_trait_above_d12_adds_its_bonus_to_the_kept_die():
    assert check("2 5", "d12+2", "d12+3").total == 4
    assert check("2 5", "d12+2", "d12").total == 2


def test_double_ones_fail_whatever_the_modifier():
    assert not check("1 1", modifier=50).success
    assert check("1 2", modifier=50).success
    assert not check("6 1 6 1").critical


@pytest.mark.parametrize(
    ("sides", "chance"), [(4, "13/48"), (6, "11/36"), (8, "3/8"), (10, "1/2"), (12, "7/12")]
)
def test_the_rolls_themselves_give_the_printed_odds(sides, chance):
    def throws(sides):
        """Every way that a die can fall. Two aces succeed whatever follows."""
        once = [([face], Fraction(1, sides)) for face in range(1, sides)]
        twice = [([sides, face], Fraction(1, sides**2)) for face in range(1, sides)]
        return [*once, *twice, ([sides, sides, 1], Fraction(1, sides**2))]

    pairs = product(throws(sides), throws(6))
    wins = (p * q for (trait, p), (wild, q) in pairs if check(trait + wild, sides, sides).success)
    assert sum(wins) == Fraction(chance)


@pytest.mark.parametrize(
    ("die", "limit"), [("d4", 4), ("d6", 6), ("d8", 8), ("d10", 10), ("d12", 12), ("d12+1", 12)]
)
def test_death_comes_when_bleed_out_equals_the_sides(die, limit):
    assert ordeal("2 3 " * limit, die) == ("dead", limit, 0)
    assert ordeal("2 3 " * (limit - 1) + "2 6 1", die) == ("stabilized", limit - 1, 0)


def test_bennies_go_on_the_first_failure_and_before_it_counts():
    assert ordeal("2 3  2 3  6 1 2", bennies=3) == ("stabilized", 0, 1)
    assert ordeal("2 3  2 3  6 1 2", bennies=1) == ("stabilized", 1, 0)


def test_a_benny_rerolls_the_fatal_failure():
    assert ordeal("2 3  6 1 2", bennies=1, bleed_out=5) == ("stabilized", 5, 0)


def test_double_ones_and_the_edition():
    assert ordeal("1 1  6 1 2", bennies=2) == ("stabilized", 1, 2)
    assert ordeal("2 3  1 1  6 1 2", bennies=2) == ("stabilized", 1, 1)
    assert ordeal("1 1  1 1  6 1 2", bennies=2, edition="deluxe") == ("stabilized", 0, 0)


def test_a_joker_lasts_for_the_first_check_and_its_rerolls():
    assert ordeal("2 3  5 2", joker=True, bennies=1) == ("stabilized", 0, 0)
    assert ordeal("2 3  5 2  6 1 2", joker=True) == ("stabilized", 2, 0)


def test_the_dead_cannot_start_rolling():
    with pytest.raises(InvalidInputError, match="a d4 is dead at 4"):
        stabilize("d4", bleed_out=4)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([4, 8, 12]), st.integers(0, 20), st.integers(-100, 9))
def test_every_failure_is_paid_for_with_a_benny_or_bleed_out(seed, sides, bennies, modifier):
    result = stabilize(sides, sides, bennies=bennies, modifier=modifier, dice=Dice(seed))
    failures = sum(not one.success for one in result.checks)
    assert failures == result.bleed_out + bennies - result.bennies
    assert (result.state == "dead") == (result.bleed_out == sides)
