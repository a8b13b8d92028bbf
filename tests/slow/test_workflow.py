from generator import resources
from tests.platform.commands import program, run


def test_the_pages_workflow_passes_actionlint() -> None:
    actionlint = program("actionlint", "WOUNDBOOK_ACTIONLINT", "Install it from conda-forge")
    run(actionlint, resources.ROOT / ".github/workflows/pages.yml")
