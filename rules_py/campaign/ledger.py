"""A campaign's state and its log, with undo and redo."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, get_args, get_type_hints

from rules_py.campaign import changes
from rules_py.campaign.codec import Json, can_be_read_back, decode, dump, encode
from rules_py.campaign.entries import Entry, Pending, Trace
from rules_py.core.errors import BadSaveError, IllegalActionError, WoundbookError
from rules_py.core.party import Group, Member
from rules_py.core.system import System

MOST_ENTRIES = 200_000
# Far enough under a save file's limit on one part that an editor may indent it.
LARGEST_ENTRY = 2_000_000


@dataclass(frozen=True)
class State:
    """All that undo rewinds. `document` is the same thing as JSON."""

    party: Group
    counters: dict[str, int]
    document: Json


def written(party: Group, counters: dict[str, int], earlier: State | None = None) -> State:
    """Make a state, writing out only what differs from an `earlier` one's characters."""
    known = {} if earlier is None else {one.id: (one, doc) for one, doc in _paired(earlier)}
    characters = [
        _rewritten(one, *known[one.id]) if one.id in known else encode(one)
        for one in party.characters
    ]
    shared = {name: encode(value) for name, value in vars(party).items() if name != "characters"}
    return State(
        party, counters, {"party": shared | {"characters": characters}, "counters": counters}
    )


def _rewritten(now: Member, before: Member, document: Json) -> Json:
    """A blow then costs the same however many scars the character has."""
    if now is before:
        return document
    new, old = vars(now), vars(before)
    return {key: doc if new[key] is old[key] else encode(new[key]) for key, doc in document.items()}


@lru_cache(maxsize=64)
def _entry(text: str, place: int) -> Entry:
    """Remembered, since every view reads the log's last page again."""
    entry: Entry = decode(Entry, json.loads(text), f"log.{place}", sparse=True)
    return entry


def _paired(state: State) -> list[tuple[Member, Json]]:
    return list(zip(state.party.characters, state.document["party"]["characters"], strict=True))


def read(system: System, document: Json, earlier: State | None = None) -> State:
    """Check a document and make a state of it, reusing the characters that an `earlier` one has."""
    parts = decode(dict[str, Any], document, "state")
    shared = decode(dict[str, Any], parts.get("party"), "state.party")
    if len(parts) != len(("party", "counters")):
        raise BadSaveError("The campaign is inconsistent: its state is a party and its counters.")
    counters = decode(dict[str, int], parts.get("counters"), "state.counters")
    kind = get_args(get_type_hints(system.party)["characters"])[0]
    known = {} if earlier is None else {id(doc): one for one, doc in _paired(earlier)}
    listed = decode(tuple[Any, ...], shared.get("characters"), "state.party.characters")
    characters = tuple(
        known.get(id(doc)) or decode(kind, doc, f"state.party.characters.{place}")
        for place, doc in enumerate(listed)
    )
    empty = decode(system.party, shared | {"characters": []}, "state.party")
    try:
        return State(replace(empty, characters=characters), counters, document)
    except WoundbookError as error:
        raise BadSaveError(f"The campaign is inconsistent. {error.message}") from None


class Ledger:
    """The first `position` of the log's `length` entries are in force; redo brings back the rest.

    Entries are kept as JSON text, and a campaign opened from a store has only those it was given.
    """

    def __init__(self, system: System, name: str, seed: str, state: State, roller: bool = False):
        self.system = system
        self.name = name
        self.seed = seed
        self.state = state
        self.roller = roller
        self.position = 0
        self.length = 0
        self.texts: dict[int, str] = {}
        self.traces: tuple[Trace, ...] = ()
        self.pending: Pending | None = None
        self.unsaved: set[int] = set()

    def entry(self, place: int) -> Entry:
        if place not in self.texts:
            raise WoundbookError("That part of the log has not been loaded.", code="not-loaded")
        return _entry(self.texts[place], place)

    def moved(self, by: tuple[changes.Change, ...], backwards: bool) -> State:
        return read(self.system, changes.apply(self.state.document, by, backwards), self.state)

    def commit(self, entry: Entry, state: State) -> None:
        if self.position >= MOST_ENTRIES:
            raise IllegalActionError(f"A campaign's log holds at most {MOST_ENTRIES:,} actions.")
        made = tuple(changes.diff(self.state.document, state.document))
        if not all(can_be_read_back(change.get("to")) for change in made):
            raise IllegalActionError("That would make a number too large to save.")
        text = dump(encode(replace(entry, changes=made), sparse=True))
        if len(text) > LARGEST_ENTRY:
            raise IllegalActionError("That is too much for one entry of the log. Do it in stages.")
        for undone in range(self.position, self.length):
            self.texts.pop(undone, None)
            self.unsaved.discard(undone)
        self.texts[self.position] = text
        self.unsaved.add(self.position)
        self.state, self.pending = state, None
        self.position = self.length = self.position + 1

    def why_waiting(self) -> str | None:
        return "Finish or cancel the roll that is waiting for a die." if self.pending else None

    def why_no_undo(self) -> str | None:
        return self.why_waiting() or (None if self.position else "There is nothing to undo.")

    def why_no_redo(self) -> str | None:
        at_end = self.position == self.length
        return self.why_waiting() or ("There is nothing to redo." if at_end else None)

    def undo(self, at: str = "") -> Entry:
        refuse(self.why_no_undo())
        entry = self.entry(self.position - 1)
        self.state = self.moved(entry.changes, backwards=True)
        self.position -= 1
        self.traces = tuple(
            replace(trace, position=self.position) if trace.position > self.position else trace
            for trace in self.traces
        )
        if entry.exposes:
            seen = f"Undone, after the cards had been seen: {entry.title}."
            self.traces += (Trace(self.position, seen, at),)
        return entry

    def redo(self) -> Entry:
        refuse(self.why_no_redo())
        entry = self.entry(self.position)
        self.state = self.moved(entry.changes, backwards=False)
        self.position += 1
        return entry


def refuse(reason: str | None) -> None:
    if reason:
        raise IllegalActionError(reason)
