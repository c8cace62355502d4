"""spaCy's named entities, each linked to the entity that its text most often stands for."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from elevant.core.records import Mention
from elevant.kb.lookup import Candidate
from elevant.linkers.base import Answers, Document, Linker, LinkerError, Span
from elevant.linkers.registry import Context
from elevant.linkers.spacy_texts import LONGEST_PIECE, batches, pieces_of
from elevant.nlp.models import (
    DEFAULT_MODEL,
    load_pipeline,
    pipeline_fingerprint,
    pipeline_versions,
)

if TYPE_CHECKING:
    from spacy.language import Language

DATES_AND_NUMBERS = frozenset(
    {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
)

_NOT_FOR_NER = ("attribute_ruler", "lemmatizer", "morphologizer", "parser", "senter", "tagger")
_ENCODERS = ("tok2vec", "transformer")
# A look-up scans the KB, so batches are large. An interruption loses one: some seconds' work.
_CHARACTERS_A_LOOK_UP = 400_000
_THE = len("the ")
#: No mention has this text.
_UNSEEN = "\n"

ByText = dict[str, list[Candidate]]


class Baseline(Linker):
    name = "baseline"
    takes_spans = True
    reference_style = "ids"

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._kb = context.kb
        self._model = context.options.get("model") or DEFAULT_MODEL
        parts = self._kb.parts()
        if not parts & {"links", "aliases", "entities"}:
            raise LinkerError(
                "baseline takes its candidates from a knowledge base, and "
                f"{self._kb.path} has none with names, aliases or links.",
                "Get one with `elevant kb load`, `elevant kb sync` or `elevant kb build`.",
            )
        if warnings := self._kb.candidates([]).warnings:
            # Candidates from a part of the KB would give a worse linker under the same name.
            raise LinkerError(f"baseline needs the whole knowledge base: {warnings[0]}")
        ranked_by = [part for part in ("links", "sitelinks") if part in parts]
        if ranked_by == ["sitelinks"]:
            context.notify("the KB has no link counts, so baseline is using sitelinks alone.")
        elif not ranked_by:
            context.notify(
                "the KB has no link counts, so baseline is using sitelinks alone. It has none of "
                "those either, so of several candidates the first by id wins."
            )
        self.settings["ranked_by"] = ranked_by
        self.versions["kb"] = self._kb.version()
        if self._kb.unsynced([_UNSEEN]):
            context.notify(
                "`kb sync` has found candidates only for the mention texts that it has seen. "
                "If baseline meets others on a benchmark, it has no score until you sync again "
                "(with --send-texts if it is your own) and link again with --replace."
            )
        self.fingerprint = ()
        if not context.gold_mentions:
            self.settings["model"] = self._model
            self.versions |= pipeline_versions(self._recogniser)
            self.fingerprint = pipeline_fingerprint(self._recogniser)
        elif context.options.get("model"):
            context.notify("--model is not used: with --gold-mentions, baseline finds no mentions.")

    @cached_property
    def _recogniser(self) -> "Language":
        return load_recogniser(self._model)

    def link(self, documents: Sequence[Document]) -> Answers:
        for positions in batches(documents, _CHARACTERS_A_LOOK_UP):
            batch = [documents[position] for position in positions]
            spans = self._spans(batch)
            texts = {d.text[s:e] for d, found in zip(batch, spans, strict=True) for s, e in found}
            texts |= {text[_THE:] for text in texts if text.startswith("The ")}
            by_text = self._kb.candidates(sorted(texts)).by_text
            if self._kb.version() != self.versions["kb"]:
                hint = "Run it again with --restart."
                raise LinkerError("The knowledge base has changed under baseline.", hint)
            for position, document, found in zip(positions, batch, spans, strict=True):
                if document.spans is None:
                    found = [_without_capital_the(document.text, span, by_text) for span in found]
                yield (
                    position,
                    [_mention(s, e, by_text.get(document.text[s:e], [])) for s, e in found],
                )

    def unsynced(self, articles: Iterable[tuple[str, Sequence[Mention]]]) -> list[str]:
        # What a resolver has added has an entity, and no candidates.
        return self._kb.unsynced(
            text[mention.start : mention.end]
            for text, mentions in articles
            for mention in mentions
            if mention.candidates or mention.reference is None
        )

    def _spans(self, documents: list[Document]) -> list[list[Span]]:
        spans = [list(document.spans or ()) for document in documents]
        pieces = [
            (piece.text, (index, piece.start))
            for index, document in enumerate(documents)
            if document.spans is None
            for piece in pieces_of(document)
        ]
        if pieces:
            size = max(1, min(256, LONGEST_PIECE // max(len(text) for text, _ in pieces)))
            for doc, (index, at) in self._recogniser.pipe(pieces, as_tuples=True, batch_size=size):
                spans[index] += [
                    (at + e.start_char + _THE * e.text.startswith("the "), at + e.end_char)
                    for e in doc.ents
                    if e.label_ not in DATES_AND_NUMBERS
                ]
        return spans


def load_recogniser(model: str) -> "Language":
    """The pipeline with no more than its named entities need, which is several times as fast."""
    pipeline = load_pipeline(model, exclude=_NOT_FOR_NER)
    if set(pipeline.pipe_names) - {"ner", *_ENCODERS}:
        return load_pipeline(model)  # Rules and custom components may read tags or the parse.
    if "ner" not in pipeline.pipe_names:
        problem = f"The spaCy model {model} finds no named entities."
        raise LinkerError(problem, f"Choose one that does, such as --model {DEFAULT_MODEL}.")
    encoder = dict(pipeline.pipeline).get("tok2vec")
    if getattr(encoder, "listening_components", None) == []:
        pipeline.disable_pipe("tok2vec")
    return pipeline


def _without_capital_the(text: str, span: Span, by_text: ByText) -> Span:
    """ "The Hague" keeps its article, and "The European Union" loses it."""
    start, end = span

    def is_name(words: str) -> bool:
        return any(candidate.is_name for candidate in by_text.get(words, ()))

    words = text[start:end]
    if words.startswith("The ") and not is_name(words) and is_name(words[_THE:]):
        return start + _THE, end
    return span


def _mention(start: int, end: int, candidates: list[Candidate]) -> Mention:
    """The confidence is the winner's share of whatever made it win."""
    if not candidates:
        return Mention(start, end)
    links, sitelinks = [c.links or 0 for c in candidates], [c.sitelinks or 0 for c in candidates]
    weights = links if any(links) else sitelinks if any(sitelinks) else [1] * len(candidates)
    ids = [candidate.entity_id for candidate in candidates]
    return Mention(start, end, ids[0], confidence=weights[0] / sum(weights), candidates=ids)
