"""What a rule of the multigraph resolver is."""

import inspect
import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from elevant.errors import ElevantError
from elevant.resolvers.markables import Markable
from elevant.resolvers.own_code import check_parameters

PairTest = Callable[[Markable, Markable], object]
MentionTest = Callable[[Markable], object]
Keys = Callable[[Markable], Iterable[Hashable]]


@dataclass(frozen=True)
class Rule:
    test: PairTest
    #: None for a veto.
    weight: float | None
    when: MentionTest | None = None
    keys: Keys | None = None
    reach: int = 0

    def __post_init__(self) -> None:
        check_parameters(self.test, "anaphor", "antecedent")
        for function in filter(None, (self.when, self.keys)):
            check_parameters(function, "mention")
        if self.weight is not None and not math.isfinite(self.weight):
            raise ElevantError(f"The weight of {self.name} is {self.weight}.", "Give a number.")

    @property
    def name(self) -> str:
        return self.test.__name__

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.test) or "").split())


def relation(
    *,
    weight: float = 1.0,
    when: MentionTest | None = None,
    keys: Keys | None = None,
    reach: int = 3,
) -> Callable[[PairTest], Rule]:
    """Makes a rule of a function of (anaphor, antecedent). Where it is true, `weight` is added.

    `when` picks the anaphors. The antecedents are those at most `reach` sentences back or, with
    `keys`, those at any distance that share a key with the anaphor.
    """
    return lambda test: Rule(test, float(weight), when, keys, reach)


def veto(*, when: MentionTest | None = None) -> Callable[[PairTest], Rule]:
    """Makes a rule of a function of (anaphor, antecedent). Where it is true, no link is made."""
    return lambda test: Rule(test, None, when)
