"""Actions: what may happen next, why something may not, and how it is carried out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar, cast

from rules_py.core.dice import Dice
from rules_py.core.fields import Args, Field
from rules_py.core.party import Group, Member, active, find, swap
from rules_py.core.report import Report, Step, Tone

PartyT = TypeVar("PartyT", bound=Group)
CharacterT = TypeVar("CharacterT", bound=Member)
_WORST_LAST: tuple[Tone, ...] = ("plain", "good", "bad", "grave")


class Scene(Generic[PartyT, CharacterT]):
    """The workbench of one action: the party so far, the dice, and the lines of the report.

    The party itself is frozen. An action that is refused halfway leaves only this behind.
    """

    def __init__(self, party: PartyT, dice: Dice, who: int | None, item: int | None = None):
        self.party = party
        self.item = item
        self.steps: list[Step] = []
        self._dice = dice
        self._who = who
        self._tone: Tone = "plain"

    @property
    def who(self) -> CharacterT:
        """The character in question, as they are now."""
        return cast(CharacterT, find(self.party.characters, self._who, "character"))

    @property
    def everyone(self) -> list[CharacterT]:
        return cast(list[CharacterT], active(self.party.characters))

    @property
    def dice(self) -> Dice:
        return self._dice._of(self._who or 0)

    def turn_to(self, id: int) -> CharacterT:
        """Make another character the one in question."""
        self._who = id
        return self.who

    def each(self, ids: Iterable[int | str] | None = None) -> Iterable[CharacterT]:
        """Turn to several characters, one after another; by default, to all who are active."""
        for id in [one.id for one in self.everyone] if ids is None else ids:
            yield self.turn_to(int(id))

    def update(self, **changes: Any) -> CharacterT:
        """Change the character in question."""
        return self.put(replace(self.who, **changes))

    def put(self, character: CharacterT) -> CharacterT:
        self.share(characters=swap(self.party.characters, character))
        return character

    def share(self, **changes: Any) -> None:
        """Change what the whole party shares."""
        self.party = replace(self.party, **changes)

    def say(self, text: str, tone: Tone = "plain", **detail: Any) -> None:
        self.tell([Step(text, **detail)], tone)

    def tell(self, steps: Iterable[Step], tone: Tone = "plain") -> None:
        self.steps.extend(steps)
        self._tone = max(self._tone, tone, key=_WORST_LAST.index)

    def report(self, summary: str) -> Report:
        return Report(summary, tuple(self.steps), self._tone)


Run = Callable[[Any, Args], str]
Guard = Callable[[Any], str | None]
Form = Sequence[Field] | Callable[[Any], Sequence[Field]]
# `prompt` is a choice that the rules are waiting for, and shows only while it is legal.
Place = Literal["prompt", "main", "more"]


@dataclass(frozen=True)
class Action:
    """Something that a GM can do.

    `run` changes the scene and returns the summary. Each of `needs` returns why the action is not
    legal, or None. `on` is "party", "character", or the id of the sheet section whose items it
    acts on. Actions with the same `inline` name share one form that is always open. `exposes`
    marks an action that shows a hidden card, so that undoing it leaves a line in the log.
    """

    id: str
    label: str
    run: Run
    on: str = "character"
    place: Place = "more"
    form: Form = ()
    needs: Sequence[Guard] = ()
    hint: str = ""
    inline: str = ""
    exposes: bool = False

    def fields(self, scene: Scene[Any, Any]) -> Sequence[Field]:
        return self.form(scene) if callable(self.form) else self.form

    def why_not(self, scene: Scene[Any, Any]) -> str | None:
        return next(filter(None, (guard(scene) for guard in self.needs)), None)


def action(label: str, **details: Any) -> Callable[[Run], Action]:
    """Make an action of a function. Its name, with hyphens, is the action's id."""
    return lambda run: Action(run.__name__.replace("_", "-"), label, run, **details)


def is_active(scene: Scene[Any, Any]) -> str | None:
    who = scene.who
    return None if who.standing == "active" else f"{who.name} is {who.standing}."


def has_anyone(scene: Scene[Any, Any]) -> str | None:
    return None if scene.everyone else "Add a character first."
