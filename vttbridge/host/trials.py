"""Rule sets that nobody plays yet: the ones in force, with a plugin more or less."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from vttbridge.engine.errors import RulesError
from vttbridge.engine.names import slug, suggest
from vttbridge.files import bundled
from vttbridge.host.sources import PLUGIN_SUFFIXES, PluginSource, RuleSet, file_source, plugin_files

_LOAD_ORDER = {"core": 0, "package": 1, "python": 2, "house-rule": 2, "world-table": 3}


def bundled_sources() -> list[PluginSource]:
    return [file_source(path) for path in plugin_files(bundled("plugins") / "homebrew")]


def short_name(source: PluginSource) -> str:
    return slug(source.id if source.kind == "package" else Path(source.id).stem)


def find_plugin(name: str, installed: Iterable[PluginSource]) -> PluginSource:
    """A file, else an installed plugin, else a bundled one."""
    path = Path(name).expanduser()
    if path.is_file() and path.suffix.lower() in PLUGIN_SUFFIXES:
        return file_source(path)
    known = [source for source in (*installed, *bundled_sources()) if source.kind != "core"]
    for source in known:
        if name.casefold() == source.id.casefold() or slug(name) == short_name(source):
            return source
    if path.is_file():
        raise RulesError(f'{name} is no .toml or .py file. For a table, first run "vttbridge table import".')
    hint = suggest(name, dict.fromkeys(map(short_name, known)))
    raise RulesError(f'There is no file or plugin "{name}". {hint}')


def without_plugins(ruleset: RuleSet, plugins: Collection[PluginSource]) -> RuleSet:
    ids = {plugin.id for plugin in plugins}
    return replace(ruleset, sources=tuple(source for source in ruleset.sources if source.id not in ids))


def with_plugins(ruleset: RuleSet, plugins: Collection[PluginSource]) -> RuleSet:
    """Each loads where it would if it were installed."""
    sources = [*without_plugins(ruleset, plugins).sources, *{one.id: one for one in plugins}.values()]
    sources.sort(key=lambda one: (_LOAD_ORDER[one.kind], _file_order(one)))
    return replace(ruleset, sources=tuple(sources))


def _file_order(source: PluginSource) -> tuple[str, ...]:
    return () if source.kind in ("core", "package") else (source.id.casefold(), source.id)


def core_only(ruleset: RuleSet, edition: str) -> RuleSet:
    return RuleSet(tuple(source for source in ruleset.sources if source.kind == "core"), edition)
