"""Roll20: chat commands for the TableExport script."""

import re
from collections.abc import Iterator

from generator.exports.book import Book, faces, results, takes_excess
from rules_py.core.listing import Listing

_ESCAPES = {"[": "<%%91%%>", "]": "<%%93%%>", "--": "<%%-%%>"}


def files(books: list[Book]) -> dict[str, bytes]:
    return {
        f"roll20-{book.system.id}.txt": "".join(f"{line}\n" for line in _commands(book)).encode()
        for book in books
        if book.rolled
    }


def escaped(text: str) -> str:
    return re.sub(r"\[|\]|--", lambda found: _ESCAPES[found[0]], text)


def _commands(book: Book) -> Iterator[str]:
    for listing in book.rolled:
        yield from _table(book, listing)
    yield f"/w gm {book.about}"


def _table(book: Book, listing: Listing) -> Iterator[str]:
    # A name with a space cannot be rolled from chat.
    name = f"{book.system.title} {listing.title}".replace(" ", "-")
    yield f"!import-table --{name} --show"
    beyond = []
    for line, result in zip(listing.lines, results(listing), strict=True):
        assert line.span
        if weight := faces(line.span, listing.sides or 0):
            # The title comes first, since an inline roll shows only the number that a row opens on.
            text = escaped(f"{listing.title}: {result}")
            yield f"!import-table-item --{name} --{text} --{weight} --"
        else:  # The script would turn a weight of 0 into 1.
            beyond.append(f"{line.span}: {result}")
    if takes_excess(listing):
        yield (
            f"/w gm {name} is right for an excess of 0 only. With an excess, roll "
            f"1d{listing.sides} plus the excess, and read the total on the GM sheet. "
            f"Only an excess reaches {' '.join(beyond)}"
        )
    if listing.note:
        yield f"/w gm {name}: {listing.note}"
