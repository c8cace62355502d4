"""The options of the commands that run a linker."""

from typing import Annotated, Literal

import typer

LinkerArgument = Annotated[
    str,
    typer.Argument(
        metavar="LINKER",
        help="baseline, spacy, oracle, spotlight, tagme, wat, rel, nif, llm, an installed "
        "linker's name, or your own as module:function.",
    ),
]
Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="baseline and spacy: the spaCy pipeline, by name or folder. llm: the model.",
        show_default="en_core_web_sm for baseline",
    ),
]
Url = Annotated[
    str | None,
    typer.Option(
        "--url",
        metavar="URL",
        help="Services: where to send the texts.",
        show_default="the public one; none for nif and llm",
    ),
]
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="spotlight and tagme: the language.", show_default="en"),
]
Threshold = Annotated[
    float | None,
    typer.Option(
        metavar="X",
        help="spotlight, tagme and wat: the confidence that a link needs.",
        show_default="0.6 for spotlight, else 0.2",
    ),
]
Prompt = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="llm: your own prompt, with {text} where the text goes."),
]
Temperature = Annotated[
    float | None, typer.Option(metavar="X", help="llm: the temperature.", show_default="0")
]
MaxTokens = Annotated[
    int | None,
    typer.Option(metavar="N", help="llm: the longest reply.", show_default="the server's"),
]
MaxChars = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="Services: split longer texts at sentence ends.",
        show_default="5000 for wat, 3000 for llm, else when the service refuses one",
    ),
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Services: requests at once.", show_default="2")
]
Timeout = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="Services: how long to wait.", show_default="60, or 600 for llm"
    ),
]
Retries = Annotated[
    int | None,
    typer.Option(metavar="N", help="Services: further tries after a failure.", show_default="5"),
]
Coref = Annotated[
    Literal["multigraph"] | None,
    typer.Option(help="Pass entities on to the pronouns and descriptions that refer to them."),
]
CorefModel = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The spaCy pipeline for --coref.", show_default="en_core_web_sm"
    ),
]
Resume = Annotated[
    bool,
    typer.Option(
        "--resume",
        help="Continue an unfinished run. Use this only if the linker's answers have not changed.",
    ),
]
Restart = Annotated[
    bool, typer.Option("--restart", help="Discard an unfinished run's answers, and start again.")
]
