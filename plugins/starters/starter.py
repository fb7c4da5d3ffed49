"""Serrated weapons make an Injury one row worse."""

from vttbridge import Source, Upgrade, hookimpl


@hookimpl
def upgrade_sources(source: Source) -> list[Upgrade]:
    if "serrated" in source.traits:
        return [Upgrade(1, "Serrated blade")]
    return []
