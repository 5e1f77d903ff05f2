import base64
import io
import json
import random
import re

import openpyxl
import pytest

from tests.browser import evaluate, needs_browser
from tests.tables import CLASSIC, CLASSIC_RESULTS
from wargame_stats import (
    InputError,
    check,
    compare_tables,
    odds,
    odds_card,
    odds_csv,
    odds_table,
    write_comparison,
    write_review,
)

AWKWARD = '<b>$x^$\x1b[31m\nDie,1:2,2:1\n1-2,1-2,-/1\n3-4,=x,</script><b>\n5-6,"a|*b*",$\\frac$\n'
TERRAINS = "Woods,2:1,3:1,5:1\nOpen,1:1,3:2,3:1\n" + CLASSIC.split("\n", 1)[1]
LEGEND = 'below = "no-attack"\nabove = { drm = 1 }\nrounding = "nearest"\n' + CLASSIC_RESULTS
LEGEND += '[situations.surrounded]\nconvert = { DR = "DE" }\n[situations.fort]\nshift = -1'
CALCULATE = """return %s.map(([attack, defense, shift, drm, terrain, toggles]) => {
  Object.entries({ attack, defense }).forEach(([id, value]) => (field(id).value = value));
  Object.entries({ shift, drm }).forEach(([id, n]) => (field(id).value = n > 0 ? `+${n}` : n));
  field("terrain").selectedIndex = terrain;
  boxes.forEach((box, i) => (box.checked = toggles[i]));
  field("attack").dispatchEvent(new Event("input", { bubbles: true }));
  const fractions = id => [...field(id).rows].map(row => row.cells[2].textContent);
  return [field("column").textContent, fractions("results"), fractions("figures")];
});"""


def typed(rng, most):
    """A bare total, or units written in one of the ways that say how many there are."""
    units = [str(rng.randint(1, most)) for _ in range(3)]
    return rng.choice([units[0], units[0], f"1x{units[0]}", f"4x{units[0]}", "+".join(units[:2]), ",".join(units)])


@needs_browser
@pytest.mark.parametrize("own", [False, True], ids=["built in", "file"])
def test_the_calculator_agrees_with_odds(saved, tmp_path, own):
    table, rng = saved(TERRAINS, LEGEND) if own else "seven-days", random.Random(1)
    terrains = ["Woods", "Open"] if own else ["clear", "forest", "marsh", "rough", "city"]
    cases = [["3.3", "1.1", 0, 0, 1, [False, False]]] + [
        [
            typed(rng, 14),
            typed(rng, 6),
            rng.randint(-3, 3),
            rng.randint(-5, 5),
            rng.randrange(len(terrains)),
            [rng.random() < 0.5 for _ in "ab"],
        ]
        for _ in range(200)
    ]
    answers = evaluate(odds_card(table).decode(), CALCULATE % json.dumps(cases), tmp_path)
    assert answers[0][0].startswith("Column 3:1")
    for (attack, defense, shift, drm, terrain, on), (heading, results, figures) in zip(cases, answers, strict=True):
        situations = [name for name, chosen in zip(("surrounded", "fort"), on, strict=True) if chosen]
        options = {"situation": situations} if own else {"no_retreat": on[0], "attacker": "nato" if on[1] else "pact"}
        try:
            expected = odds(table, attack, defense, shift=shift, drm=drm, terrain=terrains[terrain], **options)
        except InputError:
            assert heading == "No attack is allowed."
            continue
        assert heading.split(",")[0] == f"Column {expected.column}"
        assert results == [str(expected.results[code]) for code in expected.order]
        assert figures == [str(value) for value in expected.expected.values()]


def test_labels_stay_text_in_a_workbook(saved):
    sheet = openpyxl.load_workbook(io.BytesIO(odds_card(saved(AWKWARD), "xlsx"))).active
    texts = {cell.value for row in sheet.iter_rows() for cell in row if cell.data_type == "s"}
    assert {"1-2", "2:1", "-/1", "=x"} <= texts
    assert next(row[1].value for row in sheet.iter_rows() if row[0].value == "=x") == pytest.approx(1 / 3)


def test_labels_stay_text_in_pages_and_plots(saved, tmp_path):
    path = saved(AWKWARD)
    write_comparison(compare_tables(path, path), tmp_path / "both.html")
    pages = [page.read_text("utf-8") for page in (write_review(check(path), tmp_path).page, tmp_path / "both.html")]
    plots = [base64.b64decode(image).decode() for page in pages for image in re.findall(r'base64,([^"]*)', page)]
    assert all("<b>" not in text for text in [*pages, *plots, odds_card(path).decode()])
    assert any("$\\frac$" in plot for plot in plots)
    assert all('src="http' not in page and 'href="http' not in page for page in pages)


def test_labels_stay_text_in_markdown_csv_and_the_terminal(saved, command):
    path = saved(AWKWARD.replace("=x", "=x\x1b[2J"))
    assert r"| a\|\*b\* | 33% |  |" in odds_card(path, "md").decode()
    heading = odds_csv(odds_table(path)).split("\n")[0].split(",")
    assert {"P(1-2)", "P(-/1)"} <= set(heading)
    assert not any(name.startswith(("=", "-")) for name in heading)
    for words in (["odds", path, 1, 2], ["table", path], ["check", path, "--no-page"]):
        status, out, _ = command(*words)
        assert (status, "\x1b" in out) == (0, False)
