"""One line that says what a table's figures rest on, for a paper's footnote."""

from elevant.analysis.queries import composed, mode_of
from elevant.reader import Reader
from elevant.result import Result
from elevant.storage.connection import literal
from elevant.version import __version__


def signatures(reader: Reader, settings: str = "") -> dict[str, str]:
    """Each benchmark's signature. `settings` names the choices made besides the mode."""
    rules = ",".join(filter(None, [f"unknowns={mode_of(reader)}", settings]))
    return {
        name: f"benchmark:{name}@{content}|rules:{rules}@{sql}|kb:{kb}|version:{__version__}"
        for name, content, sql, kb in reader.query(composed("FROM signatures ORDER BY ALL")).rows
    }


def signed(
    reader: Reader, result: Result, settings: str = "", benchmark: str | None = None
) -> Result:
    """Add the column `signature`: that of the row's benchmark, of `benchmark`, or else of all."""
    known = signatures(reader, settings)
    if benchmark is None and "benchmark" in result.columns:
        pairs = ", ".join(f"{literal(name)}: {literal(line)}" for name, line in known.items())
        value = f"(MAP {{{pairs}}}::MAP(VARCHAR, VARCHAR))[benchmark::VARCHAR]"
    else:
        value = literal(" ".join(known.values()) if benchmark is None else known[benchmark])
    return result._with_column("signature", value)
