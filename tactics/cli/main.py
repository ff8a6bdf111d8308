"""The `tactics` command."""

import importlib
import io
import sys

import click

from tactics.cli.drawing import ascii_option, draw
from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible

# Each command is imported only when it runs, so that none pays for another's libraries.
_COMMANDS = {
    "play": "play:play_command",
    "gm": "gm:gm_command",
    "watch": "watch:watch_command",
    "replay": "replay:replay_command",
    "list": "listing:list_command",
    "new": "new:new_command",
    "skirmish": "skirmish:skirmish_command",
    "show": "show:show_command",
    "odds": "odds:odds_command",
    "run": "run:run_command",
    "sim": "sim:sim_command",
    "map": "map:map_group",
}


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(importlib.import_module(f"tactics.cli.{module}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Like the files that Tactics reads, what it prints is UTF-8 under any locale.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput("\n".join(map(legible, str(error).split("\n")))) from None


@click.group(
    "tactics", cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="tactics", message="%(prog)s %(version)s")
@ascii_option
@click.pass_context
def main(context: click.Context, ascii_only: bool) -> None:
    """A tactical battle simulator. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        from tactics.ui.menu.main import MainMenu

        draw(MainMenu, ascii_only)
