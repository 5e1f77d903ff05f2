"""Figures are the same whatever the user's Matplotlib settings, and whatever a side is called."""

import io

import matplotlib
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import wargame_stats
from wargame_stats import InputError

ODD = {
    "text.usetex": True,
    "axes.formatter.use_mathtext": True,
    "font.family": "No Such Font",
    "xtick.labelsize": 30,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "figure.facecolor": "black",
    "svg.fonttype": "path",
}


def pictures(folder):
    table = wargame_stats.record(12, 1, 7, side="日本 $1$")
    page = wargame_stats.write_study(table, folder)
    saved, canvas = io.BytesIO(), FigureCanvasAgg(wargame_stats.plot(table))
    wargame_stats.plot(table).savefig(saved, format="png")
    canvas.draw()
    heat_map = wargame_stats.odds_heat_map(wargame_stats.odds_table("seven-days", [0]), subtitle="日本 \U00013000")
    files = page.read_bytes(), page.with_suffix(".png").read_bytes()
    return *files, saved.getvalue(), bytes(canvas.buffer_rgba()), heat_map


@pytest.mark.filterwarnings("error")
def test_the_users_settings_change_nothing_and_are_left_as_they_were(tmp_path, caplog):
    usual = pictures(tmp_path / "usual")
    with matplotlib.rc_context(ODD):
        before = matplotlib.rcParams.copy()
        assert pictures(tmp_path / "odd") == usual
        assert dict.items(matplotlib.rcParams) == dict.items(before)
    assert not caplog.records


def test_plot_draws_a_run(duel):
    run = wargame_stats.balance(duel, 40, seed=1, jobs=1)
    wins, points = wargame_stats.plot(run).axes
    shares = [(run.games["winner"] == side).mean() for side in ("red", "blue")]
    assert [bar.get_height() for bar in wins.patches][:2] == pytest.approx(shares)
    assert points.get_xlabel() == "Victory points"


@pytest.mark.parametrize("other", [None, "runs/mine", pd.DataFrame({"a": [1]}), pd.Series([1])])
def test_plot_and_write_study_refuse_anything_else_in_a_line(other, tmp_path):
    with pytest.raises(InputError, match="did not come from"):
        wargame_stats.plot(other)
    with pytest.raises(InputError, match="did not come from"):
        wargame_stats.write_study(other, tmp_path)
