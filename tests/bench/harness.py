"""What every benchmark shares: the site, medians, and one line for each measure."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.platform.commands import build_site


@contextmanager
def built_site() -> Iterator[Path]:
    """The build that `make bench` shares, or a new one for a benchmark that is run alone."""
    if shared := os.environ.get("WOUNDBOOK_TEST_SITE"):
        yield Path(shared)
        return
    with tempfile.TemporaryDirectory() as scratch:
        build_site(Path(scratch))
        yield Path(scratch)


def median_of(sample: Callable[[], float], runs: int = 5) -> float:
    """The median of what `sample` returns."""
    return statistics.median(sample() for _ in range(runs))


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median time that `work` takes."""

    def sample() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median_of(sample, runs)


def report(measure: str, result: float, unit: str = "", *, at_most: float | None = None) -> None:
    """Print the measure, its result, and its target with `met` or `missed` if it has one."""
    line = f"{measure:<76}{_amount(result, unit):>11}"
    if at_most is not None:
        line += f"  at most {_amount(at_most, unit):<9}{'met' if result <= at_most else 'missed'}"
    print(line, flush=True)


def _amount(value: float, unit: str) -> str:
    digits = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".strip()
