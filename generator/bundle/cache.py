"""Build products, kept by content so that nothing is built twice or served stale."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock

from generator import resources

_KEEP_NEWEST = 6
_KEEP_SECONDS = 3600  # A slower build in another process may still be copying from an entry.
_NOT_SOURCES = {"__pycache__", "node_modules"}


def source_files(folder: Path) -> Iterator[Path]:
    """Every file below a folder in a fixed order, without caches and editors' hidden files."""
    for path in sorted(folder.iterdir()):
        if path.name in _NOT_SOURCES or path.name.startswith("."):
            continue
        if path.is_dir():
            yield from source_files(path)
        elif path.is_file():
            yield path


def fingerprint(*parts: Path | str | bytes) -> str:
    """A short hash of files, folders and values that does not depend on where they lie."""
    digest = hashlib.sha256()
    for part in parts:
        for piece in _pieces(part):
            digest.update(b"%d:%b" % (len(piece), piece))
    return digest.hexdigest()[:12]


def _pieces(part: Path | str | bytes) -> Iterator[bytes]:
    if not isinstance(part, Path):
        yield part.encode() if isinstance(part, str) else part
    elif part.is_dir():
        for path in source_files(part):
            yield path.relative_to(part).as_posix().encode()
            yield path.read_bytes()
    else:
        yield part.read_bytes()


def cached(kind: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills for this key, made only if it is missing.

    An entry appears by one rename, so a failed or concurrent build never shows half of one.
    """
    shelf = resources.cache_dir() / kind
    shelf.mkdir(exist_ok=True)
    entry = shelf / key
    if not entry.is_dir():
        with FileLock(shelf / ".lock"):
            if not entry.is_dir():
                with tempfile.TemporaryDirectory(dir=shelf, prefix="partial-") as scratch:
                    draft = Path(scratch, key)
                    draft.mkdir()
                    make(draft)
                    draft.rename(entry)
                _prune(shelf)
    os.utime(entry)
    return entry


def _prune(shelf: Path) -> None:
    used = sorted((path.stat().st_mtime, path) for path in shelf.iterdir() if path.is_dir())
    for last_used, path in used[:-_KEEP_NEWEST]:
        if time.time() - last_used > _KEEP_SECONDS:
            shutil.rmtree(path, ignore_errors=True)
