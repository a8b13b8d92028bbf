"""`make bench`: runs every `bench_*.py` in turn, or only those named."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.platform.commands import build_site


def main(names: list[str]) -> int:
    known = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark is named {min(unknown)}. Choose from {', '.join(sorted(known))}.")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        # One build for all of them, which `harness.built_site` finds by this setting.
        if "WOUNDBOOK_TEST_SITE" not in os.environ:
            build_site(Path(scratch))
            os.environ["WOUNDBOOK_TEST_SITE"] = scratch
        for name in names or sorted(known):
            print(f"\n{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
            # A process each, so that no benchmark warms another's caches.
            call = f"from tests.bench.bench_{name} import main; main()"
            failed |= subprocess.run([sys.executable, "-c", call]).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
