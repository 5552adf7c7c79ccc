"""The `companion` command. Each subcommand is the `command` of a module here."""

import gc
import importlib
import io
import sys

import click

COMMANDS = {
    "serve": "serve",
    "clubs": "clubs",
    "check": "check",
    "import": "import_",
    "export": "export",
    "backup": "backup",
    "restore": "restore",
    "salvage": "salvage",
    "demo": "demo",
    "pocket": "pocket",
}


class LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that `check` doesn't wait for the web app."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Modules and a file's rows all stay, and seeking cycles among them takes up to a fifth.
        gc.set_threshold(100_000)
        command: click.Command = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="companion", prog_name="Companion")
def main() -> None:
    """A score keeper for card games.

    For a card night, run `companion serve --host 0.0.0.0` and scan the code with a phone.
    """
    # Redirected on Windows, the output's encoding can't spell every name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
