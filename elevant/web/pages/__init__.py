"""Our pages. Each reads the views and fills a template; none works out a score."""

from elevant.web.pages import article, benchmarks, mentions, results
from elevant.web.visit import Page

PAGES: dict[str, Page] = {
    "/": results.page,
    "/-/mentions": mentions.page,
    "/-/article": article.page,
    "/-/benchmarks": benchmarks.overview,
    "/-/benchmark": benchmarks.page,
}
