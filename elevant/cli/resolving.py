"""Training and running coreference resolvers."""

import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elevant.cli.adding import report_scores
from elevant.cli.input_options import (
    CorefMatchOption,
    DescriptionOption,
    SingletonsOption,
    TitleOption,
)
from elevant.cli.messages import note, report_changes, warn
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, OverwriteOption, RawOption
from elevant.nlp.models import DEFAULT_MODEL
from elevant.render.cells import Table
from elevant.render.formats import Format, write_table

if TYPE_CHECKING:
    from elevant.resolvers.registry import Options

app = typer.Typer()

GoldMentions = Annotated[
    bool, typer.Option("--gold-mentions", help="Take the labelled spans, and only link them.")
]
Rules = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE.py", help="multigraph: add your own rules. Can be repeated."),
]
Features = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE.py", help="pair: add your own features. Can be repeated."),
]
SpacyModel = Annotated[
    str, typer.Option(metavar="NAME", help="The spaCy model that parses text without trees.")
]

_ONLY_FOR_BENCHMARKS = "name title description gold_mentions match singletons"


@app.command()
def resolve(
    command: typer.Context,
    resolver: Annotated[str, typer.Argument(metavar="RESOLVER", help="multigraph or pair.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE...]", help="Plain text, in place of a benchmark. - is standard input."
        ),
    ] = None,
    benchmark: Annotated[
        str | None,
        typer.Option("--benchmark", "-b", metavar="NAME", help="The benchmark to run it on."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="A short name for this run.", show_default="RESOLVER"
        ),
    ] = None,
    title: TitleOption = None,
    description: DescriptionOption = None,
    rules: Rules = None,
    weight: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE=N", help="multigraph: change a weight. Can be repeated."),
    ] = None,
    drop: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE", help="multigraph: do without a rule. Can be repeated."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="pair: the file that `coref train` wrote.")
    ] = None,
    features: Features = None,
    gold_mentions: GoldMentions = False,
    keep_singletons: Annotated[
        bool, typer.Option("--keep-singletons", help="Give the mentions that have no link too.")
    ] = False,
    match: CorefMatchOption = None,
    singletons: SingletonsOption = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the clusters, as CoNLL-2012.")
    ] = None,
    antecedents: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the links, as cort does.")
    ] = None,
    spacy_model: SpacyModel = DEFAULT_MODEL,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace another run of this name, and overwrite files."),
    ] = False,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Run a resolver on plain text, or score it on a benchmark.

    Example: elevant coref resolve multigraph --benchmark dev
    """
    if (benchmark is None) == (not files):
        raise typer.BadParameter("give either --benchmark NAME or files of plain text.")
    options: Options = {
        "rules": rules or (),
        "weights": dict(map(_weight, weight or ())),
        "drop": drop or (),
        "model": model,
        "features": features or (),
    }
    if benchmark is not None:
        with opened(db) as workspace:
            changes = workspace.resolve(
                resolver,
                benchmark=benchmark,
                name=name,
                title=title,
                description=description,
                gold_mentions=gold_mentions,
                keep_singletons=keep_singletons,
                match=match,
                singletons=singletons,
                output=output,
                antecedents=antecedents,
                spacy_model=spacy_model,
                replace=replace,
                **options,
            )
        report_scores(db, changes, "ignored", form, raw)
        return

    from elevant.core.files import OutputFiles
    from elevant.linkers.plain_texts import read_texts
    from elevant.resolvers.plain_text import COLUMNS

    for option in _ONLY_FOR_BENCHMARKS.split():
        if command.params[option]:
            raise typer.BadParameter(f"--{option.replace('_', '-')} needs --benchmark.")
    OutputFiles(replace=replace, in_use=files or ()).check(output, antecedents)
    with opened(db) as workspace, warnings.catch_warnings(record=True) as caught:
        rows = workspace.resolve_text(
            resolver,
            [article.text or "" for article in read_texts(files or (), by_line=False)],
            keep_singletons=keep_singletons,
            output=output,
            antecedents=antecedents,
            spacy_model=spacy_model,
            replace=replace,
            **options,
        )
    for warning in caught:
        warn(str(warning.message))
    write_table(Table(COLUMNS, [list(row.values()) for row in rows]), form, sys.stdout, raw)
    if not rows:
        note("no mention refers to an earlier one.")


@app.command()
def train(
    resolver: Annotated[str, typer.Argument(metavar="RESOLVER", help="Only pair is trained.")],
    benchmark: Annotated[
        str, typer.Option("--benchmark", "-b", metavar="NAME", help="What to train on.")
    ],
    model: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model, as JSON.")],
    features: Features = None,
    gold_mentions: GoldMentions = False,
    epochs: Annotated[int, typer.Option(min=1, metavar="N", help="Passes over the pairs.")] = 5,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="The seed that shuffles the training data.")
    ] = 0,
    spacy_model: SpacyModel = DEFAULT_MODEL,
    replace: OverwriteOption = False,
    db: DbOption = None,
) -> None:
    """Train a resolver on a benchmark.

    Example: elevant coref train pair --benchmark train --model pair.json
    """
    with opened(db) as workspace:
        changes = workspace.train_resolver(
            resolver,
            benchmark=benchmark,
            model=model,
            features=features or (),
            gold_mentions=gold_mentions,
            epochs=epochs,
            seed=seed,
            spacy_model=spacy_model,
            replace=replace,
        )
    report_changes(changes)


@app.command("rules")
def list_rules(
    rules: Rules = None, form: FormatOption = Format.TABLE, raw: RawOption = False
) -> None:
    """List the multigraph resolver's relations and vetoes.

    Example: elevant coref rules
    """
    from elevant.resolvers.multigraph import chosen_rules
    from elevant.resolvers.registry import own_rules

    rows = [
        (rule.name, "veto" if rule.weight is None else "relation", rule.weight, rule.description)
        for rule in chosen_rules(own_rules(rules or ()).items, {}, ())
    ]
    write_table(Table(("rule", "kind", "weight", "description"), rows), form, sys.stdout, raw)


def _weight(setting: str) -> tuple[str, float]:
    rule, _, number = setting.partition("=")
    try:
        return rule.strip(), float(number)
    except ValueError:
        problem = f"{setting} is not a rule and a number, such as same_head=0.5."
        raise typer.BadParameter(problem, param_hint="--weight") from None
