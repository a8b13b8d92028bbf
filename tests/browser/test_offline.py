"""After one visit the site works with no server, and a new release waits for the reader."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from tests.platform.chromium import follow_link, roll_wound, wait_for_engine
from tests.platform.server import Reply

pytestmark = pytest.mark.slow

RELEASE = "JSON.parse(document.querySelector('script[data-site]').dataset.site).release"
CHECK_FOR_UPDATE = "dispatchEvent(new Event('online'))"


@pytest.fixture
def page(new_context) -> Page:
    return new_context(service_workers="allow").new_page()


def visit(page: Page, url: str) -> None:
    page.goto(url)
    expect(page.locator("wb-offline")).to_contain_text("Ready for offline use")


def test_every_page_and_roller_works_with_the_server_stopped(
    page: Page, site_dir: Path, serve
) -> None:
    server = serve(site_dir, "/a/b/")
    visit(page, server.url + "manual/hosting/")
    before_saving = server.requests[: server.requests.index("sw.js")]
    assert any(address.endswith(".wasm") for address in before_saving)
    server.stop()

    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    for file in site_dir.rglob("index.html"):
        address = file.relative_to(site_dir).as_posix().removesuffix("index.html")
        follow_link(page, server.url + address)
    assert not failed

    page.goto(server.url + "d20?from=chat")
    roll_wound(page)
    page.get_by_role("textbox", name="Search").press_sequentially("Benny")
    expect(page.locator(".md-search-result__link").first).to_be_visible()


def test_a_new_release_waits_and_then_replaces_the_old_in_every_tab(
    page: Page, site_dir: Path, edition_dir: Path, serve
) -> None:
    server = serve(site_dir, "/a/b/")
    visit(page, server.url + "d20/")
    roll_wound(page)
    old, log = page.evaluate(RELEASE), page.get_by_role("log").first.text_content()
    server.folder = edition_dir
    server.requests.clear()

    page.evaluate(CHECK_FOR_UPDATE)
    expect(page.get_by_role("button", name="Update now")).to_be_in_viewport()
    assert not [address for address in server.requests if "pyodide-" in address]
    other = page.context.new_page()
    other.goto(server.url + "manual/hosting/")
    assert other.evaluate(RELEASE) == old

    with page.expect_event("load"), other.expect_event("load"):
        other.get_by_role("button", name="Update now").click()
    assert page.evaluate(RELEASE) == other.evaluate(RELEASE) != old
    expect(page.get_by_role("button", name="Update now")).to_have_count(0)
    expect(page.get_by_role("log").first).to_have_text(log)


@pytest.mark.parametrize("fault", ["cut short", "another release"])
def test_an_interrupted_download_resumes(
    page: Page, site_dir: Path, edition_dir: Path, serve, fault: str
) -> None:
    def tamper(address: str, reply: Reply) -> Reply:
        if address != "table/index.html":
            return reply
        if fault == "cut short":
            return replace(reply, cut_short=True)
        return replace(reply, body=(edition_dir / address).read_bytes())

    server = serve(site_dir)
    server.tamper = tamper
    page.goto(server.url + "d20/")
    expect(page.locator("wb-offline")).to_contain_text("interrupted")

    server.tamper = lambda _, reply: reply
    server.requests.clear()
    page.get_by_role("button", name="Resume saving").click()
    expect(page.locator("wb-offline")).to_contain_text("Ready for offline use")
    assert "table/index.html" in server.requests
    assert not [address for address in server.requests if address.endswith(".wasm")]


def test_pdfs_are_kept_only_on_request(page: Page, site_dir: Path, serve) -> None:
    pdf = next(site_dir.glob("handouts/**/*.pdf"))
    server = serve(site_dir, "/a/b/")
    fetch_size = "async url => (await (await fetch(url)).blob()).size"
    visit(page, server.url + "handouts/")
    assert not [address for address in server.requests if address.endswith(".pdf")]

    server.stop()
    page.get_by_role("button", name="Keep PDFs").click()
    expect(page.locator("wb-offline")).to_contain_text("did not arrive")
    server.start()
    page.get_by_role("button", name="Keep PDFs").click()
    expect(page.locator("wb-offline")).to_contain_text("PDFs are kept")
    server.stop()
    url = server.url + pdf.relative_to(site_dir).as_posix()
    assert page.evaluate(fetch_size, url) == pdf.stat().st_size


def test_plain_http_rolls_and_says_that_offline_use_needs_https(page: Page, site_url: str) -> None:
    page.goto(site_url.replace("127.0.0.1", "insecure.test") + "d20/")
    roll_wound(page)
    expect(page.locator("wb-offline")).to_contain_text("needs HTTPS")


def test_with_no_service_worker_a_new_release_still_never_mixes(
    new_context, site_dir: Path, edition_dir: Path, serve
) -> None:
    server = serve(site_dir)
    page = new_context().new_page()
    page.goto(server.url + "d20/")
    wait_for_engine(page)
    server.folder = edition_dir
    with page.expect_event("load"):
        page.evaluate("document.querySelector('[data-md-component=logo]').click()")


def test_installing_offers_a_backup_first(page: Page, site_url: str, site_dir: Path) -> None:
    visit(page, site_url + "d20/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["url"] == site_url + "manifest.json"
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all((site_dir / icon["src"]).read_bytes().startswith(b"\x89PNG") for icon in icons)

    page.evaluate(
        """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
          prompt: async () => { window.prompted = true },
        }))"""
    )
    page.get_by_role("button", name="Install as an app").click()
    backup = page.get_by_role("link", name="Back up your campaigns")
    expect(backup).to_have_attribute("href", site_url + "table/#backup")
    page.get_by_role("button", name="Install now").click()
    assert page.evaluate("window.prompted")
