import pandas as pd
import pytest

from wargame_stats import InputError, balance, open_run


class Waits:
    """Attacks only from the third turn that it has seen."""

    def __init__(self):
        self.seen = 0

    def plan(self, view):
        self.seen += 1
        return {"attack_bar": 1000} if self.seen <= 3 else {}


def test_an_object_picks_each_turns_plan_whatever_the_workers():
    one, two = (balance("hamburg", 4, seed=2, jobs=jobs, players={"pact": Waits()}) for jobs in (1, 2))
    pd.testing.assert_frame_equal(one.games, two.games)
    assert one.events(3).query("kind == 'combat' and side == 'pact'")["turn"].min() == 3


def test_one_that_changes_nothing_is_the_veteran_and_sees_no_secret():
    views = []

    class Watches:
        def plan(self, view):
            views.append(view)

    watched = balance("hamburg", 1, seed=2, jobs=1, players={"nato": Watches()})
    assert watched.games["checksum"][0] == balance("hamburg", 1, seed=2, jobs=1).games["checksum"][0]
    assert [view.turn for view in views] == list(range(watched.games["turns"][0] + 1))
    assert ({view.order for view in views}, len(views[0].units), views[1].side) == ({""}, 0, "nato")
    views.clear()
    balance("battle-for-fulda", 1, seed=2, jobs=1, players={"pact": Watches()})
    placed = balance("battle-for-fulda", 1, seed=2, jobs=1).events(0).query("turn == 0 and kind == 'place'")
    assert dict(views[1].units[["name", "hex"]].to_numpy()) == dict(placed[["unit", "hex"]].to_numpy())


@pytest.mark.parametrize(
    ("answer", "message"), [({"cation": 1}, "Did you mean"), ({"caution": -1}, "from 0"), (3, "dict")]
)
def test_a_bad_plan_is_named(answer, message):
    player = type("Bad", (), {"plan": lambda self, view: answer})()
    with pytest.raises(InputError, match=message):
        balance("hamburg", 1, seed=1, jobs=1, players={"pact": player})


def test_its_folder_opens_but_does_not_replay(tmp_path):
    balance("hamburg", 2, seed=2, jobs=1, players={"pact": Waits()}, out=tmp_path)
    run = open_run(tmp_path)
    assert (len(run.games), run.summary["players"]["pact"]) == (2, "Waits")
    with pytest.raises(InputError, match="Python object"):
        run.events(0)
