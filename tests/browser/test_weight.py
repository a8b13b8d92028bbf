"""A first visit stays within its budgets, in gzipped bytes."""

from pathlib import Path

import pytest
from playwright.sync_api import Page

from rules_py.systems import SYSTEM_IDS
from tests.platform.chromium import PHONE
from tests.platform.weight import PAGE_BUDGET, ROLL_BUDGET, first_visit


@pytest.mark.parametrize("system", SYSTEM_IDS)
def test_a_rules_page_and_its_engine_are_light(page: Page, site_dir: Path, system: str) -> None:
    page.set_viewport_size(PHONE)
    visit = first_visit(page, site_dir, system)
    assert sum(visit.page.values()) <= PAGE_BUDGET, visit.page
    assert visit.total <= ROLL_BUDGET, visit.engine
