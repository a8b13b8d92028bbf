"""What every system's state has in common: a party of named characters."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from rules_py.core.errors import IllegalActionError, InvalidInputError
from rules_py.core.options import HouseOptions

MOST_ACTIVE = 100
Standing = Literal["active", "retired", "dependent", "dead", "lost"]


@dataclass(frozen=True)
class Member:
    """Someone whose wounds are tracked. Anyone who is not `active` is in the archive."""

    id: int
    name: str
    foe: bool = False
    standing: Standing = "active"


@dataclass(frozen=True)
class Group:
    """A system's whole state. Each system narrows the types, and adds what its party shares."""

    options: HouseOptions
    characters: tuple[Member, ...] = ()
    next_id: int = 1

    def __post_init__(self) -> None:
        check_ids(self.characters, self.next_id, "character")


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)
Someone = TypeVar("Someone", bound=Member)


def check_ids(items: Iterable[Numbered], next_id: int, noun: str) -> None:
    ids = [item.id for item in items]
    if len(set(ids)) != len(ids) or next_id < 1 or not all(0 < id < next_id for id in ids):
        raise InvalidInputError(f"Each {noun} needs an id of its own, below the next free one.")


def active(characters: Iterable[Someone]) -> list[Someone]:
    return [character for character in characters if character.standing == "active"]


def find(items: Iterable[Item], id: int | None, noun: str) -> Item:
    for item in items:
        if item.id == id:
            return item
    raise IllegalActionError(f"There is no such {noun}.")


def swap(items: Iterable[Item], new: Item) -> tuple[Item, ...]:
    return tuple(new if item.id == new.id else item for item in items)


def without(items: Iterable[Item], id: int | None) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != id)
