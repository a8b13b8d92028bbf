"""`woundbook handouts`, and the writing that it shares with `woundbook export`."""

import errno
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from generator.cli import main
from rules_py import Campaign
from tests.handouts.reading import printed, read, squeezed


def woundbook(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def backup(folder, name="Pilot", **options):
    campaign = Campaign("savage", options=options)
    campaign.act("add", name=name)
    (folder / "backup.json").write_text(campaign.dumps(), encoding="utf-8")
    return folder / "backup.json"


def test_it_writes_the_whole_set(tmp_path):
    out = tmp_path / "new" / "folder"
    told = json.loads(woundbook("handouts", "--out", out, "--paper", "Letter", "--json").stdout)
    assert sorted(told["files"]) == sorted(path.name for path in out.iterdir())
    assert len(told["files"]) == 11
    assert (out / "d20-gm-letter.pdf").read_bytes() == printed("d20-gm", "letter")


def test_a_campaigns_options_apply_until_overridden(tmp_path):
    file = backup(tmp_path, edition="deluxe", bleed_reset="healed")
    flags = "--campaign", file, "--system", "savage", "--option", "bleed_reset=waking"
    assert woundbook("handouts", "--out", tmp_path, *flags).exit_code == 0
    (page,) = read((tmp_path / "savage-cards-a4.pdf").read_bytes())
    for words in ("Pilot", "Edition: Deluxe", "Bleed Out clears: On waking"):
        assert squeezed(words) in page.text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("handouts", "--option", "rounding=sideways"), "down or up"),
        (("handouts", "--option", "edition=deluxe"), "savage.edition"),
        (("handouts", "--paper", "a5"), "a5"),
        (("handouts", "--campaign", "missing.json"), "missing.json"),
        (("handouts", "--campaign", __file__), "Error"),
        (("export", "fantasy-grounds"), "foundry-v13"),
        (("export", "csv", "--option", "colour=red"), "colour"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(arguments, cause, tmp_path):
    result = woundbook(*arguments, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_name_that_cannot_be_printed_writes_nothing(tmp_path):
    file = backup(tmp_path, "Pilot \U000e0fff\u0378")  # Unicode gives these no letter.
    flags = "--campaign", file, "--system", "savage"
    result = woundbook("handouts", "--out", tmp_path / "out", *flags)
    assert result.exit_code == 2
    assert "Pilot" in result.stderr
    assert "U+0378" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_a_file_in_the_folders_place_is_left_alone(out, tmp_path):
    (tmp_path / "file").write_text("mine")
    result = woundbook("export", "json", "--out", tmp_path / out)
    assert result.exit_code == 2
    assert f"Cannot write to {tmp_path / out}" in result.stderr
    assert (tmp_path / "file").read_text() == "mine"


def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    (tmp_path / "woundbook.json").write_text("earlier")
    write = Path.write_bytes

    def fill_up(path, content):
        if path.name.startswith("README"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    result = woundbook("export", "json", "--out", tmp_path)
    assert result.exit_code == 2
    assert "No space left" in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "woundbook.json": "earlier"
    }
