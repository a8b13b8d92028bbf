"""The one place that knows MkDocs' events.

The project's modules are imported inside each event, because `mkdocs serve` loads this file
once and must still see edited rules.
"""

import logging
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

_build = SimpleNamespace(live=False, edition=None, release=None, downloads=[])
_progress = logging.getLogger("mkdocs.woundbook")


def on_startup(*, command: str, dirty: bool) -> None:
    from generator.site.serve import Sources

    _build.live = command == "serve"
    _build.sources = Sources() if _build.live else None


def on_serve(server: LiveReloadServer, **_: Any) -> None:
    sys.dont_write_bytecode = True  # Or each rebuild would set off another.
    for folder, recursive in _build.sources.watched():
        server.watch(str(folder), recursive=recursive)


def on_config(config: MkDocsConfig) -> None:
    if _build.live:
        _build.sources.forget_if_edited()
    from rules_py.systems import parse_edition

    _build.edition = parse_edition(config.extra.get("options", []))


def on_files(files: Files, config: MkDocsConfig) -> None:
    from generator import bundle, downloads, resources
    from generator.bundle import licences
    from generator.bundle.release import MANIFEST, Release, files_below

    def add(address: str, **source: Any) -> None:
        files.append(File.generated(config, address, inclusion=InclusionLevel.NOT_IN_NAV, **source))

    for file in list(files):
        # Material's source maps and other languages' search are 2 MB that no page asks for.
        if file.src_uri.endswith(".map") or file.src_uri.startswith("assets/javascripts/lunr/"):
            files.remove(file)

    built = bundle.build()
    _progress.info("Preparing the handouts and exports")
    handouts = files_below(downloads.build(resources.cache_dir(), _build.edition), "handouts/")
    # The previews are part of a page, so they are always kept for offline use.
    _build.downloads = [address for address in handouts if address.endswith((".pdf", ".zip"))]
    texts = licences.texts(built)
    add(licences.PAGE, content=licences.page(texts))
    pages = ["" if file.url == "./" else file.url for file in files.documentation_pages()]
    release = Release(built, pages, config.extra.get("options", []), _build.live)
    _build.release = release
    config.theme["favicon"] = release.favicon
    add(MANIFEST, content=release.manifest(config.site_name, config.site_description or ""))
    for address, path in (release.files() | texts | handouts).items():
        add(address, abs_src_path=str(path))
    _progress.info("Writing %d pages", len(pages))


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    from generator.site.pages import render

    return render(markdown, url=page.url, edition=_build.edition)


def on_page_context(context: TemplateContext, **_: Any) -> dict[str, Any]:
    return {**context, "wb_head": _build.release.head(context["base_url"])}


on_template_context = on_page_context


@event_priority(-100)  # After the search index is written.
def on_post_build(config: MkDocsConfig) -> None:
    from generator.bundle.offline import write_service_worker
    from generator.site.build import mark_as_ours

    site = Path(config.site_dir)
    write_service_worker(site, _build.release, _build.downloads)
    mark_as_ours(site)
