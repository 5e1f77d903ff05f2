"""The veteran takes up each mechanism, with no tactics written for it."""

import pytest

import wargame_stats
from tests.games.classic.puzzles import FIELD, LEGEND, PUZZLES, Puzzle, strip, write

GAMES = 8
PRACTICE = {
    "ports",
    "artillery that wears out",
    "a unit that starts reduced",
    "a leader",
    "an arrival on a condition",
    "rebuilding on a condition",
    "losses and exits together",
}
"""These have the default practice: the general evaluator is not enough, or practice could unlearn what it knows."""


def red_share(folder, practice=0):
    return wargame_stats.balance(folder, GAMES, seed=1, jobs=1, practice=practice).summary["wins"]["red"]["share"]


@pytest.mark.parametrize("name", PUZZLES)
def test_the_veteran_wins_by_a_mechanism(name, tmp_path):
    assert red_share(write(PUZZLES[name], tmp_path, True), 12_000 * (name in PRACTICE)) >= PUZZLES[name].share


def test_it_declares_no_attack_that_only_its_support_would_make_legal(tmp_path):
    """2 against 3 is below the table, though two points would make it 10 against 3."""
    pool = '[pools.guns]\nside = "red"\npoints = 4\nattack = 4'
    puzzle = Puzzle(strip(3), "Foot,red,2,9,1,0101\nWall,blue,0,3,0,0201", pool, "0201")
    assert red_share(write(puzzle, tmp_path, True)) == 0


@pytest.mark.parametrize(
    ("scenario", "level", "is_said"),
    [("modern-campaign", "veteran", True), ("modern-campaign", "regular", False), ("tutorial", "veteran", False)],
)
def test_a_verdict_says_where_more_practice_could_change_it(scenario, level, is_said):
    run = wargame_stats.balance(scenario, 1, seed=1, jobs=1, players={"red": level, "blue": level})
    assert ("may still be learning" in run.summary["verdict"]["sentence"]) == is_said


def test_the_strongest_unit_relieves_the_garrison_at_the_end(tmp_path):
    """Nothing hangs on it, and the two cannot simply change places."""
    units = "Levy,red,1,1,1,0202\nGuard,red,5,5,1,0302\nWall,blue,0,3,0,0501,zone=no"
    rules = 'phases = [{ side = "red", do = "combat" }, { side = "red", do = "move" }]'
    events = wargame_stats.balance(write(Puzzle(FIELD, units, rules, "0202"), tmp_path, True), 1, seed=1).events(0)
    assert events.query("kind == 'step' and unit == 'Guard'")["hex"].tolist() == ["0202"]


def can_red_win(game):
    """By every line of play. The dice of one seed stand for all, since they decide nothing."""
    if game.over:
        return game.winner == "red"

    def after(option):
        other = game.copy()
        other.play(option)
        return can_red_win(other)

    return (any if game.side == "red" else all)(map(after, game.options))


@pytest.mark.parametrize("name", PUZZLES)
def test_no_play_wins_without_it(name, tmp_path):
    assert not can_red_win(wargame_stats.start(write(PUZZLES[name], tmp_path, False), seed=1))


@pytest.mark.parametrize(("attackers", "ends"), [(["Foot"], ["0201", "0101"]), (["Foot", "Gun"], ["", "0201"])])
def test_a_gun_that_bombards_in_a_battle_is_not_displaced_by_it(attackers, ends, tmp_path):
    units = "Foot,red,3,3,1,0301\nGun,red,1,1,1,0201,range=2\nWall,blue,0,3,0,0401"
    rules = 'phases = [{ do = "combat" }]\n[retreats]\ndisplace = true'
    folder = write(Puzzle(strip(4), units, rules, "0401", table="AR,AR,AR"), tmp_path, True)
    (folder / "combat.toml").write_text(LEGEND + "AR = { attacker_retreats = 1 }\n", "utf-8")
    game = wargame_stats.start(folder, seed=1)
    for name in attackers:
        game.play(next(option for option in game.options if option.unit == name))
    while not game.over:
        game.play(game.options[-1])
    assert list(game.units["hex"][:2]) == ends


def test_a_promised_bombardment_cannot_be_dodged(tmp_path):
    """Foot touches both walls and attacks one. Were that fought first, the gun need not shell the other."""
    units = "Foot,red,6,6,0,0401\nGun,red,6,1,0,0101,range=2\nNear,blue,0,3,0,0301\nFar,blue,0,3,0,0501"
    rules = 'phases = [{ side = "red", do = "combat" }]\n[combat]\ncompulsory = true\norder = "one-by-one"'
    game = wargame_stats.start(write(Puzzle(strip(5), units, rules, "0501"), tmp_path, True), seed=1)
    for order in (("Foot", "0501"), ("Gun", "0301")):
        game.play(next(option for option in game.options if (option.unit, option.hex) == order))
    while not game.over:
        game.play(game.options[-1])
    assert list(game.events.query("kind == 'combat'")["hex"]) == ["0301", "0501"]


@pytest.mark.parametrize(("told", "winner"), [("", "red"), ("conditions = []", "blue")])
def test_a_typed_position_has_its_conditions_judged_unless_it_gives_them(told, winner, tmp_path):
    """Only the shift makes 2:1 enough."""
    rules = '[tallies]\nfallen = { count = "lost", units = "blue" }\n[effects.bold]\nwhen = "broken"\nshift = 1\n'
    rules += '[conditions]\nbroken = { when = "fallen >= 1", for_good = true }'
    units = "Foot,red,6,6,1,0101\nWall,blue,0,3,0,0201\nLost,blue,0,3,0,0301"
    write(Puzzle(strip(3), units, rules, red="kill = 1", blue="objectives = { 0201 = 1.5 }"), tmp_path / "it", True)
    position = f'format = 1\nscenario = "it"\nturn = 1\nside = "red"\nphase = "combat"\n{told}\n[units]\n'
    (tmp_path / "now.toml").write_text(position + 'Foot = "0101"\nWall = "0201"\nLost = { steps = 0 }', "utf-8")
    game = wargame_stats.start(tmp_path / "now.toml", seed=1)
    while not game.over:
        game.play(game.options[0])
    assert game.winner == winner


def test_a_saved_attacker_stays_fed_though_its_store_is_lost(tmp_path):
    """Forlorn dies and leaves the wagon alone beside the enemy. Foot needs it for 3:1, and is the next to fight."""
    units = "Forlorn,red,3,3,0,0201\nWagon,red,0,0,0,0201,size=0\nFoot,red,9,9,1,0401\nSpare,red,6,6,0,0701\n"
    units += "First,blue,0,3,0,0101\nWall,blue,0,3,0,0501\nLast,blue,0,3,0,0801"
    rules = 'phases = [{ side = "red", do = "combat" }]\n[combat]\norder = "free"\n'
    rules += '[stores]\nunits = "Wagon"\nrange = 9\nunfed_attack = "2/3"'
    game = wargame_stats.start(write(Puzzle(strip(8), units, rules, "0501"), tmp_path / "it", True), seed=1)
    for name in ("Wagon", "Forlorn", "Foot", "Spare"):
        game.play(next(option for option in game.options if option.unit == name))
    assert (game.phase, game.units["steps"][1]) == ("order", 0)
    again = wargame_stats.start(game.save(tmp_path / "now.toml"), seed=1)
    while not again.over:
        again.play(again.options[0])
    assert again.winner == "red"
