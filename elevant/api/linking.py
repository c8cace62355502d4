"""Running linkers."""

from elevant.api.base import WorkspaceFile


class Linking(WorkspaceFile):
    pass
