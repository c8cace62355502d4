"""The knowledge base."""

from pathlib import Path

from elevant.api.base import PathLike, WorkspaceFile
from elevant.changes import Changes
from elevant.result import Result


class Knowledge(WorkspaceFile):
    def load_kb(self, folder: PathLike) -> Changes:
        """Replace the knowledge base by a folder of TSV files, and rescore everything."""
        from elevant.kb.folder import load_folder

        with self._writing() as writer:
            load_folder(writer, Path(folder))
        return writer.changes

    def kb_info(self, entity: str | None = None) -> Result:
        """What the knowledge base holds, in all or on one entity."""
        from elevant.kb.info import kb_info

        with self._reading() as reader:
            return kb_info(reader, entity)
