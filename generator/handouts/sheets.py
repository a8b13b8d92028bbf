"""Which handouts there are."""

from typing import NamedTuple

# Each paper's name for users, and for Typst.
PAPERS = {"a4": "a4", "letter": "us-letter"}
PREVIEW_PPI = 42
PREVIEW_SIZE = (347, 491)  # An A4 page, in pixels.


class Handout(NamedTuple):
    """`personal` marks a sheet that a campaign fills in."""

    system: str
    id: str
    title: str
    blurb: str
    personal: bool = False

    @property
    def name(self) -> str:
        return f"{self.system}-{self.id}"

    @property
    def is_booklet(self) -> bool:
        return self.id == "rules"

    @property
    def template(self) -> str:
        return "booklet.typ" if self.is_booklet else f"{self.name}.typ"

    @property
    def preview(self) -> str:
        return f"{self.name}.png"

    def file(self, paper: str) -> str:
        return f"{self.name}-{paper}.pdf"


def _booklet(system: str) -> Handout:
    blurb = "The complete rules, with every ruling, option and example."
    return Handout(system, "rules", "Rules booklet", blurb)


HANDOUTS = (
    Handout("grievous", "key", "Key to the cards", "Every card, the procedure and XP on one page."),
    Handout(
        "grievous",
        "record",
        "Wound record",
        "One character's scores, scars and the stories behind them.",
        personal=True,
    ),
    Handout(
        "grievous",
        "deck",
        "Wound deck",
        "Poker-size cards that carry their own effects, with backs and cut marks.",
    ),
    _booklet("grievous"),
    Handout("d20", "gm", "GM sheet", "Every table in the order of play, on two sides."),
    Handout(
        "d20",
        "ledger",
        "Player's ledger",
        "The threshold worksheet, a body outline, and boxes for healing and dressing.",
        personal=True,
    ),
    Handout(
        "d20", "slips", "Morale Boost slips", "A slip for each boost, to cut out and hand over."
    ),
    _booklet("d20"),
    Handout("savage", "flow", "Flow sheet", "From wounded to awake or dead, with the odds."),
    Handout(
        "savage",
        "cards",
        "Dying cards",
        "Cards with Bleed Out boxes to cross off, six to a page.",
        personal=True,
    ),
    _booklet("savage"),
)
