"""The text of an answer that takes several rolls, or that lacks a chart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

from wargame_stats.chance.distribution import Distribution
from wargame_stats.cli.output import chance_cells, figure_cells, print_json, print_notes, print_rows
from wargame_stats.crt.answers import Answer
from wargame_stats.crt.charts import MissingChart
from wargame_stats.crt.unit_counts import SIDES, Case

MOST_ROWS = 30
_MEANS = ("disrupted", "mean_odds", "mean_modifier", "mean_known_modifier")


def plain(value: Any) -> Any:
    return value.name.lower() if isinstance(value, Enum) else value


def _heading(name: str) -> str:
    return name.replace("_", " ").replace("drm", "modifier").capitalize()


def print_outcomes(outcomes: Distribution[Any], names: Sequence[str]) -> None:
    body = [(*(plain(getattr(each, name)) for name in names), *chance_cells(p)) for each, p in outcomes.items()]
    print_rows([(*map(_heading, names), "Chance", ""), *body], ">" * (len(names) + 2))


def mean_cells(mean: Fraction) -> tuple[str, str]:
    return figure_cells("mean_losses", mean)


def _figure(name: str, value: Fraction) -> tuple[str, str]:
    return mean_cells(value) if name in _MEANS else figure_cells(name, value)


def _likeliest(chances: Distribution[Any]) -> list[Any]:
    return sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_ROWS]


def _print_before(before: Distribution[Any]) -> None:
    """The fields that vary; or if that makes too long a list, the column and modifier alone."""
    kind = type(next(iter(before)))
    names = [name for name in kind._fields if len({getattr(each, name) for each in before}) > 1] or kind._fields
    if len(before) > MOST_ROWS:
        names = [name for name in names if name in ("column", "drm", "known_drm", "steps_lost")] or names[:1]
        before = before.map(lambda each: kind._make(v if name in names else 0 for name, v in each._asdict().items()))
    print_outcomes(before, names)


def _print_advice(advice: Sequence[Mapping[str, Any]]) -> None:
    rows = [[_figure(k, v)[0] if isinstance(v, Fraction) else v for k, v in row.items()] for row in advice[:MOST_ROWS]]
    print_rows([list(map(_heading, advice[0])), *rows], ">" * len(advice[0]))


def print_cases(by_units: Mapping[str, Mapping[Case, Fraction]], titles: Mapping[str, str], counted: str) -> None:
    """A row for a figure that depends on one side's number of units, and a grid for one that depends on both."""
    for name, cases in by_units.items():
        first = next(iter(cases))
        across = int(first.defending is not None)
        rows: dict[str, list[str]] = defaultdict(list)
        for case, value in cases.items():
            down = f"  {case.label(0)} attacking" if across and first.attacking else ""
            rows[down].append(_figure(name, value)[0])
        head = [f"  {SIDES[across].capitalize()} {counted}", *dict.fromkeys(case.label(across) for case in cases)]
        print(f"\n{titles[name]}")
        print_rows([head, *([down, *cells] for down, cells in rows.items())], "<" + ">" * len(head))


def print_answer(answer: Answer) -> None:
    print_rows(row for row in answer.working.items() if row[1])
    notes = answer.notes
    if answer.before:
        print()
        _print_before(answer.before)
    if answer.results:
        shown = _likeliest(answer.results)
        print()
        print_rows([(code, *chance_cells(answer.results[code])) for code in answer.order if code in shown], "<>>")
        if len(shown) < len(answer.results):
            notes.append(f"These are the {MOST_ROWS} likeliest results. The JSON has all.")
        if figures := [(answer.figures[name], *_figure(name, value)) for name, value in answer.expected.items()]:
            print()
            print_rows(figures, "<>>")
        print_cases(answer.by_units, answer.figures, "steps")
    if answer.bounds:
        print("\nWhatever the missing charts hold:")
        print_rows((f"  {_heading(name)}", f"{least} to {most}") for name, (least, most) in answer.bounds.items())
    if answer.advice:
        print()
        _print_advice(answer.advice)
    print_notes(notes)


def print_known(missing: MissingChart, as_json: bool) -> None:
    """What needs no chart, and how to supply the rest. With nothing to tell, that is a refusal."""
    if not missing.known:
        raise missing
    if as_json:
        return print_json(missing.known | {"missing": list(missing.needs), "notes": [str(missing)]})
    print_rows((_heading(name), value) for name, value in missing.known.items())
    print_notes([str(missing)])
