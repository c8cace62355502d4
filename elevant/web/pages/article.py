"""Articles with their labels, and the predictions of one experiment or of two side by side."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import get_args

from datasette import Response

from elevant.core.result import Row
from elevant.core.wording import quoted, suggestion
from elevant.questions import articles
from elevant.questions.articles import Passage
from elevant.questions.audit import Kind, audit
from elevant.questions.compare import compare
from elevant.questions.experiments import Experiment
from elevant.questions.marks import Cards, label_spans, run_spans
from elevant.questions.mentions import error_categories, missing_need
from elevant.questions.options import ComparisonQuestion, Show
from elevant.questions.tasks import RUNS
from elevant.render.paragraphs import PART, Paragraph, paragraphs_of
from elevant.render.spans import Breaks, Span
from elevant.web.pages import article_list, review
from elevant.web.pages.article_list import Entry
from elevant.web.pages.columns import unavailable
from elevant.web.pages.narrowing import named_narrowing
from elevant.web.pages.runs import (
    frame_of,
    named_benchmark,
    named_runs,
    redirect_to,
    runs_of,
    runs_on_benchmark,
)
from elevant.web.pages.subjects import categories_of_cases, named_subject, subject_choices
from elevant.web.visit import PageError, Visit

_CHANGES: tuple[Show, ...] = ("fixed", "broken", "shared")
_READING_ORDER = itemgetter("article_no", "start_char", "case_id")
_SPAN = itemgetter("article_id", "start_char", "end_char")


@dataclass
class Shown:
    entry: Entry
    url: str | None
    paragraphs: list[Paragraph]


def page(visit: Visit) -> Response:
    if visit.get("case") and not visit.get("benchmark"):
        return redirect_to(visit, "linking", "case", articles.place_of)
    benchmark = named_benchmark(visit)
    name = benchmark["benchmark"]
    wanted = (name, visit.get("experiment"))
    is_in = {t: wanted in [(r.benchmark, r.experiment) for r in runs_of(visit, t)] for t in RUNS}
    if is_in["coreference"] and not is_in["linking"]:
        return Response.redirect(visit.url().replace("/-/article", "/-/document", 1))
    runs = named_runs(visit, least=0, most=2)
    for run in runs:
        visit.meanwhile(error_categories, run.batch)
    subject, heading = named_subject(visit)
    show = visit.choice("show", subject.shows)
    narrowing = named_narrowing(visit)
    change = visit.option("change", _CHANGES) if runs[1:] else None
    audited = visit.option("audit", ("all", *get_args(Kind))) if len(runs) == 1 else None
    is_narrowed = narrowing or change or audited
    emphasise = bool(runs and (subject.arguments or visit.get("show") or is_narrowed))
    missing = next(filter(None, (missing_need(visit.reader, run, subject) for run in runs)), None)
    differing = list(visit.ask(articles.differing, *runs)) if runs[1:] else []
    if emphasise or len(runs) < 2:
        asked = (subject, show, *narrowing.items())
        chosen = (visit.ask(articles.places, run, *asked) for run in runs if not missing)
        stops = sorted(chain.from_iterable(chosen), key=_READING_ORDER)
        if change:
            question = ComparisonQuestion(
                tuple(run.experiment for run in runs), show=change, task="linking"
            )
            changed = {row["case_id"] for row in visit.ask(compare, name, question)}
            stops = [stop for stop in stops if stop["case_id"] in changed]
        if audited:
            suspects = visit.ask(audit, name, None if audited == "all" else audited)
            suspected = set(map(_SPAN, suspects))
            stops = [stop for stop in stops if _SPAN(stop) in suspected]
    else:
        # A difference is one stop, though it shows on both sides.
        spans = {itemgetter("article_no", "start_char", "end_char")(r): r for r in differing}
        stops = sorted(spans.values(), key=_READING_ORDER)
    order = visit.choice("order", ("file", "worst", "most"))
    listed = article_list.entries(visit, name, runs, stops, order)
    if not listed:
        raise PageError(f"The benchmark {name} has no articles.", status=404)
    entries = _entries_shown(visit, listed, emphasise)

    passage = Passage(name, [entry.article_no for entry in entries])
    texts = {row["article_no"]: row for row in articles.texts(visit.reader, passage)}
    parts, part = _parts(visit, name, runs, entries[0], texts[entries[0].article_no]["text"])
    window = parts[part] if len(parts) > 1 else None
    passage = passage._replace(window=window)
    cards = Cards(visit.reader)
    differing_ids = {row["case_id"] for row in differing}
    sides = [
        run_spans(
            visit.reader,
            run,
            passage,
            cards,
            categories=categories_of_cases(visit, run),
            stops=stops,
            differing=differing_ids,
            emphasise=emphasise,
            targets=partial(review.targets, visit, name),
        )
        for run in runs
    ] or [label_spans(visit.reader, passage, cards)]

    first, last = listed.index(entries[0]), listed.index(entries[-1])
    all_stops = [(entry, *stop) for entry in listed for stop in entry.stops]
    before = sum(len(entry.stops) for entry in listed[:first])
    here = [max(start, 0) for entry in entries for start, _ in entry.stops]
    if window:
        before += sum(start < window[0] for start in here)
        here = [start for start in here if window[0] <= start < window[1]]

    def url_of(entry: Entry, case: int | None = None) -> str:
        if entry.is_short and visit.get("article") is None:
            address = visit.url(page=entry.page, part=None, case=case, at=None)
            return address if case else f"{address}#article-{entry.article_no}"
        return visit.url(article=entry.article_id, part=None, case=case, at=None)

    def step(place: int) -> str | None:
        return url_of(*all_stops[place][::2]) if 0 <= place < len(all_stops) else None

    return visit.page(
        "article.html",
        benchmark=benchmark,
        runs=runs,
        rivals=runs_on_benchmark(visit),
        answer=frame_of(visit, runs) if runs else None,
        subject=subject,
        heading=heading,
        subjects=subject_choices(visit),
        unavailable=missing and unavailable(missing),
        show=show,
        emphasise=emphasise,
        narrowing=narrowing,
        change=change,
        audited=audited,
        wanted=_wanted(visit, entries[0]),
        review=review,
        order=order,
        listed=listed,
        panel=article_list.panel(visit, runs, listed, first),
        first=first,
        last=last,
        url_of=url_of,
        shown=[
            _shown(entry, texts[entry.article_no], [s[entry.article_no] for s in sides], window)
            for entry in entries
        ],
        part_count=len(parts),
        part=part + 1,
        steps={
            "before": before,
            "total": len(all_stops),
            "previous": step(before - 1),
            "next": step(before + len(here)),
        },
        cards=cards.finished(),
        sql=articles.query(name, runs, [entry.article_id for entry in entries]),
    )


def _entries_shown(visit: Visit, listed: list[Entry], emphasise: bool) -> list[Entry]:
    if (article_id := visit.get("article")) is not None:
        if found := [entry for entry in listed if entry.article_id == article_id]:
            return found
        hint = suggestion(article_id, (entry.article_id for entry in listed))
        problem = f"There is no article {quoted(article_id)} in {visit.get('benchmark')}."
        raise PageError(problem, hint, 404)
    start = next((entry for entry in listed if entry.stops and emphasise), listed[0])
    if visit.get("page") is None and (case := _case(visit)):
        start = next((e for e in listed if e.article_no == case["article_no"]), start)
    number = min(visit.number("page", 1) or start.page, listed[-1].page)
    return [entry for entry in listed if entry.page == number]


def _case(visit: Visit) -> Row | None:
    case = visit.number("case")
    return next(iter(articles.place_of(visit.reader, case)), None) if case else None


def _wanted(visit: Visit, first: Entry) -> tuple[int, int] | None:
    """The article and the offset that the address names."""
    if case := _case(visit):
        return case["article_no"], case["start_char"]
    return None if (position := visit.number("at")) is None else (first.article_no, position)


def _parts(
    visit: Visit, benchmark: str, runs: Sequence[Experiment], entry: Entry, text: str | None
) -> tuple[list[tuple[int, int]], int]:
    """A long article's parts, and the one that holds the place asked for."""
    wanted = visit.number("part", 1)
    position = visit.number("at")
    if text is None or len(text) <= PART:
        return [(0, entry.length)], 0
    parts = visit.remember(
        ("parts", benchmark, entry.article_no, *(run.key for run in runs)),
        lambda: Breaks(
            text, articles.extents(visit.reader, benchmark, runs, entry.article_no).rows
        ).parts(PART),
    )
    if wanted:
        return parts, min(wanted, len(parts)) - 1
    position = max(case["start_char"], 0) if (case := _case(visit)) else position or 0
    return parts, bisect_right([start for start, _ in parts], position) - 1


def _shown(
    entry: Entry, article: Row, sides: list[list[Span]], window: tuple[int, int] | None
) -> Shown:
    url = article["url"] if (article["url"] or "").startswith(("http://", "https://")) else None
    return Shown(entry, url, paragraphs_of(article, sides, window))
