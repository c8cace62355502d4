"""Fetching published data, and writing benchmarks and outputs back out."""

from elevant.api.base import WorkspaceFile


class Exchanging(WorkspaceFile):
    pass
