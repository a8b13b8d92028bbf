"""What each rules page downloads, and whether it moves while it loads over a slow link."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from rules_py.systems import SYSTEM_IDS
from tests.bench.harness import built_site, report
from tests.platform.chromium import PHONE, launch_options
from tests.platform.weight import PAGE_BUDGET, ROLL_BUDGET, first_visit


def main() -> None:
    with built_site() as site, sync_playwright() as driver:
        browser = driver.chromium.launch(**launch_options())
        for system in SYSTEM_IDS:
            with browser.new_context(viewport=PHONE, service_workers="block") as context:
                context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
                page = context.new_page()
                visit = first_visit(page, site, system, bits_per_second=10e6)
                page.wait_for_timeout(500)  # For whatever the roller draws once it is ready.
                shift = page.evaluate("layoutShift")
            size = sum(visit.page.values()) / 1e3
            report(f"{system}: the page before the engine", size, "KB", at_most=PAGE_BUDGET / 1e3)
            size = visit.total / 1e6
            report(f"{system}: all that a roll needs", size, "MB", at_most=ROLL_BUDGET / 1e6)
            report(f"{system}: layout shift at 10 Mbit/s", shift, at_most=0)


if __name__ == "__main__":
    main()
