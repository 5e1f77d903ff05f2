"""Fills the templates. Everything is escaped, so users' text stays text."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wargame_stats.files import writing
from wargame_stats.scenario.names import in_points

_TEMPLATES = Environment(
    loader=PackageLoader("wargame_stats.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["in_points"] = in_points


MARK = '<meta name="generator" content="wargame-stats">'


def is_ours(path: Path) -> bool:
    """Whether a file is a page that `render` made, and so may be replaced by a newer one."""
    with writing(path), path.open("rb") as file:
        return MARK.encode() in file.read(1000)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
