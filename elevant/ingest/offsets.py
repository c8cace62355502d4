"""Checking offsets against the text, and naming the cause where they are counted otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args
from unicodedata import normalize

from msgspec.structs import replace

from elevant.core.choices import Unit
from elevant.core.errors import InputError
from elevant.core.files import uncompressed_name
from elevant.core.limits import LARGEST_OFFSET
from elevant.core.records import Article, Corpus, Mention
from elevant.core.wording import count, quoted, some_of
from elevant.ingest.article_pairs import unmasks
from elevant.ingest.options import Options
from elevant.ingest.validation import (
    BEYOND_CHANCE,
    LENIENT_HINT,
    OFFSETS_HINT,
    fault,
    place,
    span_problem,
)
from elevant.loaders import has_odd_edge, length_in, to_code_points
from elevant.store.names import BENCHMARK, OUTPUT

#: Each article with the text that its offsets point into, if there is one.
Placed = Sequence[tuple[Article, str | None]]

_UNITS = {"code-points": "code points", "utf-16": "UTF-16 units", "bytes": "bytes of UTF-8"}


class Counting(NamedTuple):
    unit: Unit
    has_inclusive_end: bool


class Misfit(NamedTuple):
    article: Article
    mention: Mention
    problem: str


@dataclass
class Fit:
    """How a corpus suits its texts under one way of counting."""

    counting: Counting
    mentions: int
    outside: list[Misfit]
    mismatched: list[Misfit]
    #: Of the mentions that do not give their text.
    odd_edges: int
    #: These differ in the punctuation at an edge, which a tagger or a slip may have caused.
    doubtful: list[Misfit]
    #: Another way of counting fits so much better that this one cannot be meant.
    is_miscounted: bool = False

    @property
    def faults(self) -> int:
        return len(self.outside) + len(self.mismatched) + len(self.doubtful) + self.odd_edges

    @property
    def is_bad(self) -> bool:
        return self.is_miscounted or 10 * len(self.mismatched) > self.mentions


def settle_offsets(corpus: Corpus, placed: Placed, options: Options) -> bool:
    """Refuse or warn of offsets that miss their text, and make the rest count code points.

    Return whether a warning names the cause.
    """
    fit, cause = examine(corpus, placed, options)
    if options.lenient and not cause and (cut := cut_overhangs(placed, fit)):
        where = some_of(place(article, mention) for article, mention, _ in cut)
        corpus.warnings.append(
            f"{count(len(cut), 'span')} ({where}) ending past the text; each is cut at its end."
        )
        fit, cause = examine(corpus, placed, options)
    if fit.outside:
        article, mention, problem = fit.outside[0]
        hint = OFFSETS_HINT
        text = next(text for one, text in placed if one is article)
        if 0 <= mention.start < len(text or "") < mention.end:
            hint += " To cut such a span at the end of its text, use --lenient."
        if article.text is None and len(placed) > 1:
            hint += " Check too that the articles have the benchmark's ids, or its order."
        raise fault(corpus, article, mention, problem, cause or hint)
    if fit.mismatched:
        examples = "; ".join(f"{place(a, m)}: {problem}" for a, m, problem in fit.mismatched[:3])
        problem = (
            f"the text of {len(fit.mismatched):,} of {count(fit.mentions, 'mention')} "
            f"does not match the offsets ({examples})."
        )
        if fit.is_bad and not options.lenient:
            hint = cause or "Mend the offsets, or check that these are the right texts."
            raise fault(corpus, *fit.mismatched[0][:2], problem, f"{hint} {LENIENT_HINT}")
        corpus.warnings.append(f"{problem} {cause or 'The offsets are used.'}")
    elif cause or (fit.odd_edges >= 5 and 3 * fit.odd_edges > fit.mentions):
        advice = cause or "Check the offsets, and the order of the articles."
        cutting = f"{fit.odd_edges:,} of {count(fit.mentions, 'span')}"
        problem = f"{cutting} start or end within a word or a space."
        if fit.is_bad and not options.lenient:
            raise InputError(corpus.source, None, problem, f"{advice} {LENIENT_HINT}")
        corpus.warnings.append(f"{problem} {advice}")
    convert(placed, fit.counting)
    return bool(cause)


def cut_overhangs(placed: Placed, fit: Fit) -> list[Misfit]:
    """Cut the spans that start within their text and end past it, and return them."""
    outside, cut = {id(misfit.mention): misfit for misfit in fit.outside}, []
    for article, text in placed if outside else ():
        if text is None or not any(id(mention) in outside for mention in article.mentions):
            continue
        length, mentions = length_in(text, fit.counting.unit), list(article.mentions)
        last = length - fit.counting.has_inclusive_end
        for number, mention in enumerate(mentions):
            if 0 <= mention.start < length and mention.end > last:
                mentions[number] = replace(mention, end=last, text=None)
                cut.append(outside[id(mention)])
        article.mentions = mentions
    return cut


def is_named_by_elevant(corpus: Corpus) -> bool:
    """Its own files count code points. A script that writes its format may count otherwise."""
    return uncompressed_name(corpus.source).endswith((BENCHMARK, OUTPUT))


def examine(corpus: Corpus, placed: Placed, options: Options) -> tuple[Fit, str]:
    """How the offsets fit, and the cause and cure if another way of counting fits far better."""
    is_inclusive = options.ends_are_inclusive(corpus.has_inclusive_ends)
    counting = Counting(options.offsets, is_inclusive)
    if corpus.has_loose_spacing:
        return _fit(placed, Counting("code-points", False), judges_words=False), ""
    has_texts = all(text is not None for _, text in placed)
    if counting.unit != "code-points" and not has_texts:
        problem = f"offsets in {_UNITS[counting.unit]} cannot be converted without the texts."
        raise InputError(corpus.source, None, problem, "Give the benchmark's with --texts.")
    judges_words = corpus.reference_style != "ids" or not is_named_by_elevant(corpus)
    fit = _fit(placed, counting, judges_words=judges_words)
    if not fit.faults:
        return fit, ""
    is_wide = has_texts and not all((text or "").isascii() for _, text in placed)
    units = dict.fromkeys((counting.unit, *(get_args(Unit) if is_wide else ())))
    others = [Counting(unit, end) for end in (is_inclusive, not is_inclusive) for unit in units]
    best = min(
        (_fit(placed, other, judges_words=judges_words) for other in others[1:]),
        key=lambda other: other.faults,
    )
    is_better = 2 * best.faults < fit.faults and not best.outside
    # A few spans that end a letter early prove nothing.
    if best.counting.has_inclusive_end != is_inclusive and fit.faults == fit.odd_edges:
        is_better = is_better and 2 * fit.faults > fit.mentions > 1
    if is_better:
        fit.mismatched += fit.doubtful
        fit.is_miscounted = bool(fit.mismatched) or fit.odd_edges >= BEYOND_CHANCE
    return fit, _cause(counting, best.counting, options) if is_better else ""


def convert(placed: Placed, counting: Counting) -> None:
    if counting == ("code-points", False):
        return
    for article, text in placed:
        article.mentions = [
            replace(mention, start=start, end=end)
            for mention, start, end in _spans(article, text, counting)
            if start is not None and end is not None
        ]
        if article.evaluation_span or article.hyperlinks:
            _convert_other_spans(article, text or "", counting.unit)


def _convert_other_spans(article: Article, text: str, unit: Unit) -> None:
    exact = to_code_points(text, unit)

    def at(offset: int) -> int:
        return at(offset - 1) if (converted := exact(offset)) is None else converted

    if span := article.evaluation_span:
        article.evaluation_span = at(span[0]), at(span[1])
    article.hyperlinks = [(at(start), at(end), to) for start, end, to in article.hyperlinks]


def _spans(
    article: Article, text: str | None, counting: Counting
) -> Iterator[tuple[Mention, int | None, int | None]]:
    more = int(counting.has_inclusive_end)
    if counting.unit == "code-points" or text is None or text.isascii():
        return ((m, m.start, m.end + more) for m in article.mentions)
    at = to_code_points(text, counting.unit)
    return ((m, at(m.start), at(m.end + more)) for m in article.mentions)


def _fit(placed: Placed, counting: Counting, *, judges_words: bool) -> Fit:
    fit = Fit(counting, sum(len(article.mentions) for article, _ in placed), [], [], 0, [])
    for article, text in placed:
        length = LARGEST_OFFSET if text is None else len(text)
        for mention, start, end in _spans(article, text, counting):
            if start is None or end is None:
                problem = f"span {mention.start}-{mention.end} cuts a character in two."
                fit.outside.append(Misfit(article, mention, problem))
            elif not 0 <= start <= end <= length:
                fit.outside.append(
                    Misfit(article, mention, span_problem("span", start, end, length))
                )
            elif mention.text is not None:
                if problem := _mismatch(mention.text, text, start, end):
                    if text is None or not _is_respelled(text, start, end, mention.text):
                        fit.mismatched.append(Misfit(article, mention, problem))
                    elif mention.text in text[max(start - 2, 0) : end + 2]:
                        fit.doubtful.append(Misfit(article, mention, problem))
            elif judges_words and text is not None:
                fit.odd_edges += has_odd_edge(text, start, end)
    return fit


def _mismatch(anchor: str, text: str | None, start: int, end: int) -> str:
    if text is None:
        is_right = len(anchor) == end - start
        return "" if is_right else f"{start}-{end} is not as long as {quoted(anchor, 40)}"
    # No more is cut out than is needed, for a span may be as long as its article.
    found = text[start : min(end, start + len(anchor) + 41)]
    if found == anchor or unmasks(anchor, found):
        return ""
    return f"{start}-{end} is {quoted(found, 40)}, not {quoted(anchor, 40)}"


def _is_respelled(text: str, start: int, end: int, anchor: str) -> bool:
    """Taggers change the case, the punctuation and the Unicode form of a mention."""
    if end - start > 2 * len(anchor) + 40:
        return False
    found = text[start:end]
    ours, theirs = (
        "".join(filter(str.isalnum, normalize("NFKD", one).casefold())) for one in (found, anchor)
    )
    return bool(ours) and ours == theirs and found == found.strip()


def _cause(used: Counting, better: Counting, options: Options) -> str:
    causes, flags = [], []
    if better.unit != used.unit:
        causes.append(f"count {_UNITS[better.unit]}")
        flags.append(f"{options.flag('offsets')} {better.unit}")
    if better.has_inclusive_end != used.has_inclusive_end:
        kind = "inclusive" if better.has_inclusive_end else "exclusive"
        causes.append(f"have an {kind} end")
        flags.append(options.flag(f"{kind}-end"))
    return f"The offsets seem to {' and to '.join(causes)}: read them so with {' '.join(flags)}."
