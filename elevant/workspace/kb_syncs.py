"""What the workspace mentions, looked up over the network and added to its knowledge base."""

from pathlib import Path

from elevant.core.changes import Changes
from elevant.kb.new_types import retype
from elevant.kb.sync.missing_rows import Sync
from elevant.kb.sync.reply_cache import open_cache
from elevant.kb.sync.services import open_services
from elevant.kb.type_rules import Rules
from elevant.nlp.word_counts import WordCounter
from elevant.scoring.pipeline import derive
from elevant.workspace.file import WorkspaceFile


def sync(
    workspace: WorkspaceFile,
    rules: Rules,
    urls: tuple[str, str, str | None],
    contact: str,
    cache: Path | None,
    refresh: bool,
    send_texts: bool,
) -> Changes:
    """`urls` are those of Wikidata, Wikipedia and the SPARQL endpoint."""
    with workspace._reading():
        """Without a workspace there is nothing to look up."""
    with (
        open_cache(cache, refresh) as replies,
        open_services(*urls, contact, replies, workspace._progress) as services,
        workspace._writing() as writer,
    ):
        if rules.are_given:
            retype(writer, rules)
            derive(writer, WordCounter(writer.scratch))
        Sync(writer, services, refresh, send_texts).run()
    return writer.changes
