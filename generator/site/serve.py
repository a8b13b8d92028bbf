"""Serves the site, and rebuilds it when a page, a rule or a widget is edited."""

import errno
import importlib
import socket
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from mkdocs.commands.serve import serve
from mkdocs.exceptions import MkDocsException

from generator import resources
from generator.bundle.cache import fingerprint, source_files
from generator.bundle.tools import BuildError
from generator.site.build import mkdocs_settings

_PACKAGES = ("rules_py", "generator")


class Sources:
    """The code behind the pages. Python would keep its first import of it for ever."""

    def __init__(self) -> None:
        self._seen = self._fingerprint()

    def watched(self) -> Iterator[tuple[Path, bool]]:
        """Each folder to watch, and whether to look below it. `node_modules` is too big to poll."""
        if resources.INSTALLED:
            return
        yield resources.PACKAGE, False
        below = [path for path in resources.PACKAGE.iterdir() if (path / "__init__.py").is_file()]
        for folder in (*below, resources.RULES, resources.TEMPLATES, resources.WEB / "src"):
            yield folder, True

    def forget_if_edited(self) -> None:
        now = self._fingerprint()
        if now != self._seen:
            self._seen = now
            for name in [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]:
                del sys.modules[name]
            importlib.invalidate_caches()

    @staticmethod
    def _fingerprint() -> str:
        code = [path for path in source_files(resources.PACKAGE) if path.suffix == ".py"]
        return fingerprint(resources.RULES, resources.TEMPLATES, *code)


def serve_site(host: str, port: int, options: Sequence[str] = ()) -> None:
    """Run until interrupted."""
    settings = mkdocs_settings(options)
    _require_free(host, port)
    try:
        serve(**settings, dev_addr=f"{host}:{port}")
    except MkDocsException as error:
        raise BuildError(f"The site could not be served. {error.message}") from error


def _require_free(host: str, port: int) -> None:
    """MkDocs would find out only after the first build, and with a traceback."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BuildError(f"Port {port} is in use. Choose another.", "port") from error
        raise BuildError(f"Cannot listen on {host}:{port}: {error.strerror}.", "host") from error
