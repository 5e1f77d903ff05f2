"""Opens a map of the editor Tiled, with pytiled-parser."""

import json
from collections.abc import Callable, Iterator, MutableMapping
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

from wargame_stats.board.terrain_rows import MAX_SIZE
from wargame_stats.errors import InputError
from wargame_stats.files import read_text

SUFFIXES = (".tmx", ".tmj", ".json")
_NEEDED = {
    "map": {"infinite": "0", "nextlayerid": "0", "nextobjectid": "0", "renderorder": "right-down", "tiledversion": ""},
    "tileset": {"tilecount": "0", "columns": "0"},
    "image": {"width": "0", "height": "0", "source": ""},
}
"""The library wants these, and files of older versions lack them."""
Keep = Callable[[Path], Path]


def open_tiled(path: Path, keep: Keep) -> Any:
    """The library would open any file that a map names. So it is given copies, of those that `keep` allows."""
    from pytiled_parser import parse_map

    try:
        with TemporaryDirectory() as copies:
            _copy(path, Path(copies), keep, is_map=True)
            return parse_map(Path(copies) / path.name)
    except InputError:
        raise
    except (ElementTree.ParseError, json.JSONDecodeError) as error:
        raise InputError(f"{path}: it, or its tileset, is damaged ({error}). Save it again from Tiled.") from None
    except Exception as error:  # the library checks nothing, so a file can fail it in any way
        raise InputError(
            f"{path}: cannot be read as a map of Tiled ({error!r:.80}). Save it again there, with CSV as the "
            "tile layer format in the map's properties."
        ) from None


def _copy(path: Path, copies: Path, keep: Keep, is_map: bool) -> None:
    text = read_text(path).strip()
    tree = ElementTree.fromstring(text) if text.startswith("<") else json.loads(text)
    if isinstance(tree, ElementTree.Element):
        for parent in list(tree.iter()):
            parent[:] = [each for each in parent if each.tag not in ("imagelayer", "wangsets")]
            parent.attrib = _NEEDED.get(parent.tag, {}) | parent.attrib
        head, tilesets = tree.attrib, [each.attrib for each in tree.findall("tileset")]
        has_templates = any("template" in each.attrib for each in tree.iter("object"))
    else:
        head, tilesets = tree, tree.get("tilesets", [])
        has_templates = any(each.get("template") for each in _tables(tree))
    if has_templates:
        raise InputError(f"{path}: has objects made from a template. Select them in Tiled, and choose Detach.")
    if is_map:
        _check_head(path, head)
    for tileset in (each for each in tilesets if is_map and "source" in each):
        tileset["source"] = name = PureWindowsPath(tileset["source"]).name
        if not path.with_name(name).exists():
            raise InputError(f"{path}: needs the tileset {name}. Put a copy beside it, or embed it in the map.")
        _copy(keep(path.with_name(name)), copies, keep, is_map=False)
    text = ElementTree.tostring(tree, "unicode") if isinstance(tree, ElementTree.Element) else json.dumps(tree)
    (copies / path.name).write_text(text, "utf-8")


def _tables(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for each in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _tables(each)


def _check_head(path: Path, head: MutableMapping[str, Any]) -> None:
    if head["orientation"] != "hexagonal":
        raise InputError(f"{path}: is {head['orientation']}. Make its orientation hexagonal, in the map's properties.")
    if not int(head.get("infinite", 0)):
        check_size(path, int(head["width"]), int(head["height"]))


def check_size(path: Path, columns: int, rows: int) -> None:
    """Refuse a map that is too large."""
    if max(columns, rows) > MAX_SIZE:
        raise InputError(f"{path}: has {columns} columns and {rows} rows. Give at most {MAX_SIZE} of each.")
