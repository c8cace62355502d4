"""Helpers of the coreference tests."""

import csv
import gzip
import re
import warnings

from elevant import Workspace

COUNTS = (
    "recall_numerator",
    "recall_denominator",
    "precision_numerator",
    "precision_denominator",
)


def read_tsv(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = [line for line in content.decode().splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def conll(path, **documents):
    """Each document is words with their brackets after a slash: "Ann/(0) saw her/(0)"."""
    blocks = []
    for name, text in documents.items():
        cells = (re.fullmatch(r"([^/]+)/?(.*)", word).groups() for word in text.split())
        rows = "".join(f"{name}\t0\t{n}\t{w}\t{c or '-'}\n" for n, (w, c) in enumerate(cells))
        blocks.append(f"#begin document ({name}); part 000\n{rows}\n#end document\n")
    path.write_text("".join(blocks), encoding="utf-8")
    return path


def scores(key, response, **options):
    """The rows of `score` by metric, and its warnings as one text."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = Workspace("unused.duckdb").score(key, response, **options)
    return {row["metric"]: row for row in result}, "\n".join(str(w.message) for w in caught)
