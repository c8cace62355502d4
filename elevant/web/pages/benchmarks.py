"""What the benchmarks hold, and what is suspect in them."""

from datasette import Response

from elevant.questions import benchmarks
from elevant.web.pages.runs import named_benchmark, runs_on_benchmark
from elevant.web.visit import Visit


def empty_page(visit: Visit) -> Response:
    return visit.page(
        "empty.html",
        path=visit.workspace.path,
        benchmarks=list(benchmarks.listed(visit.reader)),
        has_data=benchmarks.has_data(visit.reader),
    )


def overview(visit: Visit) -> Response:
    profiles = benchmarks.profiles(visit.reader)
    if not profiles:
        return empty_page(visit)
    return visit.page("benchmarks.html", rows=list(profiles), sql=profiles.sql)


def page(visit: Visit) -> Response:
    name = named_benchmark(visit)["benchmark"]
    visit.meanwhile(benchmarks.label_types, name)
    findings, checked = visit.ask(benchmarks.findings, name)
    types = visit.ask(benchmarks.label_types, name)
    return visit.page(
        "benchmark.html",
        benchmark=next(
            row for row in benchmarks.profiles(visit.reader) if row["benchmark"] == name
        ),
        runs=runs_on_benchmark(visit),
        types=list(types),
        type_names=benchmarks.type_names(visit.reader),
        resolvers=runs_on_benchmark(visit, "coreference"),
        findings=findings,
        checked=checked,
        sql=types.sql,
    )
