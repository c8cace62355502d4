"""What the pages of the analyses share: asking, downloads, and lists of mentions."""

from collections.abc import Callable, Iterable
from typing import Any

from datasette import Response

from elevant.core.errors import WorkspaceError
from elevant.core.result import Result
from elevant.web.downloads import download
from elevant.web.pages import review
from elevant.web.visit import PageError, Paging, Visit

#: A function of questions/, and the options that follow its reader.
Question = tuple[Callable[..., Result], *tuple[Any, ...]]

LINES_A_PAGE = 100


def answer_page(
    visit: Visit, template: str, question: Question, *, paged: bool = False, **context: Any
) -> Response:
    """The answer as a page, or as the table or the picture that `format` asks for."""
    try:
        if visit.get("format"):
            name = "-".join([visit.path.rpartition("/")[2], *visit.all("benchmark")])
            return download(visit, question[0](visit.reader, *question[1:]), name)
        # A list may have millions of rows, so only those of one page are fetched, and none kept.
        answer = question[0](visit.reader, *question[1:]) if paged else visit.ask(*question)
    except WorkspaceError as error:
        # The question has no answer on this data. The page still leads to the others.
        if visit.get("format"):
            raise PageError(error.problem, error.hint) from error
        return visit.page(template, refusal=str(error), paging=Paging(1, 1, 0), **context)
    paging = Paging.of(visit, answer._count(), LINES_A_PAGE) if paged else Paging(1, 1, 0)
    rows = list(answer[paging.start : paging.end] if paged else answer)
    context |= {"review": review}
    return visit.page(template, refusal="", answer=answer, rows=rows, paging=paging, **context)


def listing(
    visit: Visit,
    question: Question,
    title: str,
    about: str,
    chosen_by: Iterable[str],
    **context: Any,
) -> Response:
    """The mentions behind a number. Its table's address lacks the arguments `chosen_by`."""
    context |= {"title": title, "about": about, "back": dict.fromkeys(chosen_by)}
    return answer_page(visit, "listing.html", question, paged=True, **context)
