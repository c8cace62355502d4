"""One module per file format: bytes in, plain records out. Nothing here scores or stores."""

from .article_texts import add_texts
from .coref.antecedents import read_antecedents
from .coref.conllu_writer import write_conllu
from .coref.writers import write_antecedents, write_conll2012, write_jsonlines
from .corpora import fields_of, read_corpus
from .corrections import Correction, read_corrections
from .elevant_jsonl import read_elevant_jsonl, read_elevant_metadata, write_elevant_jsonl
from .fields import names_an_answer
from .file_bytes import STANDARD_INPUT, MemoryFile, empty_file, on_disk
from .folders import files_in, stem
from .in_memory import listed, read_in_memory, with_whole_ids
from .input_table import write_as_parquet
from .kb_folder import KB_COLUMNS, KbTable, find_kb_tables
from .listed_mentions import listed_mentions
from .markup import notation_of, unmarked
from .nif import parse_nif
from .nif_writer import write_nif
from .plain_values import (
    NO_WORD,
    RECORDS,
    SHAPES,
    are_entities,
    plain_form,
    plain_value,
    read_entities,
)
from .references import (
    STYLES_OF_OTHER_KBS,
    ParsedReference,
    as_reference,
    id_kind,
    is_odd_id,
    is_odd_reference,
    is_of_another_kb,
    is_wiki_reference,
    parse_parts,
    parse_reference,
    short_id,
    split_reference,
)
from .reply_json import json_in, without_reasoning
from .simple_jsonl import write_simple_jsonl
from .text_files import decode, read_text, split_lines, text_encoding
from .units import cuts_a_word, has_odd_edge, length_in, to_code_points
from .writers import WRITERS

__all__ = [
    "KB_COLUMNS",
    "NO_WORD",
    "RECORDS",
    "SHAPES",
    "STANDARD_INPUT",
    "STYLES_OF_OTHER_KBS",
    "WRITERS",
    "Correction",
    "KbTable",
    "MemoryFile",
    "ParsedReference",
    "add_texts",
    "are_entities",
    "as_reference",
    "cuts_a_word",
    "decode",
    "empty_file",
    "fields_of",
    "files_in",
    "find_kb_tables",
    "has_odd_edge",
    "id_kind",
    "is_odd_id",
    "is_odd_reference",
    "is_of_another_kb",
    "is_wiki_reference",
    "json_in",
    "length_in",
    "listed",
    "listed_mentions",
    "names_an_answer",
    "notation_of",
    "on_disk",
    "parse_nif",
    "parse_parts",
    "parse_reference",
    "plain_form",
    "plain_value",
    "read_antecedents",
    "read_corpus",
    "read_corrections",
    "read_elevant_jsonl",
    "read_elevant_metadata",
    "read_entities",
    "read_in_memory",
    "read_text",
    "short_id",
    "split_lines",
    "split_reference",
    "stem",
    "text_encoding",
    "to_code_points",
    "unmarked",
    "with_whole_ids",
    "without_reasoning",
    "write_antecedents",
    "write_as_parquet",
    "write_conll2012",
    "write_conllu",
    "write_elevant_jsonl",
    "write_jsonlines",
    "write_nif",
    "write_simple_jsonl",
]
