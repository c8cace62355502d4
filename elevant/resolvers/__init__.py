"""Coreference resolvers. These names are for files of your own rules and features."""

from elevant.resolvers.features import mention_feature, pair_feature
from elevant.resolvers.markables import Entity, Markable
from elevant.resolvers.rules import relation, veto

__all__ = ["Entity", "Markable", "mention_feature", "pair_feature", "relation", "veto"]
