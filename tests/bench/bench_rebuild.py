"""How long `make serve` takes from saving a file to serving the change."""

import tempfile
import time
from pathlib import Path
from uuid import uuid4

from tests.bench.harness import median_seconds, report
from tests.platform.commands import copy_project, serving, wait_for_text


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        with serving(project, copy_project(project)) as url:

            def edit_page() -> None:
                word = uuid4().hex
                with (project / "docs/d20.md").open("a") as page:
                    page.write(f"\n{word}\n")
                wait_for_text(url + "d20/", word)

            time.sleep(1)  # Until the watcher has first looked at every file.
            report(
                "Rebuild after editing the longest rules page",
                median_seconds(edit_page),
                "s",
                at_most=3,
            )


if __name__ == "__main__":
    main()
