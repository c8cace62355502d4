"""Templates, in which everything is escaped unless it is Markup."""

import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from elevant.core.wording import count
from elevant.render import assets
from elevant.render.cells import tenths

DASH = "–"
#: The coreference metrics, in the order of tables.
METRICS = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAFm",
    "ceafe": "CEAFe",
    "blanc": "BLANC",
    "lea": "LEA",
    "mor": "MOR",
    "zero": "Zeros",
    "conll": "CoNLL",
}


def percent(share: float | None) -> str:
    return DASH if share is None else tenths(share * 100)


def number(value: float | None) -> str:
    return DASH if value is None else f"{value:,.0f}"


def signed(share: float | None) -> str:
    return tenths(share * 100, "+").replace("-", "\N{MINUS SIGN}") if share else percent(share)


def p_value(p: float | None) -> str:
    return DASH if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def sentence(message: str) -> str:
    """Notes are written to follow "Note:" in a terminal. A name at the start keeps its case."""
    return re.sub(r"^(the|there|for|its|not|only|an?) ", lambda word: word[0].capitalize(), message)


def around(context: str | None, mention: str | None) -> tuple[str, str, str]:
    """The parts of a context, in which the mention stands in square brackets."""
    text = re.sub(r"[\t\n\r]", " ", mention or "")
    before, found, after = (context or "").partition(f"[{text}]")
    return (before, text, after) if found else ("", text, "")


def words(name: str) -> str:
    """A name from SQL as a heading."""
    return name.replace("_", " ").capitalize()


def one_line(text: str | None) -> str:
    """Its spaces are kept even at its ends, where a browser would drop them."""
    return re.sub("^ | $", "\xa0", re.sub(r"\s+", " ", text or ""))


def exactly(names: Iterable[str]) -> str:
    """A filter that takes these names and no others."""
    return "^({})$".format("|".join(re.sub(r"[][.+(){}^$]", r"\\\g<0>", name) for name in names))


def direction(text: str) -> str:
    """That of most of its letters. A browser goes by the first, and a context starts anywhere."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def with_code(message: str) -> Markup:
    """Our messages put commands in backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


_FILTERS: dict[str, Any] = {
    function.__name__: function
    for function in (
        percent,
        number,
        signed,
        p_value,
        sentence,
        around,
        words,
        one_line,
        direction,
        exactly,
        with_code,
    )
} | {"counted": count, "shell_word": lambda value: shlex.quote(str(value))}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("elevant.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        asset=assets.url,
        asset_text=assets.text,
        embedded=assets.embedded,
        import_map=assets.import_map,
        metrics=METRICS,
    )
    environment.filters.update(_FILTERS)
    return environment


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)
