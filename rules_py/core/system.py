"""The one shape that every system has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_py.core.actions import Action
from rules_py.core.dice import Dice
from rules_py.core.errors import IllegalActionError, one_of, quoted
from rules_py.core.fields import Args
from rules_py.core.options import HouseOptions
from rules_py.core.party import Group, Member
from rules_py.core.report import Step
from rules_py.core.sheet import Sheet, Stat, Viewer

TableRoll = Callable[[Any, Dice], Step]


@dataclass(frozen=True)
class Roller:
    """A system played with no party: one nameless character, set up from a form at each tap.

    `start` is the form's action, and `actions` are those that may follow it. `preview` reads the
    form before the tap, and `values` says what play has changed in it.
    """

    character: Member
    start: Action
    actions: Sequence[Action]
    sheet: Callable[[Any, Any, Viewer], Sheet]
    preview: Callable[[Any, Args], dict[str, Any]]
    values: Callable[[Any], Mapping[str, object]] = lambda character: {}


@dataclass(frozen=True)
class System:
    """A house rule, as campaigns, pages and commands see it.

    `overview` is what the whole party shares, `order` sorts characters for the screen, `chance`
    gives the odds to show beside an action's button, and `tables` can be rolled on their own.
    """

    id: str
    title: str
    game: str
    credit: str
    options: type[HouseOptions]
    party: Callable[..., Group]
    actions: Sequence[Action]
    sheet: Callable[[Any, Any, Viewer], Sheet]
    overview: Callable[[Any], list[Stat]]
    order: Callable[[Any], Sequence[Member]]
    chance: Callable[[Any, Any, str, Args], str]
    tables: Mapping[str, TableRoll]
    sample: Sequence[Args]
    roller: Roller


def action_named(actions: Sequence[Action], id: object) -> Action:
    for action in actions:
        if action.id == str(id).replace("_", "-"):
            return action
    allowed = one_of(action.id for action in actions)
    raise IllegalActionError(f"There is no action {quoted(id)}. Choose {allowed}.", "action")
