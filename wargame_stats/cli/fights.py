"""The commands `engage`, `plan` and `luck`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wargame_stats.chance.distribution import percent
from wargame_stats.cli.answers import mean_cells
from wargame_stats.cli.output import (
    Format,
    FormatOption,
    chance_cells,
    figure_cells,
    pairs,
    print_json,
    print_notes,
    print_rows,
    printable,
)
from wargame_stats.crt.forces import Units, listed, number
from wargame_stats.crt.options import whole_number
from wargame_stats.errors import InputError

if TYPE_CHECKING:
    from wargame_stats.analysis.attack_plans import Plans
    from wargame_stats.analysis.engagements import Engagement
    from wargame_stats.analysis.luck import Luck

MOST_SURVIVORS = 12
Losses = Annotated[str, typer.Option(help="Who takes each loss, on both sides: weakest-first or strongest-first.")]
Arrivals = Annotated[
    list[str] | None, typer.Option(metavar="TURN=UNITS", help="Units that join before that turn's attack.")
]
_UNITS = "Units, such as 6,6,4. 6/3 has two steps, and 3x4 is three units of 4."


def _listed(units: Units) -> str:
    counts = Counter(map(str, listed(units)))
    terms = [f"{count}x{text}" if count > 2 else ",".join([text] * count) for text, count in counts.items()]
    return ",".join(terms) or "none"


def engage(
    table: str,
    attack: Annotated[str | None, typer.Argument(help="Another way to give --attackers.")] = None,
    defense: Annotated[str | None, typer.Argument(help="Another way to give --defenders.")] = None,
    attackers: Annotated[list[str] | None, typer.Option(help=_UNITS)] = None,
    defenders: Annotated[list[str] | None, typer.Option(help="Likewise.")] = None,
    turns: Annotated[int | None, typer.Option(help="By default the fight goes on to its end.")] = None,
    losses: Losses = "weakest-first",
    attacker_reinforcements: Arrivals = None,
    defender_reinforcements: Arrivals = None,
    stop_below: Annotated[str | None, typer.Option(help="Call it off under these odds, such as 2:1.")] = None,
    stop_strength: Annotated[str, typer.Option(help="Call it off under this attack strength.")] = "0",
    stop_on_retreat: Annotated[
        bool, typer.Option("--stop-on-retreat", help="Call it off if the attacker retreats.")
    ] = False,
    format: FormatOption = Format.TEXT,
    **options: Any,
) -> None:
    """The exact chance of taking a hex by turn N, or ever: engage GAME|FILE --attackers 6,6,4 --defenders 4,3."""
    from wargame_stats.api import fights

    for name, ways in (("attackers", (attack, attackers)), ("defenders", (defense, defenders))):
        if sum(map(bool, ways)) != 1:
            raise InputError(f"--{name}: is missing, or given twice. Give the units once, such as --{name} 6,4.")

    def arrivals(flag: str, given: list[str] | None) -> dict[int, object]:
        return {whole_number(turn, flag): units for turn, units in pairs(flag, given).items()}

    fight = fights.engage(
        table,
        attack or attackers,
        defense or defenders,
        turns,
        losses=losses,
        attacker_reinforcements=arrivals("--attacker-reinforcements", attacker_reinforcements),
        defender_reinforcements=arrivals("--defender-reinforcements", defender_reinforcements),
        stop_below=stop_below,
        stop_strength=stop_strength,
        stop_on_retreat=stop_on_retreat,
        **options,
    )
    if format == Format.JSON:
        return print_json(fight.as_json())
    _print_course(fight)
    _print_survivors(fight)
    print_notes(fight.notes)


def _print_course(fight: "Engagement") -> None:
    if turns := fight.orders.turns:
        body = [(turn, *chance_cells(chance)) for turn, chance in enumerate(fight.taken_by_turn, 1)]
        print_rows([("Turn", "Taken by then", ""), *body], ">>>")
        print()
    print(f"After turn {turns}" if turns else "In the end")
    rows = [(f"  {ending.capitalize()}", *chance_cells(chance)) for ending, chance in fight.endings.items()]
    names = ("Attacker survives", "Attacker is unhurt", "Attacker's mean loss", "Defender's mean loss")
    rows += [
        (f"  {text}", *figure_cells(name, value))
        for text, (name, value) in zip(names, fight.expected.items(), strict=True)
    ]
    attacks = ("endless", "") if fight.mean_attacks is None else mean_cells(fight.mean_attacks)
    print_rows([*rows, ("  Mean attacks", *attacks)], "<>>")


def _print_survivors(fight: "Engagement") -> None:
    def worn(units: Units) -> str:
        level = fight.conditions.wear(units)
        return _listed(units) + ("" if level is None else f" at {fight.conditions.legend.losses} {level}")

    left = sorted(fight.survivors.map(lambda end: end[:3]).items(), key=lambda item: -item[1])
    print(f"\nSurvivors{f', the likeliest {MOST_SURVIVORS} of {len(left)}' * (len(left) > MOST_SURVIVORS)}")
    body = [(worn(ours), worn(theirs), ending, percent(p)) for (ending, ours, theirs), p in left[:MOST_SURVIVORS]]
    print_rows([("Attackers", "Defenders", "Ending", "Chance"), *body], "<<<>")


def plan(
    table: str,
    attackers: Annotated[list[str], typer.Option(help=_UNITS)],
    target: Annotated[
        list[str],
        typer.Option(help="Its defenders, then any of its own options: '4,3 terrain=city value=2 name=Fulda'."),
    ],
    aim: Annotated[str, typer.Option(help="hexes (the most, by value), all, any, losses, or net losses.")] = "hexes",
    support: Annotated[int, typer.Option(help="Points of support to share out.")] = 0,
    support_as: Annotated[
        str | None, typer.Option(help="What a point is: drm, shift or strength. By default drm, if the rules have one.")
    ] = None,
    most_support: Annotated[int | None, typer.Option(help="The most that one attack may have.")] = None,
    attacks: Annotated[int, typer.Option(help="The most attacks on one target.")] = 1,
    losses: Losses = "weakest-first",
    runners_up: Annotated[int, typer.Option(help="How many to show.")] = 4,
    format: FormatOption = Format.TEXT,
    **options: Any,
) -> None:
    """The best way to split units and support among targets: plan GAME|FILE --attackers 6,6,4 --target 4 --target 3."""
    from wargame_stats.api import fights

    settings = {"support_as": support_as, "most_support": most_support, "attacks": attacks, "losses": losses}
    found = fights.plan(table, attackers, target, aim, support=support, runners_up=runners_up, **settings, **options)  # type: ignore[arg-type]
    if format == Format.JSON:
        return print_json(found.as_json())
    _print_plans(found)


def _print_plans(found: "Plans") -> None:
    from wargame_stats.analysis.attack_plans import AIMS, Aim

    rows = [("Plan", "Aim", "Target", "Attack", "Takes it", "Its loss", "Own loss")]
    for rank, each in enumerate(found.plans, 1):
        head = str(rank), percent(each.value) if found.aim in (Aim.ALL, Aim.ANY) else f"{float(each.value):.3f}"
        for order in each.orders:
            made = [
                f"{_listed(units)}{f' +{points} support' * bool(points)} at {column}"
                for units, points, column in order.attacks
            ]
            takes, theirs, ours = order.prospect
            figures = percent(takes), f"{float(theirs):.2f}", f"{float(ours):.2f}"
            rows.append((*head, order.target, "; ".join(made) or "none", *figures))
            head = "", ""
    print_rows(rows, ">><<>>>")
    search = (
        "Every split was weighed."
        if found.exact
        else "NOT EXHAUSTIVE: there are too many splits, so these are the best found. Their figures are exact."
    )
    print_notes([f"The aim is the {AIMS[found.aim]}. {search}", *found.notes])


def luck(
    table: str,
    log: Annotated[
        Path | None, typer.Argument(help="A file with the column roll, and optionally side, attack, defense and drm.")
    ] = None,
    format: FormatOption = Format.TEXT,
    **options: Any,
) -> None:
    """How lucky a game's rolls were: luck GAME|FILE LOG, or luck LOG --dice 2d6."""
    from wargame_stats.api import logs

    report = logs.luck(table, log, **options)
    if format == Format.JSON:
        return print_json(report.as_json())
    for side in report.sides:
        _print_luck(side)
    print_notes(report.notes)


def _print_luck(side: "Luck") -> None:
    rolls, net, count = side.rolls, side.net, side.attacks
    print(printable(f"{side.side}: {count} roll{'s' * (count != 1)}"))
    means = (f"{float(total / count):.2f}" for total in (rolls.actual, rolls.expected))
    rows = [
        ("", "Actual", "Expected", "This or less", "This or more"),
        ("  Mean roll", *means, percent(rolls.at_most), percent(rolls.at_least)),
    ]
    if net and side.own_losses and side.enemy_losses:
        for name, (actual, mean), *tails in (
            ("Own losses", side.own_losses, "", ""),
            ("Enemy losses", side.enemy_losses, "", ""),
            ("Enemy's less own", (net.actual, net.expected), percent(net.at_most), percent(net.at_least)),
        ):
            rows.append((f"  {name}", str(number(actual)), f"{float(mean):.2f}", *tails))
    print_rows(rows, "<>>>>")
    if net:
        print(f"  Percentile of the outcome: {percent(net.percentile / 100, 0).rstrip('%')}; 50 is ordinary luck.")
