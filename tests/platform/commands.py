"""Runs Woundbook and other programs as a user would, in processes of their own."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from generator import resources

WOUNDBOOK = Path(sys.executable).with_name("woundbook")
_CI_TOOLS = Path(sys.prefix, "tools", "bin")  # Where `.ci/run` puts what Debian lacks.


def run(*command: str | Path, **options: Any) -> str:
    """A command's standard output. If it fails, the error holds all that it printed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def build_site(out: Path) -> None:
    strict_build = ["-m", "mkdocs", "build", "--strict", "--site-dir"]
    run(sys.executable, *strict_build, out, cwd=resources.ROOT)


def program(name: str, setting: str, how_to_install: str) -> str:
    """A program that a test cannot do without. Its absence is a failure, never a skip."""
    wanted = os.environ.get(setting, name)
    path = shutil.which(wanted) or shutil.which(wanted, path=_CI_TOOLS)
    assert path, f"{name} was not found. {how_to_install}, or set {setting} to its path."
    return path


def copy_project(folder: Path) -> dict[str, str]:
    """Copy the sources for a test to edit. Returns an environment in which Python finds them."""
    skipped = shutil.ignore_patterns("node_modules", "__pycache__")
    for name in ("rules_py", "generator", "docs", "site_templates"):
        shutil.copytree(resources.ROOT / name, folder / name, ignore=skipped)
    for name in ("mkdocs.yml", "LICENSE", "README.md"):
        shutil.copy(resources.ROOT / name, folder)
    (folder / "generator/web/node_modules").symlink_to(resources.NODE_MODULES)
    return {**os.environ, "PYTHONPATH": str(folder)}


@contextmanager
def serving(
    folder: Path, environment: dict[str, str], woundbook: Path = WOUNDBOOK, port: int = 0
) -> Iterator[str]:
    """Runs `woundbook serve` in a folder, and gives its address once it answers."""
    port = port or free_port()
    log = folder / "serve.log"
    command = [woundbook, "serve", "--port", str(port)]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env=environment, stderr=output) as server,
    ):
        try:
            while "Serving on" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def wait_for_text(url: str, text: str) -> None:
    """Waits until a rebuilt page holds this text."""
    give_up = time.monotonic() + 180
    while text not in urlopen(url, timeout=180).read().decode():
        assert time.monotonic() < give_up, f"{url} never came to hold {text!r}."
        time.sleep(0.05)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
