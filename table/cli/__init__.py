"""The `table` command."""

import os

import click

from table.cli.demo import demo
from table.cli.export import export
from table.cli.play import play
from table.cli.referee import referee
from table.store.database import StoreError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except StoreError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    commands=[demo, export, play, referee],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(
    package_name="domino-table", prog_name="table", message="%(prog)s %(version)s"
)
def main() -> None:
    """A table that referees dominoes and Domino Tracks. Start with: table play"""
