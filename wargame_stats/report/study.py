"""The tables of the questions about a scenario, as rows of text and as pages."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from wargame_stats.analysis.comparisons import POINTS
from wargame_stats.analysis.margins import share_with_ends, with_ends, with_margin
from wargame_stats.analysis.points import Mean
from wargame_stats.analysis.rates import rate_text
from wargame_stats.analysis.records import as_records
from wargame_stats.report.figures import as_uri
from wargame_stats.report.pages import render
from wargame_stats.report.study_plots import MOST_BARS, figure_of, first_side
from wargame_stats.scenario.changes import text_of

Row = dict[str, Any]
HEADINGS = {
    "compare": "Comparison",
    "sweep": "Sweep",
    "tune": "Tuning",
    "sensitivity": "Sensitivity",
    "thresholds": "Victory levels",
    "turning_points": "Turning points",
    "swings": "Swings",
    "record": "Playtests",
}


def summary_of(table: pd.DataFrame) -> Row:
    """For JSON."""
    about = {str(key): value for key, value in table.attrs.items() if key not in ("folder", "inputs")}
    return about | {"rows": as_records(table)} | ({} if len(table) else {"columns": list(table.columns)})


def table_of(summary: Row) -> pd.DataFrame:
    """The reverse."""
    table = pd.DataFrame(summary["rows"], columns=summary.get("columns"))
    table = table.astype(dict.fromkeys(table.columns[table.isna().all()], float))
    table.attrs = {key: value for key, value in summary.items() if key not in ("rows", "columns")}
    return table


def _compare(row: Row, about: Row) -> Row:
    points, name = row["measure"] == POINTS, about["sides"].get(row["measure"])
    scale, text = (1, with_ends) if points else (100, share_with_ends)
    difference, low, high = (scale * row[each] for each in ("difference", "low", "high"))
    return {
        "": "Victory points" if points else f"Won by {name}" if name else "Drawn",
        **{each.upper(): text(row[each], row[f"{each}_low"], row[f"{each}_high"], 1) for each in "ab"},
        "B less A": with_ends(difference, low, high, sign="+"),
    }


def _setting(row: Row, about: Row) -> Row:
    cells: Row = {key: text_of(row[key]) for key in about["vary"]} | {
        f"Win rate of {first_side(about)}": rate_text(row)
    }
    cells |= {"Draws": f"{row['draws']:.0%}"} | ({"Points": Mean(row["vp"], row["vp_margin"])} if "vp" in row else {})
    return cells | (
        {"": "best, on fresh dice" if row["dice"] == "fresh" else "best" * row["best"]} if "dice" in row else {}
    )


def _sensitivity(row: Row, about: Row) -> Row:
    cells = {"Value": row["key"], "Range": row["range"]}
    cells[f"Win rate of {first_side(about)}"] = with_margin(100 * row["effect"], 100 * row["margin"])
    return cells | ({"Points": with_margin(row["vp_effect"], row["vp_margin"])} if "vp_effect" in row else {})


def _thresholds(row: Row, about: Row) -> Row:
    now, proposed = (f"{row[each]:g}".replace("nan", "") for each in ("least_now", "least"))
    shares = {"Share now": f"{row['share_now']:.0%}", "Wanted": f"{row['wanted']:.0%}", "Proposed least": proposed}
    return {
        "Level": row["level"],
        "Least now": now,
        **shares,
        "Share then": share_with_ends(row["share"], row["low"], row["high"]),
    }


def _turning_points(row: Row, about: Row) -> Row:
    names = {"Settled": "settled", "Lead changes": "lead_changes"}
    shares = {label: (row[name], row[f"{name}_low"], row[f"{name}_high"]) for label, name in names.items()}
    # A share without an interval is so by definition, as that all games are settled at the end.
    cells = {label: share_with_ends(*each) if each[1] < each[2] else f"{each[0]:.0%}" for label, each in shares.items()}
    return {"Turn": row["turn"]} | cells


def _swings(row: Row, about: Row) -> Row:
    swing = with_margin(100 * row["swing"], 100 * row["margin"], places=0)
    cells = {"Roll": row["roll"], "Turn": row["turn"], "Outcome": row["outcome"], "Games": f"{row['share']:.0%}"}
    return cells | {f"Win rate of {first_side(about)}": swing, "": "" if row["clear"] else "may be luck"}


def _record(row: Row, about: Row) -> Row:
    cells = {
        "": row["outcome"],
        "Count": f"{row['count']:,}",
        "Share": share_with_ends(row["share"], row["low"], row["high"], 1),
    }
    if "simulated" in row:
        cells["Simulated"] = share_with_ends(row["simulated"], row["simulated_low"], row["simulated_high"], 1)
    return cells


_ROWS: dict[str, Callable[[Row, Row], Row]] = {
    "compare": _compare,
    "sweep": _setting,
    "tune": _setting,
    "sensitivity": _sensitivity,
    "thresholds": _thresholds,
    "turning_points": _turning_points,
    "swings": _swings,
    "record": _record,
}


def text_rows(table: pd.DataFrame, most: int | None = None) -> Iterator[list[Any]]:
    """With a row of headings first. Draws are left out if there were none."""
    about = dict(table.attrs)
    if about["kind"] == "compare":
        table = table[(table["measure"] != "draw") | (table["a"] > 0) | (table["b"] > 0)]
    rows = [_ROWS[about["kind"]](row, about) for row in table.head(most or len(table)).to_dict("records")]  # type: ignore[arg-type]
    kept = [name for name in (rows[0] if rows else ()) if name != "Draws" or table["draws"].any()]
    yield from ([kept] if rows else [])
    yield from ([row[name] for name in kept] for row in rows)


def section(table: pd.DataFrame, most: int | None = MOST_BARS, drawn: bool = True) -> dict[str, Any]:
    """What the template `study_section.html` needs."""
    found = {"findings": table.attrs["findings"], "notes": table.attrs["notes"], "rows": list(text_rows(table, most))}
    if not drawn:
        return found | {"plot": None}
    with figure_of(table) as figure:
        return found | {"plot": as_uri(figure)}


def study_page(table: pd.DataFrame) -> str:
    about = table.attrs
    title = about["title"] if about["kind"] == "record" else f"{HEADINGS[about['kind']]}: {about['title']}"
    study = section(table, None) | {"warnings": about.get("warnings", ())}
    return render("study.html", title=title, study=study, command=about.get("command"))
