"""One build of the site for the whole run, and a way to serve any folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from filelock import FileLock

from tests.platform.commands import build_site
from tests.platform.server import StaticServer


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if item.path.is_relative_to(Path(__file__).with_name("slow")):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The built site, to read only. `WOUNDBOOK_TEST_SITE=DIR` names a build to use instead."""
    if given := os.environ.get("WOUNDBOOK_TEST_SITE"):
        if not Path(given, "index.html").is_file():
            pytest.fail(f"WOUNDBOOK_TEST_SITE names {given}, which holds no built site.")
        return Path(given).resolve()
    run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run = run.parent  # The folder that this run's workers share.
    site = run / "site"
    with FileLock(run / "site.lock"):
        if not site.exists():
            build_site(site)
    return site


@pytest.fixture(scope="session")
def site_url(site_dir: Path) -> Iterator[str]:
    """The site's address, ending in a slash. A sub-path shows up any absolute link."""
    with StaticServer(site_dir, "/a/b/") as server:
        yield server.url


@pytest.fixture
def serve() -> Iterator[Callable[..., StaticServer]]:
    """`serve(folder, prefix)` starts a server with a `url`, which the test may `stop()`."""
    servers: list[StaticServer] = []

    def start(folder: Path, prefix: str = "/") -> StaticServer:
        servers.append(StaticServer(folder, prefix))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
