"""How long the handouts take: both papers, with their previews and the exports."""

import subprocess
import sys
import tempfile
from pathlib import Path

from generator import downloads
from tests.bench.harness import median_seconds, report

_BUILD = """
import pathlib, sys
from generator import downloads
downloads.build(pathlib.Path(sys.argv[1]), {})
"""


def _from_nothing() -> None:
    """A new process and an empty cache, so that Typst remembers nothing either."""
    with tempfile.TemporaryDirectory() as cache:
        subprocess.run([sys.executable, "-c", _BUILD, cache], check=True)


def main() -> None:
    whole = median_seconds(_from_nothing, runs=3)
    report("Every handout on both papers, with previews and exports", whole, "s", at_most=5)
    with tempfile.TemporaryDirectory() as cache:
        folder = downloads.build(Path(cache), {})
        again = median_seconds(lambda: downloads.build(Path(cache), {}))
        report("The same set again, unchanged", again * 1000, "ms")
        report("Its size", sum(path.stat().st_size for path in folder.iterdir()) / 1e6, "MB")


if __name__ == "__main__":
    main()
