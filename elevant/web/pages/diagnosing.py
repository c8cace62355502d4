"""One linker's experiment looked into: what to fix first, conventions, confidence and clusters."""

from typing import get_args

from datasette import Response

from elevant.questions import conventions as measures
from elevant.questions import priorities, scores
from elevant.questions.clusters import cluster_scores
from elevant.questions.error_lists import cluster_causes, cluster_links
from elevant.questions.options import Entities, Measure, ResultsQuestion, cut_offs
from elevant.web.pages.answers import answer_page, listing
from elevant.web.pages.runs import named_run
from elevant.web.pages.subjects import MEASURES
from elevant.web.visit import Visit

_CAUSES = {
    "split": "One entity’s mentions got different ids.",
    "merged": "Different entities’ mentions got one id.",
    "missed": "A mention that was not linked leaves a gap in its entity.",
    "spurious": "A mention without a label joined an entity.",
}
_SCOPES = ("article", "benchmark")


def gains(visit: Visit) -> Response:
    run, context = named_run(visit)
    return answer_page(visit, "gains.html", (priorities.gains, run.selection), **context)


def conventions(visit: Visit) -> Response:
    run, context = named_run(visit)
    question = (measures.conventions, run.benchmark, run.experiment)
    if not (measure := visit.option("measure", get_args(Measure)[1:])):
        return answer_page(visit, "conventions.html", question, measures=MEASURES, **context)
    entities = visit.choice("entities", get_args(Entities))
    title = f"Where {measure}, on {entities} entities, differs from the standard score"
    gap = (*question, measure, entities)
    return listing(visit, gap, title, MEASURES[measure], ("measure", "entities"), **context)


def curve(visit: Visit) -> Response:
    run, context = named_run(visit)
    return answer_page(visit, "curve.html", (priorities.curve, run.selection), **context)


def candidates(visit: Visit) -> Response:
    run, context = named_run(visit)
    [recall] = visit.ask(scores.results, run.selection, ResultsQuestion("candidates"))
    question = (priorities.missed_candidates, run.selection)
    return answer_page(visit, "candidates.html", question, paged=True, recall=recall, **context)


def ranks(visit: Visit) -> Response:
    run, context = named_run(visit)
    asked = ResultsQuestion("rank", k=cut_offs(visit.all("k")))
    question = (scores.results, run.selection, asked)
    return answer_page(visit, "ranks.html", question, cut_offs=asked.cut_offs, **context)


def clusters(visit: Visit) -> Response:
    run, context = named_run(visit)
    if cause := visit.option("cause", list(_CAUSES)):
        scope = visit.choice("scope", _SCOPES)
        title = (
            f"{cause.capitalize()}, within {'articles' if scope == 'article' else 'the benchmark'}"
        )
        question = (cluster_links, run, scope, cause)
        return listing(visit, question, title, _CAUSES[cause], ("cause", "scope"), **context)
    visit.meanwhile(cluster_scores, run.selection)
    errors = {row[:2]: row[2] for row in visit.ask(cluster_causes, run).rows}
    context |= {"causes": _CAUSES, "scopes": _SCOPES, "errors": errors}
    return answer_page(visit, "clusters.html", (cluster_scores, run.selection), **context)
