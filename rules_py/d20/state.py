"""What a Wounds campaign remembers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from rules_py.core.actions import Scene
from rules_py.core.errors import InvalidInputError
from rules_py.core.party import Group, Member, check_ids
from rules_py.d20 import inputs, tables
from rules_py.d20.options import Options
from rules_py.d20.threshold import work_out
from rules_py.d20.wounds import Wound, summed


def _check_place(place: str) -> None:
    if place not in tables.PLACES:
        raise InvalidInputError("A place is not in the Location table.")


@dataclass(frozen=True)
class Scar:
    id: int
    place: str
    points: int
    story: str = ""

    def __post_init__(self) -> None:
        _check_place(self.place)


@dataclass(frozen=True)
class Infection:
    """It shares its wound's id, and outlasts the wound until the GM clears it."""

    id: int
    place: str

    def __post_init__(self) -> None:
        _check_place(self.place)


@dataclass(frozen=True)
class Condition:
    """The effect of a failed Fort save. `rounds` counts the turns that a stun has yet to take."""

    ailment: tables.Ailment
    rounds: int = 0
    wakes_at: int | None = None
    tended: bool = False


@dataclass(frozen=True)
class Character(Member):
    level: int = 1
    hit_dice: int | None = None
    con: int = 10
    dex: int = 10
    intelligence: int = 10
    fort: int = 0
    ref: int = 0
    hardy: int = 0
    nimble: int = 0
    own_threshold: int | None = None
    speed: int = 30
    two_handed: bool = False
    initiative: int = 0

    max_hp: int = 1
    hp: int = 1
    temp_hp: int = 0
    nonlethal: int = 0
    # Minutes towards the next hour's recovery from nonlethal damage.
    mending: int = 0
    con_damage: int = 0
    int_damage: int = 0

    tally: int = 0
    risked: bool = False
    prone: bool = False
    condition: Condition | None = None
    # Rows of the Morale Boost table, and the temporary HP that came from one.
    boosts: tuple[str, ...] = ()
    boost_hp: int = 0
    # Boosts still to pick, and Special Events that might yet earn a second pick.
    picks: int = 0
    events: int = 0

    wounds: tuple[Wound, ...] = ()
    infections: tuple[Infection, ...] = ()
    scars: tuple[Scar, ...] = ()
    next_wound: int = 1

    def __post_init__(self) -> None:
        inputs.LEVEL.read(self.level)
        check_ids(self.wounds, self.next_wound, "wound")
        counts = (self.temp_hp, self.nonlethal, self.mending, self.tally, self.boost_hp, self.picks)
        if min(counts) < 0 or self.max_hp < 1 or (self.own_threshold or 1) < 1:
            raise InvalidInputError("A character has a count below its least value.")
        if not all(boost in tables.BOOST for boost in self.boosts):
            raise InvalidInputError("A boost is not in the Morale Boost table.")

    @cached_property
    def threshold(self) -> int:
        con, dex = map(tables.ability_modifier, (self.con, self.dex))
        figures = (con, dex, self.fort, self.ref, self.hardy, self.nimble)
        return self.own_threshold or work_out(self.level, self.hit_dice, *figures).value

    @cached_property
    def penalties(self) -> dict[str, int]:
        return summed(self.wounds, self.two_handed)

    @cached_property
    def bonuses(self) -> dict[str, int]:
        """The best boost to each thing; they do not add up."""
        best: dict[str, int] = {}
        for boost in (tables.BOOST[id].effect for id in self.boosts):
            if boost.kind == "bonus":
                best[boost.stat] = max(best.get(boost.stat, 0), boost.amount)
        return best

    def modifier(self, stat: str) -> int:
        return self.penalties.get(stat, 0) + self.bonuses.get(stat, 0)

    @property
    def fort_now(self) -> int:
        return self.fort + self.modifier("saves")

    @property
    def max_hp_now(self) -> int:
        return max(1, self.max_hp + self.modifier("max_hp"))

    @property
    def speed_now(self) -> int:
        return max(self.speed + self.modifier("speed"), min(self.speed, tables.SLOWEST_SPEED))

    def struck(self, damage: int) -> Self:
        """After lethal damage, which takes temporary hit points first."""
        from_boost = min(damage, self.boost_hp)
        from_temp = min(damage - from_boost, self.temp_hp)
        return replace(
            self,
            boost_hp=self.boost_hp - from_boost,
            temp_hp=self.temp_hp - from_temp,
            hp=self.hp - (damage - from_boost - from_temp),
            tally=self.tally + damage,
        )

    def dead_at(self, options: Options) -> int:
        return -self.con if options.edition == "pathfinder" else tables.DEAD_AT_HP

    @property
    def health(self) -> str:
        """What the hit points alone say; empty when all is well."""
        if self.hp < 0:
            return "dying"
        if self.nonlethal > self.hp:
            return "knocked out"
        if self.hp == 0:
            return "disabled"
        return "staggered" if self.nonlethal == self.hp else ""


Method = Literal["roll", "take_10", "retry"]


@dataclass(frozen=True)
class Party(Group):
    options: Options
    characters: tuple[Character, ...] = ()
    clock: int = 0  # minutes of game time
    round: int = 0
    turn: int | None = None
    bandages: int = 0
    # How wounds were last dressed, to offer again.
    heal_bonus: int = 0
    method: Method = "roll"

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(wound.dressed_at > self.clock for one in self.characters for wound in one.wounds):
            raise InvalidInputError("A wound was dressed later than the clock shows.")


Table = Scene[Party, Character]
