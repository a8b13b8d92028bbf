"""Runs Woundbook and other programs as a user would, in processes of their own."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

from generator import resources

WOUNDBOOK = Path(sys.executable).with_name("woundbook")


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
    path = shutil.which(os.environ.get(setting, name))
    assert path, f"{name} was not found. {how_to_install}, or set {setting} to its path."
    return path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
