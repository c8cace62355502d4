"""A linker's output, placed in its benchmark's texts, checked and turned into rows."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from elevant.core.digests import labels_digest, unless_none
from elevant.core.errors import InputError
from elevant.core.records import NOWHERE, Article, Corpus, Mention
from elevant.core.wording import count
from elevant.ingest import misreadings, validation
from elevant.ingest.alignment import align
from elevant.ingest.article_pairs import has_texts, pair_articles, unmasks
from elevant.ingest.attributes import attributes_of
from elevant.ingest.benchmarks import reveal_texts, stored_articles
from elevant.ingest.content import OutputContent, Rows
from elevant.ingest.copies import origin_of
from elevant.ingest.distances import negate_distances
from elevant.ingest.given_mentions import take_label_spans
from elevant.ingest.numeric_ids import DECIMAL, restore_whole_numbers
from elevant.ingest.offsets import is_named_by_elevant, settle_offsets
from elevant.ingest.options import Options
from elevant.ingest.reply_outputs import read_answers
from elevant.ingest.token_pairs import pair_tokens
from elevant.store.connection import column, scalar
from elevant.store.writer import Writer


class PredictionPlacer:
    """For the outputs on one benchmark, whose articles it reads once."""

    def __init__(self, writer: Writer, benchmark: str, key: int) -> None:
        self._writer = writer
        self._benchmark = benchmark
        self._key = key
        self._articles = stored_articles(writer, self._key)
        [(self._style, self.match, self._types)] = writer.connection.execute(
            "SELECT reference_style, match, kept_types FROM facts.benchmarks "
            "WHERE benchmark_key = ?",
            [self._key],
        ).fetchall()
        # Comparing with a copy that has proved true is much faster than taking a digest.
        self._true_copies: dict[int, object] = {}

    @property
    def article_ids(self) -> list[str]:
        return [article.id for article in self._articles]

    def content(self, corpus: Corpus, options: Options) -> OutputContent:
        validation.check_not_empty(corpus)
        if corpus.names_labels:
            take_label_spans(corpus, self._writer, self._key, self._articles, self._benchmark)
        answered = read_answers(corpus, self._articles, self._benchmark, options)
        self._follow_the_labels(corpus)
        negate_distances(corpus)
        numbers = self._place(corpus, options, answered)
        paired = dict(sorted(zip(numbers, corpus.articles, strict=True), key=lambda pair: pair[0]))
        self._take_real_texts(corpus, paired)
        covered = self._covered(corpus, paired)
        return OutputContent(
            covered,
            self._prediction_rows(corpus.source, paired),
            (corpus.reference_style, options.types or self._types_of_the_labels(corpus)),
            warnings=self._warnings(corpus, paired, len(covered)),
            origin=origin_of(corpus, options),
            attributes=attributes_of(predictions=(m for a in paired.values() for m in a.mentions)),
        )

    def _covered(self, corpus: Corpus, paired: dict[int, Article]) -> list[int]:
        """A list of mentions has no row for an article without labels, and is right in that."""
        if not corpus.lists_mentions or len(paired) == len(self._articles):
            return list(paired)
        self._writer.bulk.flush("facts.labels")
        query = "SELECT DISTINCT article_no FROM facts.labels WHERE benchmark_key = ?"
        skipped = set(column(self._writer.connection, query, [self._key])).difference(paired)
        return [number for number in range(len(self._articles)) if number not in skipped]

    def _follow_the_labels(self, corpus: Corpus) -> None:
        """Have the output's references read as the benchmark's are."""
        is_joined = corpus.reference_style == "joined"
        if self._style == "joined" or (
            self._style == "verbatim" and (not is_joined or self._has_reference("[^[].*[|+,;].*"))
        ):
            corpus.reference_style = self._style
        restore_whole_numbers(corpus, lambda: self._has_reference(DECIMAL))

    def _types_of_the_labels(self, corpus: Corpus) -> list[str] | None:
        """The benchmark's choice of types holds for an output that uses the same words."""
        if not self._types:
            return None
        tags = {mention.tag for article in corpus.articles for mention in article.mentions}
        query = "SELECT lower(unnest(derived.tags(tag))) FROM unnest(?::VARCHAR[]) AS given (tag)"
        if set(self._types) <= set(column(self._writer.connection, query, [list(tags)])):
            return list(self._types)
        corpus.warnings.append(
            f"benchmark {self._benchmark} keeps only some types, so links on other mentions are "
            f"FPs. To leave those out, add the output with --types {','.join(self._types)}."
        )
        return None

    def _has_reference(self, pattern: str) -> bool:
        self._writer.bulk.flush("facts.labels")
        query = "FROM facts.labels WHERE benchmark_key = ? AND regexp_full_match(reference, ?)"
        return bool(scalar(self._writer.connection, f"{query} LIMIT 1", [self._key, pattern]))

    @cached_property
    def _labels(self) -> misreadings.Labels:
        self._writer.bulk.flush("facts.labels")
        return misreadings.sample_labels(self._writer.connection, self._key, self._style)

    def _place(self, corpus: Corpus, options: Options, answered: list[int] | None) -> list[int]:
        """Find each article in the benchmark, and make its offsets point into the text there."""
        stored = self._articles
        if answered is not None:
            numbers, is_explained = answered, True
        elif has_texts(corpus, stored) and (corpus.has_loose_spacing or options.lenient):
            is_explained = settle_offsets(corpus, [(a, a.text) for a in corpus.articles], options)
            numbers = self._align(corpus, options)
        else:
            numbers, is_explained = self._pair(corpus, options)
        # ELEVANT's own outputs, which carry the labels, count as those labels do.
        if not is_named_by_elevant(corpus) or any(a.labels is None for a in corpus.articles):
            found = self._labels.sampled(corpus, numbers)
            doubts = [misreadings.doubt_about_ids(corpus, found, self._labels)]
            if not is_explained:
                doubts.append(misreadings.doubt_about_spans(corpus, found, self._labels, options))
            corpus.warnings += filter(None, doubts)
        return numbers

    def _align(self, corpus: Corpus, options: Options) -> list[int]:
        """Token by token where both sides have tokens, and else or failing that by the texts."""
        drift = None
        if all(article.token_edges is not None for article in corpus.articles):
            edges = column(
                self._writer.connection,
                "SELECT token_edges FROM facts.articles WHERE benchmark_key = ? "
                "ORDER BY article_no",
                [self._key],
            )
            try:
                if None not in edges:
                    return pair_tokens(corpus, self._articles, edges, self._benchmark)
            except InputError as error:
                drift = error
        try:
            return align(corpus, self._articles, self._benchmark, options.lenient)
        except InputError as error:
            raise (error if drift is None or options.lenient else drift) from None

    def _pair(self, corpus: Corpus, options: Options) -> tuple[list[int], bool]:
        stored = self._articles
        if corpus.has_loose_spacing:
            corpus.warnings.append(
                f"benchmark {self._benchmark} has no texts to align it to, so its offsets are "
                "those of its own words with the spaces between them."
            )
        numbers = pair_articles(corpus, stored, self._benchmark)
        if not (options.lenient or has_texts(corpus, stored)):
            misreadings.check_numbering(
                corpus, numbers, [known.id for known in stored], self._labels
            )
        placed = [
            (article, stored[number].text if article.text is None else article.text)
            for article, number in zip(corpus.articles, numbers, strict=True)
        ]
        return numbers, settle_offsets(corpus, placed, options)

    def _prediction_rows(self, source: str, paired: dict[int, Article]) -> Rows:
        rows: Rows = []
        for number, article in paired.items():
            keeps_anchors = self._articles[number].text is None
            rows += [
                (
                    position,
                    number,
                    None if mention.start == NOWHERE else mention.start,
                    None if mention.start == NOWHERE else mention.end,
                    mention.text if keeps_anchors or mention.start == NOWHERE else None,
                    mention.reference,
                    mention.confidence,
                    mention.candidates,
                    mention.tag,
                    *(
                        unless_none(mention.rank)
                        if mention.candidate_scores is None
                        else (mention.rank, _candidate_scores(source, article, mention))
                    ),
                )
                for position, mention in enumerate(article.mentions, start=len(rows))
            ]
        return rows

    def _take_real_texts(self, corpus: Corpus, paired: dict[int, Article]) -> None:
        texts = {
            number: article.text
            for number, article in paired.items()
            if article.text is not None and unmasks(article.text, self._articles[number].text or "")
        }
        if texts:
            reveal_texts(self._writer, self._key, texts)
            self._articles = stored_articles(self._writer, self._key)
            self._writer.record("updated", "benchmark", self._benchmark)
            self._writer.warn(
                corpus.source,
                f"its real texts take the place of {count(len(texts), 'masked text')} in "
                f"benchmark {self._benchmark}.",
            )

    def _has_other_labels(self, number: int, article: Article) -> bool:
        copy = article.evaluation_span, article.labels
        if article.labels is None or self._true_copies.get(number) == copy:
            return False
        if labels_digest(article, article.labels) != self._articles[number].labels_digest:
            return True
        self._true_copies[number] = copy
        return False

    def _warnings(self, corpus: Corpus, paired: dict[int, Article], covered: int) -> Iterator[str]:
        yield from validation.output_warnings(corpus)
        if differing := sum(
            self._has_other_labels(number, article) for number, article in paired.items()
        ):
            yield (
                f"its copy of the labels differs from benchmark {self._benchmark} in "
                f"{count(differing, 'article')}; the benchmark's labels are used."
            )
        if covered < len(self._articles):
            yield (
                f"it covers {covered:,} of {count(len(self._articles), 'article')}; "
                "the labels of the others count as missed."
            )


def _candidate_scores(source: str, article: Article, mention: Mention) -> Sequence[float] | None:
    """A linker or a loader of the user's own may give any. One that is not finite ranks last."""
    scores = mention.candidate_scores or None
    if scores and len(scores) != len(mention.candidates):
        problem = (
            f"the mention at {mention.start}-{mention.end} has "
            f"{count(len(mention.candidates), 'candidate')} and {count(len(scores), 'score')}."
        )
        hint = "Give one number in candidate_scores for each candidate."
        raise InputError(source, mention.line or article.line, problem, hint)
    return scores
