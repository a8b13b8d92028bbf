"""The scripts, styles, fonts and icons, bundled by `web/scripts/bundle.mjs`."""

from functools import partial
from pathlib import Path

from generator import resources
from generator.bundle import tools
from generator.bundle.cache import cached, fingerprint


class _EditedMeanwhileError(Exception):
    """The bundle may hold either version of a source, so it must not be cached as one."""


def build_web() -> Path:
    """A cached folder with `public/` to publish, and `index.json` to say what is in it."""
    key = _key()
    try:
        return cached("web", key, partial(_make, key))
    except _EditedMeanwhileError:
        return build_web()


def _key() -> str:
    web = resources.WEB
    return fingerprint(
        web / "src", resources.BODY, web / "tsconfig.json", tools.SCRIPTS, tools.NODE_LOCK
    )


def _make(key: str, folder: Path) -> None:
    tools.progress.info("Bundling the widgets")
    tools.node("bundle.mjs", folder)
    if _key() != key:
        raise _EditedMeanwhileError
