"""Coreference scores and errors."""

from elevant.api.base import WorkspaceFile


class Coreference(WorkspaceFile):
    pass
