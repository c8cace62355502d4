"""Finding the experiments that a question names, and saying why if they cannot be used."""

from collections import Counter
from collections.abc import Iterable, Sequence

from elevant.core.choices import check_choice
from elevant.core.errors import WorkspaceError
from elevant.core.result import Run
from elevant.core.wording import some_of
from elevant.questions.selection import Selection
from elevant.questions.sides import shared_benchmarks, sides_of
from elevant.questions.tasks import RUNS, Task, runs_by_task
from elevant.store.reader import Reader


def selected_runs(reader: Reader, selection: Selection, task: Task) -> list[Run]:
    """Those that do the task: in the order of `selection.runs`, or else by their names."""
    listed = reader.connection.execute(f"""
        SELECT experiment, benchmark, experiments.title, benchmarks.title, is_oracle,
            {selection.condition(reader)}
            AND (experiment, benchmark) IN (SELECT (experiment, benchmark) FROM {RUNS[task]})
        FROM experiments JOIN benchmarks USING (benchmark) ORDER BY benchmark, experiment
    """).fetchall()
    titles = told_apart((row[0], row[2]) for row in listed)
    headings = told_apart((row[1], row[3]) for row in listed)
    runs = {
        (name, on): Run(name, on, titles[name, title], headings[on, heading], is_oracle)
        for name, on, title, heading, is_oracle, is_selected in listed
        if is_selected
    }
    return [runs[pair] for pair in selection.runs or runs if pair in runs]


def told_apart(titled: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """What to show for each (name, title). A title that several names have gets the name too."""
    shown = {pair: pair[1] for pair in titled}
    while True:
        users = Counter(title for _, title in {(name, title) for (name, _), title in shown.items()})
        if all(number == 1 for number in users.values()):
            return shown
        shown |= {pair: f"{title} ({pair[0]})" for pair, title in shown.items() if users[title] > 1}


def withheld(reader: Reader, selection: Selection) -> list[str]:
    """The selected experiments that have no score, each with the reason and the cure."""
    where = f"kind IN ('undecided', 'unsynced_texts') AND {selection.condition(reader)}"
    query = f"FROM caveats WHERE {where} ORDER BY 2, 1, 3"
    return ["{experiment} on {benchmark} {caveat}.".format(**row) for row in reader.query(query)]


def common_benchmark(reader: Reader, benchmark: str | None, experiments: Sequence[str]) -> str:
    """The benchmark that all these experiments are on. It need not be named if there is one."""
    sides, _ = sides_of(reader, experiments)
    for side in sides:
        if side.is_group:
            hint = f"Name one of its runs: {some_of(side.runs[min(side.runs)])}."
            raise WorkspaceError(f"{side.name} is a group, and this takes single runs.", hint)
    shared = shared_benchmarks(reader, sides, [] if benchmark is None else [benchmark])
    if len(shared) > 1:
        names = list(dict.fromkeys(experiments))
        problem = f"{' and '.join(names)} {'are' if names[1:] else 'is'} on several benchmarks."
        raise WorkspaceError(problem, f"Give --benchmark one of: {some_of(shared, 20)}.")
    return shared[0]


def common_task(
    reader: Reader, benchmark: str, experiments: Sequence[str], wanted: Task | None = None
) -> Task:
    """The task that all these experiments do. Those that do both count as resolvers."""
    check_choice("task", wanted, Task)
    common_benchmark(reader, benchmark, experiments)
    selection = Selection.on(benchmark, experiments)
    doing = runs_by_task(reader, selection)
    for task in [wanted] if wanted else list(doing):
        if absent := [name for name in experiments if (name, benchmark) not in doing[task]]:
            problem = f"{absent[0]} on {benchmark} is no {task} experiment."
        elif task == "linking" and (unscored := withheld(reader, selection)):
            raise WorkspaceError(unscored[0])
        else:
            return task
    hint = "`elevant results` shows the linkers and the coreference resolvers apart."
    raise WorkspaceError(problem, hint)
