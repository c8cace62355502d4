"""Comparing experiments and auditing benchmarks."""

from elevant.api.base import WorkspaceFile


class Analysing(WorkspaceFile):
    pass
