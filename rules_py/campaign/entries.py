"""The records that a campaign keeps besides its party."""

from dataclasses import dataclass, field
from typing import Any

from rules_py.core.dice import Roll
from rules_py.core.errors import InvalidInputError
from rules_py.core.report import Report


@dataclass(frozen=True)
class Order:
    """An action as it was asked for. A roller sends the page's `options` with each one."""

    action: str
    who: int | None = None
    item: int | None = None
    args: dict[str, Any] = field(default_factory=dict)
    options: dict[str, str] | None = None


@dataclass(frozen=True)
class Entry:
    """One action in the log.

    `title` names it without telling its result. `random` says that dice or cards were used. A
    reroll takes an earlier result's place, so its `effect` holds the changes from before that one.
    """

    order: Order
    title: str
    report: Report
    changes: tuple[dict[str, Any], ...] = ()
    at: str = ""
    random: bool = False
    exposes: bool = False
    effect: tuple[dict[str, Any], ...] | None = None


@dataclass(frozen=True)
class Trace:
    """A line that undo cannot take back. It stands after `position` entries."""

    position: int
    text: str
    at: str = ""


@dataclass(frozen=True)
class Pending:
    """An action that is waiting for a physical die, with the dice that it has had so far."""

    order: Order
    title: str
    label: str
    sides: int
    owner: int
    rolled: tuple[Roll, ...] = ()

    def __post_init__(self) -> None:
        if self.sides < 1 or not all(1 <= roll.face <= roll.sides for roll in self.rolled):
            raise InvalidInputError("A die shows a face that it lacks.")
