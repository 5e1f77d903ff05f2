"""Pick and solve both sets again, and write values.json. It takes a few minutes."""

from argparse import ArgumentParser
from pathlib import Path

from . import write
from .sets import FILE, SETS, pick, store


def export(values, folder):
    """Write a set's scenarios as `folder`/tiny-SEED, and their chances by name."""
    store({write(seed, folder / f"tiny-{seed}").name: value for seed, value in values.items()}, folder / FILE.name)


def main():
    """The command."""
    parser = ArgumentParser(prog="python -m tests.solver", description=__doc__)
    parser.add_argument("--out", type=Path, help="also write each set's scenarios, in OUT/SET")
    out, sets = parser.parse_args().out, {}
    for name in SETS:
        sets[name] = pick(name)
        if out:
            export(sets[name], out / name)
    store(sets, FILE)


if __name__ == "__main__":
    main()
