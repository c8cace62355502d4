"""A response made ready to be stored: paired, aligned, and with the rules that it is scored by."""

import dataclasses
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from elevant.core.choices import Match, Singletons, Zeros
from elevant.core.documents import CorefCorpus, Document
from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus
from elevant.core.wording import count, quoted
from elevant.ingest.content import OutputContent
from elevant.ingest.copies import COPIED_SHARE, check_other_fields, origin_of
from elevant.ingest.coref import checks
from elevant.ingest.coref.document_pairs import pair_documents, pair_generated, pair_names
from elevant.ingest.coref.keys import entity_links, size_of
from elevant.ingest.coref.listed_clusters import with_token_spans
from elevant.ingest.coref.repairs import Repairs, repaired
from elevant.ingest.coref.rows import mention_rows
from elevant.ingest.coref.stored_documents import stored_documents
from elevant.ingest.coref.token_alignment import aligned, has_tokens
from elevant.ingest.drafts import CONFLICT, CONFLICT_HINT
from elevant.ingest.options import Options
from elevant.ingest.predictions import PredictionPlacer
from elevant.loaders import empty_file, read_antecedents
from elevant.store.connection import scalar
from elevant.store.names import benchmark_key
from elevant.store.writer import Writer


class Key(NamedTuple):
    documents: Sequence[Document]
    is_corefud: bool


class Rules(NamedTuple):
    """The columns of facts.coref_experiments that follow its key, but for the last."""

    match: Match
    singletons: Singletons
    zeros: Zeros
    merges_repeats: bool
    has_links: bool


def response_content(
    writer: Writer, benchmark: str, placer: PredictionPlacer, corpus: CorefCorpus, options: Options
) -> OutputContent:
    """Mentions that name their entity also become predictions, if the key's are labels."""
    writer.bulk.flush()
    connection = writer.connection
    kind = "SELECT bool_or(is_corefud) FROM facts.coref_documents WHERE benchmark_key = ?"
    is_corefud = scalar(connection, kind, [benchmark_key(connection, benchmark)])
    key = Key(stored_documents(connection, benchmark), is_corefud)
    documents, rules, warnings = _paired(corpus, key, options)
    writer.changes.notes.append(f"the response has {size_of(list(documents.values()))}.")
    ids = placer.article_ids
    articles = [
        Article(None, entity_links(document, key.documents[number].offsets or []), ids[number])
        for number, document in documents.items()
    ]
    content = OutputContent(list(documents), [], ("titles", options.types))
    if any(a.mentions for a in articles) and any(map(checks.has_titles, key.documents)):
        options = dataclasses.replace(options, inclusive_end=None)
        content = placer.content(Corpus(corpus.source, articles), options)
    response = rules, mention_rows(documents.items())
    return content._replace(response=response, warnings=chain(content.warnings, warnings))


