"""Every command and example in the manual runs, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.runs.stopping import started
from wargame_stats.games import is_scenario

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs" / "tutorial.md"
BLOCK = re.compile(r"(?:`([\w/.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
FEWER = {
    **{name: ["--games", 30] for name in ("balance", "compare", "sweep", "tune")},
    "sensitivity": ["--games", 700],
    "train": ["--games", 1200],
    "ladder": ["--games", 2, "--retrain", 0, "--budget", 20],
}
"""Laid over a command's own options. Only the tutorial plays all the games that it names."""
FEWER_IF_GIVEN = {"--sensitivity": 500, "--ladder": 2, "--practice": 8}


def run_line(line, command, stack):
    program, *rest = shlex.split(line, comments=True)
    if program == "wargame-stats":
        if rest[0] in FEWER and is_scenario(rest[1]):
            rest += FEWER[rest[0]] + [word for pair in FEWER_IF_GIVEN.items() if pair[0] in rest for word in pair]
        if rest[0] == "train" and not {"--side", "--spread", "--out"} & set(rest):
            rest += ["--games", 8]  # practice, unlike the tuning of weights, can be as short as this
        status, printed, message = command(*rest)
        assert status == 0 or (status == 1 and "--target" in rest and "UNCLEAR" in printed), (line, message)
        assert message == "" or rest[0] in FEWER, line
    elif line.startswith("make demo"):
        run_line(re.search(r"demo:.*\n.*/(wargame-stats .*)", (ROOT / "Makefile").read_text())[1], command, stack)
    elif program == "dask":
        stack.enter_context(
            started(*rest, "--dashboard-address", "127.0.0.1:0", module="dask", stderr=subprocess.DEVNULL)
        )
    elif program == "cp":
        shutil.copy(*rest)
    elif program.endswith("python"):
        subprocess.run([sys.executable, ROOT / rest[0], "--only", "exact"], check=True, capture_output=True)
    else:
        assert line.startswith("make test"), line


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != TUTORIAL and "```" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_a_page_runs_from_top_to_bottom(page, command, tmp_path, monkeypatch):
    """A block that follows a file's name is that file, and a console shows how the output begins."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "crt_tables", "crt_tables")
    blocks, names = BLOCK.findall(page.read_text("utf-8").replace("8786", str(free_port()))), {}
    for name, _, text in blocks:
        if name:
            Path(name).write_text(text, "utf-8")
    with ExitStack() as stack:
        for _, language, text in blocks:
            if language == "sh":
                for line in text.splitlines():
                    run_line(line, command, stack)
            elif language == "console":
                line, shown = text.split("\n", 1)
                assert command(*shlex.split(line)[2:])[1].startswith(shown)
            elif language == "python":
                exec(text, names)
            else:
                assert language in ("csv", "toml", "text")


@pytest.mark.parametrize("page", [TUTORIAL], ids=lambda page: page.name)
def test_the_tutorial_runs_and_prints_what_it_shows(page, command, tmp_path, monkeypatch):
    """In order, from an empty folder. A diff edits its file, and `...` stands for output left out."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WARGAME_STATS_PRACTICE")
    for name, language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            line, shown = text.split("\n", 1)
            status, printed, _ = command(*shlex.split(line)[2:])
            assert status == int(shown.startswith("Findings: 2")), line
            assert [part for part in shown.split("...") if words(part) not in words(printed)] == [], printed
        elif language == "sh":
            assert all(command(*shlex.split(line)[1:])[0] == 0 for line in text.splitlines())
        elif language == "diff":
            old, new = ("\n".join(each[1:] for each in text.splitlines() if each[0] == sign) for sign in "-+")
            assert old in Path(name).read_text("utf-8")
            Path(name).write_text(Path(name).read_text("utf-8").replace(old, new), "utf-8")
    assert 0.45 <= json.loads(Path("runs/tuned/summary.json").read_text("utf-8"))["wins"]["red"]["share"] <= 0.55


def words(text):
    return " ".join(text.replace("\\", "/").split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
