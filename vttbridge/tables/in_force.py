"""The tables that a set of rules plays."""

from vttbridge.engine.credits import Problem
from vttbridge.engine.inputs import Json
from vttbridge.engine.rules import Rules
from vttbridge.engine.wording import describe_table


def tables_in_force(rules: Rules) -> tuple[Json, list[Json], tuple[Problem, ...]]:
    """A referee's job: the usual table, those with a condition, and the plugins left out."""
    conditional = [describe_table(table) | {"when": when} for when, table in rules.conditional_tables]
    return describe_table(rules.table), conditional, rules.left_out
