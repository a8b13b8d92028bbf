"""Starts the machine's Chromium, and reaches the page's engine from outside."""

import shutil
from typing import Any

from playwright.sync_api import Page

from tests.platform.commands import program

PHONE = {"width": 390, "height": 844}
ENGINE = "document.createElement('wb-engine-status').engine"

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch_options() -> dict[str, Any]:
    name = next(filter(shutil.which, _NAMES), _NAMES[0])
    path = program(name, "WOUNDBOOK_CHROMIUM", "Install it (Debian: apt install chromium)")
    return {"executable_path": path, "args": ["--disable-gpu", "--disable-quic"]}


def wait_for_engine(page: Page, state: str = "ready") -> None:
    page.wait_for_function(f"state => {ENGINE}.state === state", arg=state)


def engine_starts(page: Page) -> list[float]:
    """How long each start of the engine has taken in this document, in milliseconds."""
    return page.evaluate("performance.getEntriesByName('engine-start').map(e => e.duration)")
