"""How every command that plays games is run: its seed, its folder and journal, and its workers."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypedDict, Unpack

from wargame_stats.api.pages import files_of
from wargame_stats.api.seating import practice_of, practice_words
from wargame_stats.api.settings import MAX_JOBS, jobs_of, progress_bar, seed_of
from wargame_stats.diagnostics import ScenarioWarning
from wargame_stats.errors import InputError, Stopped
from wargame_stats.outputs import spare_inputs
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import evaluators_of
from wargame_stats.runs.claims import begun_under, locked, new_folder, one_to_resume
from wargame_stats.runs.coach import Coach
from wargame_stats.runs.interrupts import heeding_ctrl_c, say_stopped
from wargame_stats.runs.journal import Journal, has_log, is_begun, terms_in
from wargame_stats.runs.loop import Match
from wargame_stats.runs.practice import Practice
from wargame_stats.runs.terms import Sizes, Terms, differences, terms_of
from wargame_stats.runs.workers import Progress, Workers, workers_for
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.shell import pasteable

TRAINING = ".training"
"""Ends the name of a folder that holds only a journal."""


class Options(TypedDict, total=False):
    """`balance` says what each means."""

    seed: int | None
    jobs: int | None
    scheduler: str | None
    out: str | Path | None
    under: str | Path | None
    resume: bool
    overwrite: bool
    progress: bool
    practice: int | None
    practice_seed: int | None


@dataclass
class Request:
    kind: str
    """The command's name."""
    seated: Sequence[tuple[Scenario, tuple[Player | Thinker, ...]]]
    sizes: Sizes
    question: Sequence[object] = field(default_factory=list)
    weights_files: Sequence[Path] = ()
    practice: Practice | None = None
    """If it is not for the options to say."""

    def matches(self, seed: int) -> list[Match]:
        return [Match(scenario, players, seed) for scenario, players in self.seated]

    def folder_name(self) -> str:
        return f"{self.seated[0][0].folder.resolve().name}-{self.kind}"

    def check_outputs(self, folder: Path) -> None:
        """That none would replace a file that the run is played from."""
        spare_inputs(files_of(folder, self.kind), self.inputs)

    @property
    def inputs(self) -> list[Path]:
        return [*self.weights_files, *(path for scenario, _ in self.seated for path in scenario.paths)]

    def is_finished(self, folder: Path) -> bool:
        return any(path.exists() for path in files_of(folder, self.kind))

    def make_room(self, folder: Path) -> None:
        for path in files_of(folder, self.kind):
            path.unlink(missing_ok=True)

    def check_copy(self, folder: Path) -> None:
        """Of the scenario, if the folder keeps one."""

    def most_workers(self, sizes: Sizes) -> int:
        """That it could keep busy."""
        return MAX_JOBS

    def sizes_after(self, before: Sizes) -> Sizes:
        """When it resumes a run that had those."""
        check_no_fewer(self.sizes, before)
        return self.sizes


def check_no_fewer(sizes: Sizes, before: Sizes) -> None:
    for name, size in sizes.items():
        if size is not None and size < (least := before.get(name) or 0):
            raise InputError(f"resume: the run was begun with --{name} {least}. Give that many or more.")


class Underway(NamedTuple):
    matches: list[Match]
    """Their players have yet to be `prepared` by the coach."""
    sizes: Sizes
    coach: Coach
    progress: Progress

    @property
    def workers(self) -> Workers:
        return self.coach.workers

    @property
    def practice_words(self) -> list[object]:
        """For the command that does the same again."""
        return practice_words(self.coach.practice, self.matches[0].scenario)

    @property
    def seed(self) -> int:
        return self.matches[0].seed

    @property
    def journal(self) -> Journal | None:
        """If there is a folder."""
        return self.workers.journal


def issue(texts: Sequence[str], scenario: Scenario) -> None:
    """As Python's warnings, which point to the scenario and not to this code."""
    for text in texts:
        warnings.warn_explicit(text, ScenarioWarning, str(scenario.folder), 0)


