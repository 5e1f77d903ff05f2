import pytest

import wargame_stats
from tests.games.leningrad import leningrad_twin as twin


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """The template, filled in with charts that are unlike the stand-in."""
    folder = tmp_path_factory.mktemp("leningrad") / "charts"
    wargame_stats.new_charts(folder, "leningrad")
    lines = [f"{section}.{key} = {value}\n" for section, values in twin.VALUES.items() for key, value in values.items()]
    (folder / "charts.toml").write_text('format = 1\ngame = "leningrad"\n' + "".join(lines))
    for name, cells in twin.TABLES.items():
        rows = [["Die roll", *twin.COLUMNS[name]]]
        rows += [[str(roll), *(cells[column, roll] for column in twin.COLUMNS[name])] for roll in twin.ROLLS[name]]
        (folder / f"{name}.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    return str(folder)