def _paired(
    corpus: CorefCorpus, key: Key, options: Options
) -> tuple[dict[int, Document], Rules, list[str]]:
    """Its documents by article_no, in order and on the key's words; its rules; and warnings."""
    checks.check_corpus(corpus, options)
    if options.match == "word":
        problem = "it holds coreference, and --match word is for entity links."
        raise InputError(corpus.source, None, problem, "Use --match exact, partial or head.")
    given = corpus.documents
    if options.antecedents is not None:
        given = _with_links(given, options.antecedents)
    repairs = Repairs()
    is_generated = all(document.is_generated for document in given)
    places = (pair_generated if is_generated else pair_documents)(corpus, key.documents)
    documents: dict[int, Document] = {}
    widened: list[str] = []
    uneven: list[str] = []
    for place, document in zip(places, given, strict=True):
        if place is not None:
            if document.links:
                checks.check_links(document, str(options.antecedents or corpus.source))
            known = key.documents[place]
            if is_generated:
                if mended := repaired(document, known, options.place, repairs):
                    documents[place] = mended
                continue
            if document.listed is not None and not document.words:
                document = replace(document, words=known.words)
            moved, cut = aligned(document, known, corpus.source, options.by_position)
            documents[place] = moved = with_token_spans(moved, corpus.source)
            ours, theirs = len(document.words), len(moved.words)
            if options.by_position and has_tokens(document) and ours != theirs:
                uneven.append(f"{checks.title_of(document)}: {ours:,}, and the key {theirs:,}")
            widened += [checks.place_of(moved, mention) for mention in cut]
    if not documents:
        problem = "none of its replies can be read as an answer to a document of the key."
        hint = "Check that the response was made for this key."
        if repairs.conflicting:
            hint = f"The reply to {repairs.conflicting[0]} {CONFLICT}. {CONFLICT_HINT}"
        raise InputError(corpus.source, given[0].line, problem, hint)
    if _copies_key(documents, key):
        check_other_fields(origin_of(corpus, options))
    warnings = [*corpus.warnings, *repairs.warnings()]
    if extra := [checks.title_of(d) for d, p in zip(given, places, strict=True) if p is None]:
        lead = f"{count(len(extra), 'document')} that the key lacks, not scored:"
        warnings.append(checks.listing(lead, extra))
    if missing := [checks.title_of(d) for n, d in enumerate(key.documents) if n not in places]:
        lead = f"it lacks {count(len(missing), 'document')} of the key, whose mentions are missed:"
        warnings.append(checks.listing(lead, missing))
    if widened:
        lead = f"{count(len(widened), 'mention')} widened to whole tokens of the key:"
        warnings.append(checks.listing(lead, widened))
    if uneven:
        lead = (
            "--by-position may compare the wrong words, since it has more or fewer tokens than "
            f"the key in {count(len(uneven), 'document')}:"
        )
        warnings.append(checks.listing(lead, uneven))
    if corpus.has_offsets:
        warnings += checks.shifted_ends(corpus.source, key.documents, documents, options.lenient)
    paired = list(documents.values())
    warnings += checks.response_warnings(paired)
    rules = Rules(
        _match(corpus.source, paired, key, options.match, warnings),
        options.singletons or ("drop" if key.is_corefud else "keep"),
        options.zeros or "dependent",
        merges_repeats=key.is_corefud,
        has_links=any(document.links is not None for document in paired),
    )
    return dict(sorted(documents.items())), rules, warnings


def _copies_key(documents: dict[int, Document], key: Key) -> bool:
    def clusters(document: Document) -> set[frozenset[tuple[int, int]]]:
        found = {frozenset((m.start, m.end) for m in c.mentions) for c in document.clusters}
        return {spans for spans in found if len(spans) > 1}

    pairs = [(clusters(own), clusters(key.documents[place])) for place, own in documents.items()]
    shared = sum(len(own & theirs) for own, theirs in pairs)
    return 0 < shared >= COPIED_SHARE * sum(len(own | theirs) for own, theirs in pairs)


def _marks_heads(documents: Sequence[Document]) -> bool:
    return all(
        mention.head is not None or mention.empty_head is not None
        for document in documents
        for cluster in document.clusters
        for mention in cluster.mentions
    )


def _match(
    source: str, response: list[Document], key: Key, wanted: Match | None, warnings: list[str]
) -> Match:
    """The key's format decides, so that all experiments on a benchmark are scored alike."""
    match = wanted or ("head" if key.is_corefud else "exact")
    if match == "exact" or all(document.shows_heads for document in key.documents):
        return match
    has_heads = _marks_heads(key.documents)
    if has_heads and (match == "partial" or _marks_heads(response)):
        return match
    lack = (
        f"the {'response' if has_heads else 'key'} marks no heads, "
        "and the key has no trees to find them in"
    )
    if wanted:
        problem = f"--match {wanted} needs heads, but {lack}."
        raise InputError(source, None, problem, "Use --match exact.")
    warnings.append(f"mentions are matched exactly and not by head, since {lack}.")
    return "exact"


def _with_links(documents: list[Document], file: Path) -> list[Document]:
    links = read_antecedents(file)
    if not links and any(len(c.mentions) > 1 for d in documents for c in d.clusters):
        raise empty_file(file, "link")
    linked = [replace(document, links=[]) for document in documents]
    places = pair_names(list(links), [document.name or "" for document in documents])
    for (name, own), place in zip(links.items(), places, strict=True):
        if place is None:
            problem = f"the response has no document {quoted(name)}."
            hint = "Start each line with what follows `#begin document` in the response."
            raise InputError(file, own[0].line, problem, hint)
        linked[place].links = own
    return linked
