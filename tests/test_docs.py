"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs" / "tutorial.md"
QUICK = ("odds", "tables", "fights", "central-front-odds", "charts", "frankfurt", "air-armor", "leningrad")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """Holds the page's files, each under the name that stands just before it."""
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"`(\w+\.(?:csv|toml))`:\n\n```\w+\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        Path(name).write_text(text, "utf-8")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples_run(page, folder):
    for table, legend in zip(folder.glob("*.csv"), blocks(page, "toml"), strict=False):
        table.with_suffix(".toml").write_text(legend, "utf-8")
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert "wargame_stats" in names


@pytest.mark.parametrize("page", [ROOT / "docs" / f"{name}.md" for name in QUICK], ids=lambda page: page.name)
def test_commands_run(page, folder, command):
    for program, *words in (shlex.split(line) for block in blocks(page, "sh") for line in block.splitlines()):
        if program == "cp":
            shutil.copy(*words)
        else:
            assert command(*words)[::2] == (0, "")


@pytest.mark.parametrize("page", [TUTORIAL], ids=lambda page: page.name)
def test_the_tutorial_runs_and_prints_what_it_shows(page, command, tmp_path, monkeypatch):
    """In order, from an empty folder. A diff edits its file, and `...` stands for output left out."""
    monkeypatch.chdir(tmp_path)
    for name, language, text in re.findall(
        r"(?:`([\w/.]+)`:\n\n)?```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL
    ):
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


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console") and page != TUTORIAL], ids=lambda page: page.name
)
def test_printed_output_is_as_shown(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "console"):
        line, shown = block.split("\n", 1)
        assert command(*shlex.split(line)[2:])[1].startswith(shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