@contextmanager
def running(request: Request, **options: Unpack[Options]) -> Iterator[Underway]:
    """The folder is locked throughout, so the results are to be written inside this."""
    if strange := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"{request.kind}() got an unexpected keyword argument {min(strange)!r}")
    for scenario, _ in request.seated:
        issue(scenario.warnings, scenario)
    seed, jobs, journal = seed_of(options.get("seed")), jobs_of(options.get("jobs")), None
    practice = request.practice or practice_of(options.get("practice"), options.get("practice_seed"))
    _tell_of_idle_practice(request, options)
    question = [*request.question, *practice_words(practice, request.seated[0][0])]
    with ExitStack() as stack:
        if options.get("out") is not None or options.get("under") is not None:
            journal = stack.enter_context(_journal(request, terms_of(request.matches(seed), question), options))
            seed = journal.terms.seed
        elif options.get("resume"):
            raise InputError("resume: there is nothing on disk to go on from. Give out as well.")
        sizes = journal.terms.sizes if journal else request.sizes
        where = options.get("scheduler"), journal, request.most_workers(sizes)
        stack.enter_context(heeding_ctrl_c())  # the rules may be compiled as the workers are made ready
        workers = stack.enter_context(workers_for(request.matches(seed), jobs, *where))
        show = stack.enter_context(progress_bar(options.get("progress", True), seed))
        progress = stack.enter_context(heeding_ctrl_c(show))
        coach = Coach(practice, workers, lambda played, planned: progress(played, planned, "Practising"))
        yield Underway(request.matches(seed), sizes, coach, progress)


def _tell_of_idle_practice(request: Request, options: Options) -> None:
    """Practice that was asked for, where nobody will have any. A ladder brings veterans of its own."""
    if not (options.get("practice") or options.get("practice_seed") is not None):
        return
    option = "--practice" if options.get("practice") else "--practice-seed"
    if not any(scenario.is_searched for scenario, _ in request.seated):
        print(f"{option} has no effect, since the players practise only under the classic rules.", file=sys.stderr)
    elif not (request.sizes.get("ladder") or any(evaluators_of(players) for _, players in request.seated)):
        print(f"{option} has no effect, since no veteran or expert plays.", file=sys.stderr)


@contextmanager
def _journal(request: Request, asked: Terms, options: Options) -> Iterator[Journal]:
    def beside(begun: Terms) -> Terms:
        """A seed that was not given is the run's own."""
        return asked.model_copy(update={"seed": begun.seed}) if options.get("seed") is None else asked

    name, out, under = request.folder_name(), options.get("out"), Path(options.get("under") or "")
    if out is None and options.get("resume"):
        begun_there = begun_under(under, name, request.kind, options.get("seed"))
        out = one_to_resume(begun_there, lambda begun: not any(differences(begun, beside(begun))))
    place = under if out is None else Path(out)
    made = [each for each in (place, *place.parents) if not each.exists()]
    folder = new_folder(under, f"{name}-{asked.seed}") if out is None else place
    request.check_outputs(folder)
    request.is_finished(folder)  # refuses a folder of other things before the lock is put in it
    with locked(folder, dict.fromkeys([folder] * (out is None or folder.suffix == TRAINING) + made)):
        if options.get("resume") and (begun := terms_in(folder, request.kind)):
            if reasons := "; and ".join(differences(begun, beside(begun))):
                raise InputError(f"{folder}: cannot be resumed, because {reasons}. Or start a new run.")
            request.check_copy(folder)
            terms = begun.model_copy(update={"sizes": request.sizes_after(begun.sizes)})
            journal = Journal(folder, request.kind, terms, None)
        else:
            _check_room(request, folder, options)
            terms = asked.model_copy(update={"sizes": request.sizes})
            journal = Journal(folder, request.kind, terms, lambda: request.make_room(folder))
        with _telling_how_to_go_on(journal, options):
            yield journal


def _check_room(request: Request, folder: Path, options: Options) -> None:
    what = "a run" if request.kind == "balance" else f"a run of {request.kind}"
    resume, overwrite = options.get("resume"), options.get("overwrite")
    if not overwrite and request.is_finished(folder):
        cause = f"holds {what}, but no journal to resume from" if resume else f"already holds {what}"
        raise InputError(f"{folder}: {cause}. Choose another folder, or ask to {'resume or ' * (not resume)}overwrite.")
    if not (overwrite or resume) and is_begun(folder, request.kind):
        raise InputError(f"{folder}: holds an unfinished run. Go on with --resume, or start again with --overwrite.")
    if not overwrite and has_log(folder, request.kind):
        raise InputError(f"{folder}: its journal has lost {request.kind}.json. Restore it, or use --overwrite.")
    if resume:
        print(f"{folder} has no games yet, so the run starts from the first.", file=sys.stderr)


@contextmanager
def _telling_how_to_go_on(journal: Journal, options: Options) -> Iterator[None]:
    where = f"--out {pasteable([journal.folder])} " * (options.get("out") is None)
    hint = f"The games so far are kept. To go on, give the same command with {where}--resume."
    try:
        yield
    except Stopped as error:
        raise Stopped(f"{error} {hint}" if journal.has_games else str(error)) from error.__cause__
    except KeyboardInterrupt:
        say_stopped(hint if journal.has_games else "No games had been played.")
        raise
