"""The commands for the knowledge base."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from elevant.cli.answers import print_results
from elevant.cli.messages import report_changes, say
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, RawOption
from elevant.core.wording import count
from elevant.kb.addresses import DUMPS_URL, SPARQL_URL, WIKIDATA_URL, WIKIPEDIA_URL
from elevant.render.formats import Format

app = typer.Typer(help="The knowledge base: names, types and titles.", no_args_is_help=True)

TypesOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The types to score, in place of the default 29."),
]
CorrectionsOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Corrections to Wikidata's class hierarchy, in place of the default ones.",
    ),
]
ContactOption = Annotated[
    str,
    typer.Option(
        metavar="ADDRESS",
        envvar="ELEVANT_CONTACT",
        help="Your e-mail or web address, which Wikimedia asks for in the User-Agent.",
    ),
]


@app.command()
def sync(
    types: TypesOption = None,
    corrections: CorrectionsOption = None,
    contact: ContactOption = "",
    wikidata_url: Annotated[
        str, typer.Option(metavar="URL", help="Wikidata's API.")
    ] = WIKIDATA_URL,
    wikipedia_url: Annotated[
        str, typer.Option(metavar="URL", help="Wikipedia's API. {language} stands for its code.")
    ] = WIKIPEDIA_URL,
    sparql_url: Annotated[
        str, typer.Option(metavar="URL", help="A SPARQL endpoint for Wikidata.")
    ] = SPARQL_URL,
    no_sparql: Annotated[
        bool, typer.Option("--no-sparql", help="Leave out demonyms and candidates, which need it.")
    ] = False,
    cache: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Where answers are kept.",
            show_default="ELEVANT_CACHE, or your cache folder",
        ),
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Ask again for what was looked up before.")
    ] = False,
    send_texts: Annotated[
        bool,
        typer.Option("--send-texts", help="Send the mention texts of your own benchmarks too."),
    ] = False,
    db: DbOption = None,
) -> None:
    """Look up online what the workspace mentions, and rescore.

    It asks for what the KB lacks, and so sends ids and titles over the network to Wikidata and
    Wikipedia, and ids to QLever. Mention texts go to QLever only for benchmarks that came from
    `fetch`.

    Example: elevant kb sync --contact me@example.org
    """
    with opened(db) as workspace:
        changes = workspace.sync_kb(
            types=types,
            corrections=corrections,
            wikidata_url=wikidata_url,
            wikipedia_url=wikipedia_url,
            sparql_url=None if no_sparql else sparql_url,
            contact=contact,
            cache=cache,
            refresh=refresh,
            send_texts=send_texts,
        )
    report_changes(changes)


@app.command()
def build(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Dumps of Wikidata and Wikipedia, or folders."),
    ] = None,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch the dumps over the network: about 130 GB.")
    ] = False,
    only: Annotated[
        Literal["titles"] | None,
        typer.Option(help="Just Wikipedia's titles, redirects and ids: about 3 GB for English."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The Wikipedia to download.", show_default="en"),
    ] = None,
    types: TypesOption = None,
    corrections: CorrectionsOption = None,
    work_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Where the downloads, the work done so far and the KB's file are kept.",
            show_default="the workspace's path with .kb added",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Processes to use.", show_default="one per core"),
    ] = None,
    dumps_url: Annotated[
        str, typer.Option(metavar="URL", help="The site or mirror to download from.")
    ] = DUMPS_URL,
    contact: ContactOption = "",
    db: DbOption = None,
) -> None:
    """Make the complete knowledge base from dumps, and rescore.

    A build that was stopped goes on where it was. With only --types or --corrections, the types of
    the present KB are derived anew.

    Example: elevant kb build dumps/
    """
    if not (paths or download or types or corrections):
        raise typer.BadParameter("name the dumps, or use --download.", param_hint="PATH")
    with opened(db) as workspace:
        changes = workspace.build_kb(
            paths or (),
            download=download,
            types=types,
            corrections=corrections,
            work_dir=work_dir,
            jobs=jobs,
            dumps_url=dumps_url,
            only=only,
            language=language,
            contact=contact,
        )
    report_changes(changes)


@app.command()
def load(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH",
            help="An ontology in OBO, Turtle or RDF/XML, a folder of TSV files, an ELEVANT data "
            "folder, or the file that a build made.",
        ),
    ],
    language: Annotated[
        str | None,
        typer.Option(
            metavar="CODE", help="The language of an ontology's names.", show_default="en"
        ),
    ] = None,
    type_roots: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID,...",
            help="The entities whose descendants are scored as types, by id or by name.",
            show_default="an ontology's top branches",
        ),
    ] = None,
    db: DbOption = None,
) -> None:
    """Replace the knowledge base, and rescore everything.

    Example: elevant kb load pato.obo --type-roots color,shape
    """
    with opened(db) as workspace:
        changes = workspace.load_kb(path, language=language, type_roots=type_roots or ())
    report_changes(changes)


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write into.")],
    whole: Annotated[
        bool, typer.Option("--whole", help="All of a large KB, not only the workspace's slice.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a KB that is in the folder.")
    ] = False,
    db: DbOption = None,
) -> None:
    """Write the KB as a folder of TSV files, which `kb load` reads.

    Example: elevant kb export slice/
    """
    with opened(db) as workspace:
        files = workspace.export_kb(folder, whole=whole, replace=replace)
    say(f"Wrote {count(len(files), 'file')} to {folder}.")


@app.command()
def info(
    entity: Annotated[
        str | None,
        typer.Argument(metavar="[ENTITY]", help="An entity's id, name or Wikipedia title."),
    ] = None,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Show the KB's origin, size and coverage, or one entity.

    An entity is shown with its types and the path to each.

    Example: elevant kb info Q64
    """
    with opened(db) as workspace:
        facts = workspace.kb_info(entity)
    print_results(facts, form=form, raw=raw)
