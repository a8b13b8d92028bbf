"""The log as people read it: on a screen, and as Markdown."""

import re
from collections.abc import Iterator

from rules_py.campaign.codec import Json
from rules_py.campaign.entries import Entry
from rules_py.campaign.ledger import Ledger
from rules_py.core.report import Step, spell_rolls
from rules_py.core.sheet import face_up

PAGE = 20
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$!@=%^]|^[-+]|:(?=\S)")


def _visible(entry: Entry, gm: bool) -> list[Step]:
    return [step for step in entry.report.steps if gm or not step.secret]


def step_text(step: Step) -> str:
    return step.text + f" [{spell_rolls(step.rolls)}]" * bool(step.rolls)


def _line(place: int, entry: Entry, gm: bool) -> Json:
    steps = [
        {
            "text": step.text,
            "aside": step.aside,
            "row": step.row,
            "secret": step.secret,
            "cards": [face_up(card) for card in step.cards],
            "rolls": [
                {"label": roll.label, "sides": roll.sides, "face": roll.face, "typed": roll.typed}
                for roll in step.rolls
            ],
        }
        for step in _visible(entry, gm)
    ]
    # Copied text is bound for the players' chat, so it is never the GM's version.
    text = "\n".join([entry.report.summary, *(f"- {step_text(s)}" for s in _visible(entry, False))])
    report = entry.report
    return {
        "key": str(place),
        "at": entry.at,
        "summary": report.summary,
        "tone": report.tone,
        "steps": steps,
        "text": text,
    }


def _stretch(ledger: Ledger, start: int, end: int) -> Iterator[tuple[str, str, Entry | str]]:
    """Entries from `start` up to `end`, and the traces among them: a key, a time and the thing."""
    traces = [
        (nth, trace) for nth, trace in enumerate(ledger.traces) if start <= trace.position <= end
    ]
    for place in range(start, end + 1):
        # A trace belongs with the entry before it, or with the first if there is none.
        if place > start or not start:
            for nth, trace in traces:
                if trace.position == place:
                    yield f"trace-{nth}", trace.at, trace.text
        if place < end:
            entry = ledger.entry(place)
            yield str(place), entry.at, entry


def lines(ledger: Ledger, start: int, end: int, gm: bool = True) -> list[Json]:
    """A stretch of the log for a screen, oldest first."""
    return [
        _line(int(key), thing, gm)
        if isinstance(thing, Entry)
        else {"key": key, "at": at, "summary": thing, "tone": "plain", "steps": [], "text": thing}
        for key, at, thing in _stretch(ledger, start, min(end, ledger.position))
    ]


def _literal(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    # A line that starts "12." would become a list.
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def markdown(ledger: Ledger, start: int, end: int) -> str:
    """A stretch of the GM's log as Markdown. The stretches join up into one document."""
    out = [] if start else [f"# {_literal(ledger.name)}\n\n{ledger.system.title}\n\n"]
    for _, at, thing in _stretch(ledger, start, min(end, ledger.position)):
        when = f" ({at[:10]} {at[11:16]}{' UTC' * at.endswith('Z')})" if _is_time(at) else ""
        if isinstance(thing, str):
            out.append(f"- *{_literal(thing)}*{when}\n")
            continue
        out.append(f"- **{_literal(thing.report.summary)}**{when}\n")
        for step in thing.report.steps:
            dice = f" ({_literal(spell_rolls(step.rolls))})" * bool(step.rolls)
            out.append(f"    - {'GM only: ' * step.secret}{_literal(step.text)}{dice}\n")
    return "".join(out)


def _is_time(at: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d", at))
