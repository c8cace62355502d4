"""A language model's output: its replies paired with the articles and read, its strings placed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from elevant.core.errors import InputError
from elevant.core.records import NOWHERE, Article, Corpus, Mention, Reply
from elevant.core.wording import count, quoted, some_of
from elevant.ingest.alignment import with_copies
from elevant.ingest.article_pairs import MASK, StoredArticle, pair_articles, squeezed, unmasks
from elevant.ingest.drafts import CONFLICT, CONFLICT_HINT, ConflictingListsError
from elevant.ingest.offsets import settle_offsets
from elevant.ingest.options import Options
from elevant.ingest.replies import Answer, Repair, read_reply
from elevant.ingest.string_places import placed
from elevant.ingest.validation import fault, place

REPAIRS: dict[Repair, str] = {
    "surrounded": "with words around the text, which are left out",
    "reworded": "with other words than the text's; links on those are placed as strings",
    "mended": "with broken JSON, which is mended",
    "repeated": "with an example or a draft before the answer, which is left out",
    "joined": "with several lists, which are read as parts of one answer",
    "misplaced": "with offsets that miss their strings, which are placed without them",
}
_MOST_NAMED = 50


def read_answers(
    corpus: Corpus, stored: Sequence[StoredArticle], benchmark: str, options: Options
) -> list[int] | None:
    """Leave the corpus with the articles that are answered, and return their positions.

    None leaves the pairing to the caller, for all mentions have offsets in copies of the texts.
    """
    articles = corpus.articles
    if not any(a.reply or _strings(a) for a in articles):
        return None
    reader = _Reader(corpus, stored, benchmark, options)
    if not corpus.has_loose_spacing:
        return reader.taken(articles, reader.paired(articles))
    has_links = any(article.mentions for article in articles)
    if has_links and any(known.text is None for known in stored):
        return None
    found = with_copies(articles, stored)
    copies, strays = [a for a, same in found if same], [a for a, same in found if not same]
    if not strays:
        return None
    are_lines = all(article.reply and article.reply.is_line for article in articles)
    if not (are_lines and len(copies) >= len(stored)):
        if are_lines and len(stored) == 1:
            whole = "\n".join(article.reply.content for article in articles if article.reply)
            return reader.taken([replace(articles[0], reply=Reply(whole))], [0], is_plain=True)
        try:
            numbers = reader.paired(articles)
        except InputError:
            if not has_links:
                raise
        else:
            places = zip(numbers, found, strict=False)
            if len(found) == len(numbers) and all(n in same for n, (_, same) in places if same):
                return reader.taken(articles, numbers, is_plain=are_lines)
    if copies and (len(copies) >= len(stored) or not any(stray.mentions for stray in strays)):
        corpus.articles, covered = copies, {number for _, same in found for number in same}
        lacking = [quoted(known.id) for n, known in enumerate(stored) if n not in covered]
        corpus.warnings.append(
            f"{_counted(strays, 'line', 'lines')} with no text of the benchmark, not read."
            + f" Not covered: {some_of(lacking, _MOST_NAMED)}." * bool(lacking)
        )
    return None


@dataclass
class _Reader:
    corpus: Corpus
    stored: Sequence[StoredArticle]
    benchmark: str
    options: Options
    #: The articles whose reply has lists that cannot be reconciled.
    conflicting: list[Article] = field(default_factory=list)

    def paired(self, articles: list[Article]) -> list[int]:
        def by(texts: list[str | None]) -> list[int]:
            probes = [replace(a, text=text) for a, text in zip(articles, texts, strict=True)]
            return pair_articles(replace(self.corpus, articles=probes), self.stored, self.benchmark)

        if not self.corpus.has_loose_spacing:
            return by([article.text for article in articles])
        beside = [article.reply.about if article.reply else None for article in articles]
        with suppress(InputError):
            return by(beside)
        respaced = {squeezed(known.text): known.text for known in self.stored if known.text}
        texts = [respaced.get(squeezed(text)) for text in beside]
        try:
            return by([text or given for text, given in zip(texts, beside, strict=True)])
        except InputError:
            # What stands beside a reply may be a whole prompt, but not another article's text.
            numbers = by([None] * len(articles))
            for text, number in zip(texts, numbers, strict=True):
                if text and squeezed(text) != squeezed(self.stored[number].text):
                    raise
            return numbers

    def taken(
        self, articles: list[Article], numbers: list[int], *, is_plain: bool = False
    ) -> list[int] | None:
        """In a plain text, nothing but the words tells that a line is the article's."""
        texts = [self._text(a, self.stored[n]) for a, n in zip(articles, numbers, strict=True)]
        answers = self._answers(articles, texts)
        if is_plain and any(answer and "reworded" in answer.repairs for answer in answers):
            return None
        if not any(answers):
            raise self._unreadable(articles[0])
        read, unread, repaired = {}, [], defaultdict(list)
        for article, number, text, answer in zip(articles, numbers, texts, answers, strict=True):
            if answer is None:
                unread.append(quoted(self.stored[number].id))
                continue
            read[number] = replace(article, text=text, mentions=answer.mentions)
            for repair in answer.repairs:
                repaired[repair].append(article)
        self.corpus.articles = list(read.values())
        self.corpus.warnings += _warnings(self.corpus.articles, unread, repaired)
        if self.conflicting:
            self.corpus.warnings.append(
                f"the reply of {_counted(self.conflicting, 'article', 'articles')} is not read, "
                f"since it {CONFLICT}. {CONFLICT_HINT}"
            )
        return list(read)

    def _answers(self, articles: list[Article], texts: list[str]) -> list[Answer | None]:
        given = [
            (
                replace(
                    a, mentions=[] if a.reply else [m for m in a.mentions if not _is_string(m)]
                ),
                text,
            )
            for a, text in zip(articles, texts, strict=True)
        ]
        settle_offsets(self.corpus, given, self.options)
        place = self.options.place
        return [
            self._read(a, text, a.reply)
            if a.reply
            else Answer(placed(text, [*own.mentions, *_strings(a)], place))
            for a, (own, text) in zip(articles, given, strict=True)
        ]

    def _read(self, article: Article, text: str, reply: Reply) -> Answer | None:
        try:
            return read_reply(text, reply.content, self.options.place)
        except ConflictingListsError:
            self.conflicting.append(article)
            return None

    def _text(self, article: Article, known: StoredArticle) -> str:
        own = article.reply.about if article.reply else article.text
        if own is not None and (known.text is None or unmasks(own, known.text)):
            return own
        if known.text is None or known.text.count(MASK * 2) > max(len(known.text) / 10, 5):
            problem = (
                f"its mentions have to be found in the text, and benchmark {self.benchmark} "
                f"has {'none' if known.text is None else 'only a masked one'}."
            )
            hint = 'Give each line its "text", or add the benchmark with its texts.'
            raise fault(self.corpus, article, None, problem, hint)
        return known.text

    def _unreadable(self, first: Article) -> InputError:
        if self.conflicting:
            problem = f"this reply {CONFLICT}, and no other can be read."
            return fault(self.corpus, self.conflicting[0], None, problem, CONFLICT_HINT)
        start = quoted(first.reply.content if first.reply else "")
        problem = f"none of its replies can be read. The first is {start}."
        hint = (
            f"A reply is a text of benchmark {self.benchmark} with links written into it, or JSON "
            'such as [{"mention": "Obama", "entity": "Barack Obama"}].'
        )
        return fault(self.corpus, first, None, problem, hint)


def _strings(article: Article) -> list[Mention]:
    return [
        mention for mention in article.mentions if mention.end == NOWHERE and _is_string(mention)
    ]


def _is_string(mention: Mention) -> bool:
    return mention.start == mention.end == NOWHERE and mention.text is not None


def _warnings(
    read: list[Article], unread: list[str], repaired: Mapping[Repair, list[Article]]
) -> Iterator[str]:
    if unread:
        yield (
            f"{count(len(unread), 'article')} not covered, since the reply is a refusal or cannot "
            f"be read: {some_of(unread, _MOST_NAMED)}."
        )
    for repair, description in REPAIRS.items():
        if repair in repaired:
            yield f"{_counted(repaired[repair], 'reply', 'replies')} {description}."
    if absent := [quoted(m.text or "", 30) for article in read for m in _strings(article)]:
        total = sum(len(article.mentions) for article in read)
        yield (
            f"{len(absent):,} of {count(total, 'mention')} not in the text, each a false "
            f"detection: {some_of(absent)}."
            + " Check that the articles have the benchmark's ids."
            * (2 * len(absent) > total)
        )


def _counted(articles: list[Article], noun: str, plural: str) -> str:
    return f"{count(len(articles), noun, plural)} ({some_of(map(place, articles))})"
