"""Commands that run a linker: on benchmarks, on text, or as a service."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

import typer

from elevant.cli import linker_options as flags
from elevant.cli.adding import report_scores
from elevant.cli.input_options import CustomKbOption, DescriptionOption, TitleOption
from elevant.cli.messages import note, say, warn
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, RawOption, ReplaceOption, UnknownsOption
from elevant.cli.serving import AllowHostOption
from elevant.render.formats import Format

if TYPE_CHECKING:
    from elevant.linkers.options import Options
from elevant.render.cells import write_text

app = typer.Typer()

_INTERRUPTED = 130


@app.command()
def link(
    command: typer.Context,
    linker: flags.LinkerArgument,
    benchmark: Annotated[
        list[str],
        typer.Option(
            "--benchmark", "-b", metavar="NAME", help="The benchmark to run it on. Can be repeated."
        ),
    ],
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="A short name for this run.", show_default="the linker's"
        ),
    ] = None,
    title: TitleOption = None,
    description: DescriptionOption = None,
    gold_mentions: Annotated[
        bool,
        typer.Option("--gold-mentions", help="Give it the labelled spans, to disambiguate only."),
    ] = False,
    model: flags.Model = None,
    url: flags.Url = None,
    language: flags.Language = None,
    threshold: flags.Threshold = None,
    prompt: flags.Prompt = None,
    temperature: flags.Temperature = None,
    max_tokens: flags.MaxTokens = None,
    max_chars: flags.MaxChars = None,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = None,
    retries: flags.Retries = None,
    coref: flags.Coref = None,
    coref_model: flags.CorefModel = None,
    resume: flags.Resume = False,
    restart: flags.Restart = False,
    skip_failed: Annotated[
        bool,
        typer.Option(
            "--skip-failed",
            help="Services: leave out the articles that it fails on. Their labels count as missed.",
        ),
    ] = False,
    replace: ReplaceOption = False,
    unknowns: UnknownsOption = "ignored",
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Run a linker on a benchmark, and score it.

    spotlight, tagme, wat, rel, nif and llm send the texts over the network. tagme and wat take
    their token from GCUBE_TOKEN, and llm its key from ELEVANT_LLM_KEY. After a failure or Ctrl-C,
    --resume goes on where it stopped.

    Example: elevant link baseline --benchmark kore50
    """
    with _interruptible(), opened(db) as workspace:
        workspace._notify = note
        changes = workspace.link(
            linker,
            benchmark=benchmark,
            name=name,
            title=title,
            description=description,
            gold_mentions=gold_mentions,
            replace=replace,
            restart=restart,
            resume=resume,
            skip_failed=skip_failed,
            **_linker_options(command),
        )
    report_scores(db, changes, unknowns, form, raw)


@app.command()
def link_text(
    command: typer.Context,
    linker: flags.LinkerArgument,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE...]", help="Plain text. With none or -, standard input."),
    ] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Each line is an article, not each file.")
    ] = False,
    form: Annotated[
        Literal["jsonl", "simple-jsonl", "elevant-jsonl", "nif"],
        typer.Option("--format", "--output-format", help="What to write. jsonl is simple-jsonl."),
    ] = "jsonl",
    custom_kb: CustomKbOption = False,
    model: flags.Model = None,
    url: flags.Url = None,
    language: flags.Language = None,
    threshold: flags.Threshold = None,
    prompt: flags.Prompt = None,
    temperature: flags.Temperature = None,
    max_tokens: flags.MaxTokens = None,
    max_chars: flags.MaxChars = None,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = None,
    retries: flags.Retries = None,
    coref: flags.Coref = None,
    coref_model: flags.CorefModel = None,
    resume: flags.Resume = False,
    restart: flags.Restart = False,
    db: DbOption = None,
) -> None:
    """Link plain text, and print it with its links.

    Example: elevant link-text baseline story.txt --format nif
    """
    from elevant.linkers.plain_texts import link_texts, read_texts
    from elevant.linkers.registry import Context
    from elevant.loaders import WRITERS

    if not files and sys.stdin.isatty():
        note("reading standard input. End it with Ctrl-D.")
    articles = read_texts(files or [Path("-")], lines)
    with _interruptible(), opened(db) as workspace:
        context = Context(
            workspace._kb(), _linker_options(command), note, resume=resume, restart=restart
        )
        corpus = link_texts(linker, articles, context, workspace._progress)
    if custom_kb:
        corpus.reference_style = "verbatim"
    write = WRITERS["simple-jsonl" if form == "jsonl" else form]
    for part in write(corpus, "predictions"):
        write_text(part, sys.stdout)


@app.command()
def serve_linker(
    command: typer.Context,
    linker: flags.LinkerArgument,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")
    ] = 8080,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines call it.")
    ] = "127.0.0.1",
    allow_host: AllowHostOption = None,
    wikipedia_urls: Annotated[
        bool,
        typer.Option("--wikipedia-urls", help="Answer with Wikipedia's URLs, not Wikidata's."),
    ] = False,
    custom_kb: CustomKbOption = False,
    benchmark: Annotated[
        list[str] | None,
        typer.Option("--benchmark", "-b", metavar="NAME", help="oracle: whose labels it gives."),
    ] = None,
    model: flags.Model = None,
    url: flags.Url = None,
    language: flags.Language = None,
    threshold: flags.Threshold = None,
    prompt: flags.Prompt = None,
    temperature: flags.Temperature = None,
    max_tokens: flags.MaxTokens = None,
    max_chars: flags.MaxChars = None,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = None,
    retries: flags.Retries = None,
    coref: flags.Coref = None,
    coref_model: flags.CorefModel = None,
    db: DbOption = None,
) -> None:
    """Serve a linker over the NIF protocol, for GERBIL.

    Example: elevant serve-linker baseline --port 8080
    """
    from elevant.core.hosts import AllowedHosts, listen
    from elevant.linkers.nif_answers import answering
    from elevant.linkers.nif_server import NifApp, address_of, server_for
    from elevant.linkers.registry import Context
    from elevant.workspace import Workspace
    from elevant.workspace.linker_runs import read_benchmarks

    hosts = AllowedHosts(host, allow_host or ())
    workspace = Workspace(db)
    known = read_benchmarks(workspace, benchmark) if benchmark else []
    context = Context(workspace._kb(), _linker_options(command), note, benchmarks=known)
    with (
        closing(listen(host, [port])) as listener,
        answering(linker, context, wikipedia_urls, custom_kb) as answers,
        suppress(KeyboardInterrupt),
    ):
        say(f"Serving {answers.name} at {address_of(listener)}. Stop it with Ctrl-C.")
        server_for(NifApp(answers, warn), hosts).run([listener])


def _linker_options(command: typer.Context) -> "Options":
    from elevant.linkers.options import Options

    return cast(Options, {name: command.params[name] for name in Options.__annotations__})


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interrupt:
        say(" ".join(["Stopped.", *getattr(interrupt, "__notes__", ())]))
        raise typer.Exit(_INTERRUPTED) from None
