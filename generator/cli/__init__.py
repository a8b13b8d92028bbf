"""The `woundbook` command."""

from importlib import import_module
from typing import Any

import click

from generator.cli.terminal import spell_out_missing_symbols
from rules_py import WoundbookError

# Each command's module and summary. A module is imported only when its command runs, so that
# neither a roll nor this list waits for MkDocs or Typst.
_SECTIONS = {
    "At the table": {
        "grievous": ("grievous", "Deal and reveal a Grievous Wound (OD&D)."),
        "d20": ("d20", "Make a Wound Roll (D&D 3.5 and Pathfinder)."),
        "savage": ("savage", "Roll for a Dying Wild Card (Savage Worlds)."),
        "odds": ("odds", "Work out exact odds."),
        "campaign": ("campaign", "Read a backup from the party tracker."),
    },
    "Publishing": {
        "serve": ("publish", "Serve the site on this computer."),
        "build": ("publish", "Write the site to a folder."),
        "handouts": ("printing", "Write the printable PDFs."),
        "export": ("printing", "Write the tables for another program."),
    },
}
_MODULES = {name: module for group in _SECTIONS.values() for name, (module, _) in group.items()}


class Refusal(click.ClickException):
    """A mistake, told in a sentence."""

    exit_code = 2


class _Woundbook(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, summary) for name, (_, summary) in commands.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        spell_out_missing_symbols()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WoundbookError as error:
            raise Refusal(error.message) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise Refusal(f"{click.format_filename(error.filename)}: {error.strerror}.") from None


@click.group(
    "woundbook",
    cls=_Woundbook,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Every command takes --help, and prints JSON with --json.",
)
@click.version_option(package_name="woundbook", message="%(package)s %(version)s")
def main() -> None:
    """Read, roll, track and print wound and death rules for tabletop games."""
