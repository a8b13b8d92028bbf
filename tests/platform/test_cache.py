import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from generator.bundle.cache import cached, fingerprint


@pytest.fixture(autouse=True)
def own_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("WOUNDBOOK_CACHE", str(tmp_path / "cache"))


def test_a_fingerprint_follows_names_and_contents_but_not_place(tmp_path: Path) -> None:
    def folder(place: str, name: str, text: str) -> str:
        (tmp_path / place / "__pycache__").mkdir(parents=True)
        (tmp_path / place / "__pycache__" / "noise.pyc").write_text(place)
        (tmp_path / place / name).write_text(text)
        return fingerprint(tmp_path / place)

    first = folder("first", "a.py", "1")
    assert folder("moved", "a.py", "1") == first
    assert folder("edited", "a.py", "2") != first
    assert folder("renamed", "b.py", "1") != first
    assert fingerprint("ab", "c") != fingerprint("a", "bc")


def test_builds_at_the_same_time_share_one_whole_entry() -> None:
    made = []

    def make(folder: Path) -> None:
        made.append(folder)
        for number in range(200):
            (folder / str(number)).touch()

    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda _: len(os.listdir(cached("kind", "key", make))), range(4))
    assert list(counts) == [200] * 4
    assert len(made) == 1


def test_a_failed_build_leaves_nothing_to_be_mistaken_for_an_entry() -> None:
    def fail(folder: Path) -> None:
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("kind", "key", fail)
    assert os.listdir(cached("kind", "key", lambda folder: (folder / "whole").touch())) == ["whole"]


def test_only_entries_that_are_both_old_and_many_are_pruned() -> None:
    entries = [cached("kind", str(number), lambda _: None) for number in range(10)]
    assert all(entry.exists() for entry in entries)
    for age, entry in enumerate(entries):
        os.utime(entry, (age, age))
    cached("kind", "new", lambda _: None)
    assert [entry.name for entry in entries if entry.exists()] == ["5", "6", "7", "8", "9"]
