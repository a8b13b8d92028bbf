"""Firefox and WebKit roll each system, and keep a campaign."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.slow import drivers


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def driver(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[WebDriver]:
    with request.param(tmp_path) as started:
        yield started


def until(driver: WebDriver, attempt: Callable[[], object], what: str) -> None:
    """Try again while the element is missing, or is replaced as the page redraws."""
    wait = WebDriverWait(driver, 120, 0.1, [StaleElementReferenceException])
    wait.until(lambda _: attempt(), what)


def wait_for(driver: WebDriver, xpath: str) -> None:
    until(driver, lambda: driver.find_element(By.XPATH, xpath), f"No {xpath}")


def tap(driver: WebDriver, label: str) -> None:
    def attempt() -> bool:
        named = f"//button[normalize-space()='{label}' or strong[.='{label}']]"
        button = driver.find_element(By.XPATH, named)
        centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        driver.execute_script(centre, button)
        button.click()
        return True

    until(driver, attempt, f"No button {label}")


def results(driver: WebDriver, at_least: int) -> list[str]:
    wait_for(driver, f"(//*[@role='log']//summary)[{at_least}]")
    lines = "[...document.querySelectorAll('[role=log] summary')].map((line) => line.textContent)"
    return driver.execute_script(f"return {lines}")


def test_each_system_rolls_and_a_campaign_reopens_offline(
    driver: WebDriver, site_dir: Path, serve
) -> None:
    server = serve(site_dir, "/a/b/")
    for system, buttons in {
        "grievous": ["Deal", "Reveal"],
        "d20": ["Roll wound"],
        "savage": ["Roll stabilization"],
    }.items():
        driver.get(f"{server.url}{system}/")
        for taps, label in enumerate(buttons, 1):
            tap(driver, label)
            assert all(results(driver, taps))

    driver.get(server.url + "table/")
    tap(driver, "Grievous Wounds")
    saved = results(driver, 4)
    assert "Thief joins the party." in saved

    wait_for(driver, "//wb-offline[@data-state='ready']")
    server.stop()
    driver.get(server.url)
    driver.get(server.url + "table/#backup")
    tap(driver, "Sample party")
    assert results(driver, 4) == saved
