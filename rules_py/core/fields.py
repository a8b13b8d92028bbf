"""The inputs that an action takes. One description checks a value and draws its form."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from rules_py.core.errors import InvalidInputError, one_of, quoted
from rules_py.core.typed import read_list, read_number, read_text
from rules_py.core.words import number as spell_number

Args = Mapping[str, Any]
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0", "")


class Choice(NamedTuple):
    value: str
    label: str
    hint: str = ""
    best: bool = False


@dataclass(frozen=True)
class Field:
    """One input.

    A field with no `default` must be filled in, unless it is `optional`. `when` shows it only
    while another field has one of some values, and `fold` names the folded group that holds it.
    A text field's `choices` are suggestions, and its `parse` turns the text into a value.
    """

    name: str
    label: str
    kind: Literal["number", "text", "choice", "many", "flag"]
    default: Any = None
    low: int = 0
    high: int = 0
    choices: tuple[Choice, ...] = ()
    hint: str = ""
    optional: bool = False
    when: tuple[str, tuple[str, ...]] | None = None
    fold: str = ""
    parse: Callable[[str, str], Any] | None = None

    def but(self, **changes: Any) -> "Field":
        return replace(self, **changes)

    def read(self, typed: object) -> Any:
        """Turn what was typed into a value, or refuse it."""
        if self.kind == "flag":
            return self._read_flag(typed)
        if self.kind == "many":
            words = read_list(typed or (), self.name, self.label)
            return tuple(dict.fromkeys(self._read_choice(word) for word in words))
        if typed is None or (isinstance(typed, str) and not typed.strip()):
            return self._read_blank()
        if self.kind == "number":
            return read_number(typed, self.name, self.label, self.low, self.high)
        if self.kind == "choice":
            return self._read_choice(typed)
        if self.parse:
            return self.parse(_spell(typed), self.name)
        return read_text(typed, self.name, self.label, self.high)

    def spell(self, value: Any) -> str | bool | list[str]:
        """Write a value as a form holds it; `read` gives it back."""
        if self.kind == "flag":
            return bool(value)
        return list(value or ()) if self.kind == "many" else _spell(value)

    def describe(self) -> dict[str, Any]:
        """The field as JSON, for a form."""
        shown = {
            "choices": [choice._asdict() for choice in self.choices],
            "hint": self.hint,
            "when": self.when,
            "fold": self.fold,
            "signed": self.low < 0,
        }
        value = self.spell(self.default)
        basics = {"name": self.name, "label": self.label, "kind": self.kind, "value": value}
        return basics | {key: detail for key, detail in shown.items() if detail}

    def _read_blank(self) -> Any:
        if self.optional:
            return "" if self.kind == "text" and not self.parse else None
        allowed = {
            "number": f": a whole number from {spell_number(self.low)} to {self.high:,}",
            "choice": f": {one_of(choice.label for choice in self.choices)}",
        }
        raise InvalidInputError(
            f"{self.label} needs a value{allowed.get(self.kind, '')}.", self.name
        )

    def _read_flag(self, typed: object) -> bool:
        word = str(typed or "").strip().lower()
        if word not in _YES + _NO:
            raise InvalidInputError(f"{self.label} is yes or no, not {quoted(typed)}.", self.name)
        return word in _YES

    def _read_choice(self, typed: object) -> str:
        word = str(typed).strip().casefold().replace("-", "_")
        for spelling in ("value", "label"):
            for choice in self.choices:
                if word == getattr(choice, spelling).casefold().replace("-", "_"):
                    return choice.value
        allowed = one_of(choice.value for choice in self.choices)
        raise InvalidInputError(f"{self.label} must be {allowed}, not {quoted(typed)}.", self.name)


def _spell(value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(str, value))
    return "" if value is None else str(value)


def number(name: str, label: str, default: int | None, low: int, high: int, **more: Any) -> Field:
    return Field(name, label, "number", default, low, high, **more)


def text(name: str, label: str, longest: int = 200, **more: Any) -> Field:
    return Field(name, label, "text", high=longest, **more)


def flag(name: str, label: str, default: bool = False, **more: Any) -> Field:
    return Field(name, label, "flag", default, **more)


def choice(
    name: str, label: str, choices: Mapping[str, str] | Iterable[Choice], **more: Any
) -> Field:
    """One of several values; the first, unless a `default` says otherwise."""
    listed = _choices(choices)
    first = listed[0].value if listed else None
    return Field(name, label, "choice", choices=listed, **{"default": first, **more})


def many(
    name: str, label: str, choices: Mapping[str, str] | Iterable[Choice], **more: Any
) -> Field:
    return Field(name, label, "many", choices=_choices(choices), **{"default": (), **more})


def _choices(choices: Mapping[str, str] | Iterable[Choice]) -> tuple[Choice, ...]:
    if isinstance(choices, Mapping):
        return tuple(Choice(value, label) for value, label in choices.items())
    return tuple(choices)


def folded(fold: str, *fields: Field) -> tuple[Field, ...]:
    return tuple(field.but(fold=fold) for field in fields)


def read_form(fields: Iterable[Field], typed: Args) -> dict[str, Any]:
    """Read a whole form. A field that is left out, left alone or hidden keeps its default."""
    by_name = {field.name: field for field in fields}
    for name in typed:
        if name not in by_name:
            takes = f"It takes {one_of(by_name)}" if by_name else "It takes none"
            raise InvalidInputError(f"This action has no input {quoted(name)}. {takes}.", name)
    args: dict[str, Any] = {}
    for name, field in by_name.items():
        if field.when and args[field.when[0]] not in field.when[1]:
            args[name] = field.default
            continue
        untouched = field.spell(field.default)
        given = typed.get(name, untouched)
        if field.default is not None and given == untouched:
            args[name] = field.default
        elif field.kind == "number" and field.default == 0 and not str(given).strip():
            args[name] = None if field.optional else 0
        else:
            args[name] = field.read(given)
    return args
