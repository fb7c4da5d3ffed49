"""`vttbridge table`."""

import click

from vttbridge.cli.options import (
    echo_json,
    edition_option,
    home_option,
    json_option,
    plain,
    warn_left_out,
    world_option,
)
from vttbridge.engine.inputs import Json
from vttbridge.engine.table import range_text
from vttbridge.home import Home
from vttbridge.host.library import Library
from vttbridge.host.referee import Referee
from vttbridge.tables.in_force import tables_in_force


@click.group()
def table() -> None:
    """Show, import and export injury tables."""


@table.command()
@edition_option
@world_option
@json_option
@home_option
def show(edition: str | None, world: str | None, as_json: bool, home: Home) -> None:
    """Show the table in force."""
    with Referee() as referee:
        main, conditional, left_out = referee.run(
            Library.read(home).ruleset(world).with_edition(edition), tables_in_force
        )
    warn_left_out(left_out)
    if as_json:
        echo_json(main | {"conditional_tables": conditional})
        return
    for described in (main, *conditional):
        _print(described)


def _print(described: Json) -> None:
    when = f", when {described['when']}" if "when" in described else ""
    click.secho(plain(f"{described['name']} ({described['die']}){when}"), bold=True)
    for row in described["rows"]:
        click.echo(
            plain(
                f"{range_text(row['low'], row['high']):>10}  {row['name']}: {row['text']}  [{row['plugin']}]"
            )
        )
