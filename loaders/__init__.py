"""One module per file format: bytes in, plain records out. Nothing here scores or stores."""

from .corpora import read_corpus
from .elevant_jsonl import read_elevant_jsonl, read_elevant_metadata
from .kb_folder import KbTable, find_kb_tables
from .references import ParsedReference, is_odd_id, parse_reference
from .text_files import read_text

__all__ = [
    "KbTable",
    "ParsedReference",
    "find_kb_tables",
    "is_odd_id",
    "parse_reference",
    "read_corpus",
    "read_elevant_jsonl",
    "read_elevant_metadata",
    "read_text",
]
