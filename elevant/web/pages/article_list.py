"""A benchmark's articles with their scores, and which of them share a page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from elevant.core.result import Row
from elevant.questions import articles
from elevant.questions.experiments import Experiment
from elevant.web.visit import Visit

#: Articles up to this length share a page, until it has this many of them.
_SHORT, _SHORT_A_PAGE = 600, 25
_LISTED = 300


@dataclass(slots=True, eq=False)
class Entry:
    article_no: int
    article_id: str
    title: str | None
    length: int
    is_textless: bool
    opening: str | None
    #: For each experiment, if it has a case here. Only the entries of the side panel get them.
    scores: Sequence[Row | None] = ()
    #: The start and the case_id of each mention to step through, in the order of reading.
    stops: Sequence[tuple[int, int]] = ()
    page: int = 1

    @property
    def is_short(self) -> bool:
        return self.length <= _SHORT and not self.is_textless

    @property
    def label(self) -> str:
        # NIF's titles are addresses, which all look alike once they are cut short.
        is_address = (self.title or "").startswith(("http://", "https://"))
        best = self.opening if is_address else self.title or self.opening
        return (best or "").strip() or self.article_id


def entries(
    visit: Visit, benchmark: str, runs: Sequence[Experiment], stops: Sequence[Row], order: str
) -> list[Entry]:
    listed = [Entry(*row) for row in articles.listed(visit.reader, benchmark).rows]
    by_article = defaultdict(list)
    for stop in stops:
        by_article[stop["article_no"]].append((stop["start_char"], stop["case_id"]))
    for entry in listed:
        entry.stops = by_article.get(entry.article_no, ())
    if order == "worst" and runs:
        worst = visit.ask(articles.worst_first, runs[0]).rows
        places = {number: place for place, (number,) in enumerate(worst)}
        listed.sort(key=lambda entry: places.get(entry.article_no, len(places)))
    elif order == "most":
        listed.sort(key=lambda entry: -len(entry.stops))
    page, sharing = 0, _SHORT_A_PAGE
    for entry in listed:
        if not entry.is_short or sharing == _SHORT_A_PAGE:
            page, sharing = page + 1, 0
        entry.page, sharing = page, sharing + 1 if entry.is_short else _SHORT_A_PAGE
    return listed


def around(length: int, place: int) -> range:
    """The part of a long list that the side panel holds."""
    start = max(0, min(place - _LISTED // 3, length - _LISTED))
    return range(start, min(length, start + _LISTED))


def panel(visit: Visit, runs: Sequence[Experiment], listed: list[Entry], place: int) -> range:
    """The places that the side panel holds. Their entries get their scores."""
    places = around(len(listed), place)
    held = listed[places.start : places.stop]
    numbers = tuple(sorted(entry.article_no for entry in held))
    tables = [
        {row["article_no"]: row for row in visit.ask(articles.scores, run, numbers)} for run in runs
    ]
    for entry in held:
        entry.scores = [table.get(entry.article_no) for table in tables]
    return places
