"""The SITUATION options of `roll` and `odds`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

_COUNT = click.IntRange(0, 1000)
_OPTIONS = (
    click.option("--wounds", type=_COUNT, default=0, metavar="N", help="Wounds that the character has."),
    click.option("--scars", type=_COUNT, default=0, metavar="N", help="Scars that the character has."),
    click.option(
        "--modifier", type=click.IntRange(-10000, 10000), default=0, metavar="N", help="Added to the die."
    ),
    click.option("--earlier", multiple=True, metavar="ROW", help="An earlier Injury of this Encounter."),
    click.option(
        "--holding", multiple=True, metavar="ROW", help="An Injury whose condition is on the sheet."
    ),
    click.option("--trait", "traits", multiple=True, metavar="T", help="A trait of the character."),
    click.option(
        "--source-trait", "source_traits", multiple=True, metavar="T", help="A trait of the weapon."
    ),
    click.option("--cyberware", multiple=True, metavar="NAME", help="An installed piece of cyberware."),
    click.option(
        "--amount", type=_COUNT, default=1, metavar="N", help="The damage, for house rules that ask."
    ),
    click.option("--health", type=_COUNT, metavar="N", help="Health before the hit, likewise."),
    click.option("--health-max", type=_COUNT, metavar="N", help="Maximum Health, likewise."),
)

answer_option = click.option(
    "--answer", "answers", multiple=True, metavar="OPTION", help="The choice for a question that offers it."
)


def situation_options(command: F) -> F:
    """Gives the command keyword arguments that are the fields of `Situation`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
