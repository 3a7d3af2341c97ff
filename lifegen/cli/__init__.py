"""The `lifegen` command."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from lifegen.cli.terminal import printable
from lifegen.schema.errors import LifegenError

# Each command and its module, which defines a click command named `command`. `--help` imports them all, so they
# import the rest of lifegen only when they run.
COMMANDS = {
    "generate": "lifegen.cli.generate",
    "show": "lifegen.cli.show",
    "view": "lifegen.cli.view",
    "report": "lifegen.cli.report",
    "run": "lifegen.cli.run",
    "compare": "lifegen.cli.compare",
    "score": "lifegen.cli.score",
    "audit": "lifegen.cli.audit",
    "export": "lifegen.cli.export",
    "verify": "lifegen.cli.verify",
    "plotlines": "lifegen.cli.plotlines",
    "new-plotline": "lifegen.cli.new_plotline",
    "check-plotline": "lifegen.cli.check_plotline",
}


class _Mistake(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(COMMANDS[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LifegenError as error:
            raise _Mistake(printable(str(error))) from error
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="lifegen", message="lifegen %(version)s")
def main() -> None:
    """Generate life stories with true timelines, and test an assistant's memory on them."""
    # Python's default looks for cycles every few hundred objects, which costs a short run a tenth of its time.
    gc.set_threshold(50_000, 20)
    # Nor need it look on the way out, when all the memory is about to go.
    atexit.register(gc.freeze)
