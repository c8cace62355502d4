"""What the questions can be asked, and which options go together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from elevant.core.choices import check_choice
from elevant.core.errors import QueryError
from elevant.core.wording import quoted

if TYPE_CHECKING:
    from elevant.questions.tasks import Task

By = Literal[
    "category", "group", "type", "mention-type", "detection", "candidates", "rank", "error-type"
]
CompareBy = Literal["category", "type", "mention-type"]
Show = Literal["changes", "overlap", "fixed", "broken", "shared", "common", "unique"]
Measure = Literal["standard", "strong", "weak", "d2kb", "c2kb", "mention"]
Average = Literal["micro", "macro", "macro-gerbil"]
Entities = Literal["all", "known", "unknown"]

RESAMPLES, SEED = 10_000, 0
RESAMPLING = f"resamples={RESAMPLES},seed={SEED}"
_MOST_CUT_OFFS = 100
_RANK_METRIC = re.compile(r"accuracy(_if_retrieved)?|mrr|retrieved|recall_at_(?P<k>.*)")


def cut_offs(given: int | str | Sequence[int | str] | None) -> tuple[int, ...]:
    """Ranks in rising order. A text may list several, with commas."""
    listed = [given] if isinstance(given, int | str) else given or ()
    words = ",".join(map(str, listed)).replace(",", " ").split()
    for word in words:
        if not re.fullmatch("[1-9][0-9]{0,8}", word):
            raise QueryError(f"k cannot be {quoted(word)}.", "Give ranks from 1, such as 1,8,64.")
    if len(words) > _MOST_CUT_OFFS:
        raise QueryError(f"That is over {_MOST_CUT_OFFS} cut-offs.", "--chart draws all of them.")
    return tuple(sorted(set(map(int, words))))


@dataclass(frozen=True)
class Convention:
    measure: Measure = "standard"
    average: Average = "micro"
    #: None follows the mode: known where unknown entities are ignored, else all.
    entities: Entities | None = None

    def __post_init__(self) -> None:
        check_choice("measure", self.measure, Measure)
        check_choice("average", self.average, Average)
        if self.entities is not None:
            check_choice("entities", self.entities, Entities)
            if self.measure == "standard":
                hint = "Give a --measure too, or use --unknowns for the standard score."
                raise QueryError("The standard measure has no choice of entities.", hint)

    @property
    def is_default(self) -> bool:
        return self == STANDARD

    def __str__(self) -> str:
        entities = [f"entities={self.entities}"] if self.entities else []
        return ",".join([f"measure={self.measure}", f"average={self.average}", *entities])


STANDARD = Convention()


@dataclass(frozen=True)
class ResultsQuestion:
    by: By | None = None
    convention: Convention = STANDARD
    intervals: bool = False
    speed: bool = False
    tree: str | None = None
    task: "Task | None" = None
    slice: str | None = None
    #: The benchmark of the training data, for the slice seen.
    train: str | None = None
    k: tuple[int, ...] = ()
    pivot: bool = False
    #: The figure in the pivot's cells.
    metric: str | None = None

    def __post_init__(self) -> None:
        check_choice("by", self.by, By)
        self._settle_pivot()
        if self.k and self.by != "rank":
            raise QueryError("--k is for --by rank.", "Add that, or leave --k out.")
        kinds = {
            "--by": self.by is not None,
            "--measure or --average": not self.convention.is_default,
            "--intervals": self.intervals,
            "--slice": self.slice is not None,
        }
        given = [name for name, is_given in kinds.items() if is_given]
        given += ["--speed"] if self.speed and (self.by or self.slice) else []
        if len(given) > 1:
            is_ranked = self.by == "rank" and given[1] == "--slice"
            hint = "For the slices' ranks, use --pivot --metric mrr, or recall_at_5."
            problem = f"{given[0]} does not go with {given[1]}."
            raise QueryError(problem, hint if is_ranked else "Leave one of them out.")
        if self.train is not None and self.slice != "seen":
            raise QueryError("--train is for --slice seen.", "Add that, or leave --train out.")
        if self.tree is not None and self.by not in ("type", "category"):
            raise QueryError("No score depends on --tree.", "Add --by type to count its errors.")
        if len(tasks := self._tasks()) > 1:
            problem = "These options are partly for linking and partly for coreference."
            hint = "Resolvers have --by type, category or error-type, --tree and --intervals."
            raise QueryError(problem, hint)
        object.__setattr__(self, "task", tasks.pop() if tasks else None)

    @property
    def settings(self) -> str:
        """For a signature."""
        if self.intervals:
            return RESAMPLING
        if self.slice is not None:
            return f"slice={self.slice}" + f",train={self.train}" * bool(self.train)
        return "" if self.convention.is_default else str(self.convention)

    @property
    def is_of_whole_score(self) -> bool:
        return self.by is None and self.slice is None and self.convention.is_default

    @property
    def cut_offs(self) -> tuple[int, ...]:
        of_ranks = _RANK_METRIC.fullmatch(self.metric or "")
        return self.k or cut_offs(of_ranks and of_ranks["k"]) or (1, 5, 10)

    def _settle_pivot(self) -> None:
        if self.metric is not None and not self.pivot:
            raise QueryError("--metric is for --pivot.", "Add that, or leave --metric out.")
        if not self.pivot:
            return
        if self.intervals or self.speed or self.tree or self.by not in (None, "rank", "detection"):
            hint = "It goes with --metric, --measure, --slice, --by rank and --by detection."
            raise QueryError("--pivot shows one score, and not that.", hint)
        if self.k:
            raise QueryError("--pivot shows one cut-off.", "Name it as in --metric recall_at_5.")
        of_ranks = _RANK_METRIC.fullmatch(self.metric or "")
        if of_ranks and self.is_of_whole_score:
            object.__setattr__(self, "by", "rank")

    def _tasks(self) -> "set[Task]":
        tasks = {self.task} if self.task else set()
        if self.tree is not None or self.by == "error-type":
            tasks.add("coreference")
        is_for_both = self.by in (None, "type", "category", "error-type")
        if not (is_for_both and self.convention.is_default) or self.speed:
            tasks.add("linking")
        return tasks


@dataclass(frozen=True)
class ComparisonQuestion:
    experiments: Sequence[str]
    by: CompareBy | None = None
    show: Show | None = None
    category: str | None = None
    task: "Task | None" = None
    tree: str | None = None
    slice: str | None = None
    train: str | None = None
    convention: Convention = STANDARD
    #: These narrow a list: to one experiment's errors, and to resolvers' errors of one kind.
    whose: str | None = None
    kind: str | None = None

    def __post_init__(self) -> None:
        check_choice("by", self.by, CompareBy)
        check_choice("show", self.show, Show)
        if len(self.experiments) < 2:
            raise QueryError("A comparison takes at least two experiments.", "Name another.")
        kinds = {
            "--by": self.by is not None,
            "--slice": self.slice is not None,
            "--measure or --average": not self.convention.is_default,
            "--show": self.show is not None,
        }
        given = [name for name, is_given in kinds.items() if is_given]
        if len(given) > 1:
            raise QueryError(f"{given[0]} does not go with {given[1]}.", "Leave one of them out.")
        if self.train is not None and self.slice != "seen":
            raise QueryError("--train is for --slice seen.", "Add that, or leave --train out.")
        if not self.convention.is_default:
            if self.task == "coreference" or self.tree is not None:
                raise QueryError("--measure and --average are for linkers.", "Leave them out.")
            object.__setattr__(self, "task", "linking")
        if len(self.experiments) > 2:
            if given not in ([], ["--show"]) or self.show in ("changes", "fixed", "broken"):
                hint = (
                    "Name the old one, then the new one. For more, show overlap, common or unique."
                )
                raise QueryError("That is a question about two experiments.", hint)
            object.__setattr__(self, "show", self.show or "overlap")
        if self.category is not None and self.show in (None, "changes", "overlap"):
            raise QueryError("--category narrows a list of errors.", "Add --show fixed, say.")
        if self.tree is not None and self.task == "linking":
            raise QueryError("--tree is for coreference.", "Leave it out.")
        if self.tree is not None:
            object.__setattr__(self, "task", "coreference")
        if self.by == "mention-type" and self.task == "coreference":
            raise QueryError("--by mention-type is for linkers.", "For resolvers, use --by type.")
        if self.by == "mention-type":
            object.__setattr__(self, "task", "linking")

    @property
    def settings(self) -> str:
        """For a signature."""
        scored = ResultsQuestion(convention=self.convention, slice=self.slice, train=self.train)
        return ",".join(filter(None, [scored.settings, RESAMPLING]))
