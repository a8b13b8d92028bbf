"""Where the project's files are, in a checkout or inside an installed wheel."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
RULES = PACKAGE.parent / "rules_py"

# A wheel carries the site's sources, and the browser's files ready built, in this folder.
_PACKAGED = PACKAGE / "_packaged"
INSTALLED = _PACKAGED.is_dir()
ROOT = _PACKAGED if INSTALLED else PACKAGE.parent

MKDOCS_CONFIG = ROOT / "mkdocs.yml"
DOCS = ROOT / "docs"
TEMPLATES = ROOT / "site_templates"
# The body outline, which the site and the handouts both draw.
BODY = TEMPLATES / "body.json"
LICENCE = ROOT / "LICENSE"
PREBUILT = _PACKAGED / "bundle"

# Only a checkout has the TypeScript sources.
WEB = PACKAGE / "web"
NODE_MODULES = WEB / "node_modules"


def cache_dir() -> Path:
    """The folder for build products: `WOUNDBOOK_CACHE`, or else the user's cache folder."""
    chosen = os.environ.get("WOUNDBOOK_CACHE")
    folder = Path(chosen) if chosen else platformdirs.user_cache_path("woundbook")
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
