"""Firefox and WebKit under Selenium, as Debian packages them."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tests.platform.commands import program


@contextmanager
def firefox(home: Path) -> Iterator[WebDriver]:
    name = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    options = webdriver.FirefoxOptions()
    options.binary_location = program(name, "WOUNDBOOK_FIREFOX", "Run apt install firefox-esr")
    options.add_argument("-headless")
    driver = program("geckodriver", "WOUNDBOOK_GECKODRIVER", "Install it from conda-forge")
    service = webdriver.FirefoxService(driver, env={**os.environ, "HOME": str(home)})
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit(home: Path) -> Iterator[WebDriver]:
    driver = program("WebKitWebDriver", "WOUNDBOOK_WEBKIT", "Run apt install webkit2gtk-driver")
    with _virtual_screen() as display:
        environment = {**os.environ, "HOME": str(home), "DISPLAY": display}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def _virtual_screen() -> Iterator[str]:
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    xvfb = program("Xvfb", "WOUNDBOOK_XVFB", "Run apt install xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
