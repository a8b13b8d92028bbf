import json
import shlex

import pytest
from click.testing import CliRunner

from generator.cli import main


class Shell:
    """Runs `woundbook` in this process, from a line as a user would type it."""

    def run(self, line, status=0, **more):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False, **more)
        assert result.exit_code == status, result.output
        return result

    def text(self, line, **more):
        return self.run(line, **more).stdout

    def json(self, line):
        return json.loads(self.text(f"{line} --json"))

    def refusal(self, line):
        result = self.run(line, status=2)
        assert result.stdout == ""
        return result.stderr


@pytest.fixture
def shell():
    return Shell()
