"""The ways of scoring links that papers use."""

from dataclasses import dataclass
from typing import Literal, get_args

from elevant.errors import QueryError
from elevant.wording import quoted, suggestion

Measure = Literal["standard", "strong", "weak", "d2kb", "c2kb", "mention"]
Average = Literal["micro", "macro", "macro-gerbil"]
Entities = Literal["all", "known", "unknown"]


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


def check_choice(name: str, value: str, choices: object) -> None:
    """`choices` is a Literal."""
    if value not in get_args(choices):
        hint = suggestion(str(value), get_args(choices))
        raise QueryError(f"{name} cannot be {quoted(str(value))}.", hint)


STANDARD = Convention()
