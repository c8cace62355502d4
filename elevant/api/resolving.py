"""Training and running coreference resolvers."""

from elevant.api.base import WorkspaceFile


class Resolving(WorkspaceFile):
    pass
