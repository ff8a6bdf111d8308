"""The `tactics` command."""

import importlib
from contextlib import suppress
from typing import Any, NoReturn

import click

from tactics.cli.screens import ascii_option, draw
from tactics.cli.stopping import ENDING_SIGNALS, Stopped, handling, raise_stopped
from tactics.cli.streams import drop_unwritable_output, prepare_streams
from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible

# Each command is imported only when it runs, so that none pays for another's libraries.
_COMMANDS = {
    "play": "play:play_command",
    "campaign": "campaign:campaign_command",
    "gm": "gm:gm_command",
    "host": "host:host_command",
    "watch": "watch:watch_command",
    "replay": "replay:replay_command",
    "list": "listing:list_command",
    "new": "new:new_command",
    "skirmish": "skirmish:skirmish_command",
    "show": "show:show_command",
    "odds": "odds:odds_command",
    "run": "run:run_command",
    "orders": "orders:orders_command",
    "post": "post:post_command",
    "sim": "sim:sim_command",
    "map": "map:map_group",
    "sheet": "sheet:sheet_group",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(importlib.import_module(f"tactics.cli.{module}"), name)
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        prepare_streams()
        try:
            with handling(ENDING_SIGNALS, raise_stopped):
                return super().main(*arguments, **options)
        except OSError as error:
            # Whatever reads or writes a file reports its own errors, which leaves the standard streams.
            _last_words(f"Error: {error.filename or 'cannot write the output'}: {error.strerror}", 1)
        finally:
            drop_unwritable_output()

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            _last_words(f"Error: {error}", 2)
        except KeyboardInterrupt as interrupt:
            stop = interrupt if isinstance(interrupt, Stopped) else Stopped()
            _last_words(str(stop), stop.exit_code)


def _last_words(message: str, exit_code: int) -> NoReturn:
    with suppress(OSError):
        click.echo("\n".join(map(legible, message.split("\n"))), err=True)
    raise SystemExit(exit_code)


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
