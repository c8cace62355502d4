"""Lists and dicts that a data frame has printed into the cells of a table."""

import ast
import re
from contextlib import suppress
from typing import Any

from .json_values import as_python_reads

_ITEM = re.compile(
    r"""(?P<type>np\.\w++(?=\())"""
    r"""|(?P<item>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[\w.+-]++|[\])}])"""
    r"""(?P<gap>\s++(?![,:\])}]))?"""
)
_MISSING = ("nan", "inf", "-inf")


def printed_value(text: str) -> Any:
    """As JSON, Python or NumPy writes it. The text itself, if it is none of those."""
    for parse in (as_python_reads, _as_literal):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return parse(text)
    return text


def _as_literal(text: str) -> Any:
    """NumPy leaves out the commas, and Python would make one string of ['Q1' 'Q2']."""

    def plain(found: re.Match[str]) -> str:
        item = "None" if found["item"] in _MISSING else found["item"] or ""
        return item + "," * bool(found["gap"])

    value = ast.literal_eval(_ITEM.sub(plain, text.strip()))
    return list(value) if isinstance(value, tuple) else value
