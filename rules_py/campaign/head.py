"""Everything in a save but its log. Files and the browser's store both hold it."""

from dataclasses import dataclass
from typing import Any

from rules_py import systems
from rules_py.campaign.codec import Json, decode, encode
from rules_py.campaign.entries import Pending, Trace
from rules_py.campaign.ledger import MOST_ENTRIES, Ledger, read
from rules_py.core.errors import BadSaveError, quoted

FORMAT = "woundbook-campaign"
VERSION = 1


@dataclass(frozen=True)
class Head:
    format: str
    version: int
    system: str
    name: str
    seed: str
    position: int
    length: int
    traces: tuple[Trace, ...]
    pending: Pending | None
    state: Any


def head_of(ledger: Ledger) -> Json:
    head = Head(
        FORMAT,
        VERSION,
        ledger.system.id,
        ledger.name,
        ledger.seed,
        ledger.position,
        ledger.length,
        ledger.traces,
        ledger.pending,
        None,
    )
    return encode(head) | {"state": ledger.state.document}


def foreign(cause: str) -> BadSaveError:
    return BadSaveError(f"This is not a Woundbook campaign: {cause}.", code="foreign")


def check_label(parts: dict[str, Json], whole: bool = True) -> None:
    """Refuse another program's file, or a later release's, as soon as its label shows it."""
    if parts.get("format", None if whole else FORMAT) != FORMAT:
        raise foreign(f'it does not say "format": "{FORMAT}"')
    version = parts.get("version")
    if "format" in parts and type(version) is int and version > VERSION:
        raise BadSaveError(
            f"This campaign is in a newer format, {quoted(version)}; this Woundbook reads up to "
            f"{VERSION}. Update Woundbook to open it.",
            code="newer",
        )


def ledger_from(parts: dict[str, Json], roller: bool = False) -> Ledger:
    """Open a head. No rule runs: the state is taken as it was saved."""
    check_label(parts)
    head: Head = decode(Head, parts, "campaign")
    problems = {
        "its format version is unknown": head.version != VERSION,
        f"it is for an unknown system, {quoted(head.system)}": head.system
        not in systems.SYSTEM_IDS,
        "it has no name or no seed": not (head.name and head.seed),
        "its place in the log is impossible": not 0 <= head.position <= head.length <= MOST_ENTRIES
        or not all(0 <= trace.position <= head.position for trace in head.traces),
    }
    for problem, found in problems.items():
        if found:
            raise BadSaveError(f"The campaign is inconsistent: {problem}.")
    system = systems.load(head.system)
    ledger = Ledger(system, head.name, head.seed, read(system, head.state), roller)
    ledger.position, ledger.length = head.position, head.length
    ledger.traces, ledger.pending = head.traces, head.pending
    return ledger
