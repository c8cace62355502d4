"""What a user's feature of the pair model is."""

from collections.abc import Callable
from dataclasses import dataclass

from elevant.resolvers.markables import Markable
from elevant.resolvers.own_code import check_parameters

#: Features are compared by how they print, so only these make a model that can be loaded again.
Value = str | int | bool | None


@dataclass(frozen=True)
class MentionFeature:
    value: Callable[[Markable], Value]

    @property
    def name(self) -> str:
        return self.value.__name__


@dataclass(frozen=True)
class PairFeature:
    value: Callable[[Markable, Markable], Value]

    @property
    def name(self) -> str:
        return self.value.__name__


Feature = MentionFeature | PairFeature


def mention_feature(function: Callable[[Markable], Value]) -> MentionFeature:
    """Makes a feature of a function of one mention, which returns text, a whole number or a truth.

    The model sees its value for the anaphor, for the antecedent, and for the two together.
    """
    check_parameters(function, "mention")
    return MentionFeature(function)


def pair_feature(function: Callable[[Markable, Markable], Value]) -> PairFeature:
    """Makes a feature of a function of (anaphor, antecedent). It is called for each pair."""
    check_parameters(function, "anaphor", "antecedent")
    return PairFeature(function)
