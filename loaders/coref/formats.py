"""The coreference formats, as the registry knows them. A reader is imported when it is used."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from elevant.core.records import Loader, Reading

from ..json_keys import has_key
from ..reply_lines import REPLY_KEYS, first_records

if TYPE_CHECKING:
    from elevant.core.documents import CorefCorpus

_BEGIN = re.compile(r"^[ \t]*#[ \t]*begin document", re.MULTILINE)
_CONLLU_ROW = re.compile(r"^\d+(\t[^\t\n]*){9}[ \t]*$", re.MULTILINE)
_CONLLU_SIGN = re.compile(r"^# ?(global\.Entity|newdoc|sent_id)\b|[\t|]Entity=\(", re.MULTILINE)
_CLUSTERS = (
    *("clusters", "predicted_clusters", "span_clusters"),
    *("clusters_token_offsets", "clusters_char_offsets"),
)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_KEY = re.compile(r'"(\w+)"\s*:')
_OF_CRAC = {"doc_id", "tokens", "clusters_token_offsets"}
#: CRAC's tags, and Markdown links to a cluster.
_TAGS = re.compile(r"\S\|\[[\w.]*e\d+(?:[\],]|\s|$)|\]\(#?(?:cluster[_ -]?|#|e)\d+\)", re.I)
_LISTED = re.compile(r"""["']\w*clusters\w*["']\s*:\s*\[|\[\s*\[\s*(?:"[^"\n]*"\s*,\s*"|\[\s*\d)""")
_OF_STRINGS = re.compile(r'"(?:predicted_)?clusters"\s*:\s*\[\s*\[\s*"')


def _conll2012(path: Path, reading: Reading) -> "CorefCorpus":
    from .conll2012 import read_conll2012

    return read_conll2012(path, reading.field)


def _conll2012_fields(path: Path, reading: Reading) -> list[str]:
    from .conll2012 import cluster_columns

    return cluster_columns(path)


def _corefud(path: Path, reading: Reading) -> "CorefCorpus":
    from .conllu import read_conllu

    return read_conllu(path)


def _jsonlines(path: Path, reading: Reading) -> "CorefCorpus":
    from .jsonlines import read_jsonlines

    return read_jsonlines(path, reading.role, reading.inclusive_end, reading.field)


def _jsonlines_fields(path: Path, reading: Reading) -> list[str]:
    from .jsonlines import cluster_fields

    return cluster_fields(path)


def _replies(path: Path, reading: Reading) -> "CorefCorpus":
    from .replies import read_replies

    return read_replies(path, reading)


def _reply_fields(path: Path, reading: Reading) -> list[str]:
    from .replies import reply_fields

    return reply_fields(path, reading)


def _crac_json(path: Path, reading: Reading) -> "CorefCorpus":
    if reading.role == "labels" or reading.field or reading.inclusive_end is not None:
        return _jsonlines(path, reading)
    return _replies(path, reading)


def _is_crac_json(head: str) -> bool:
    """The clusters of a long document may stand beyond the head."""
    if not (has_key(head, "doc_id") and has_key(head, "tokens")):
        return False
    keys = set(_KEY.findall(head))
    return keys <= _OF_CRAC or "clusters_text_mentions" in keys


def _is_reply(head: str) -> bool:
    if not _JSON.match(head) and (_TAGS.search(head) or ("```" in head and _LISTED.search(head))):
        return True
    if _JSON.match(head) and _OF_STRINGS.search(head):
        return True
    keys = REPLY_KEYS if has_key(head, *_CLUSTERS) else (*REPLY_KEYS, "text")
    replies = (line.get(key) for line in first_records(head) for key in keys)
    return any(isinstance(r, str) and (_TAGS.search(r) or _LISTED.search(r)) for r in replies)


def _is_corefud(head: str) -> bool:
    return bool(_CONLLU_SIGN.search(head) and ("global.Entity" in head or _CONLLU_ROW.search(head)))


LOADERS = [
    Loader("conll-2012", lambda head: bool(_BEGIN.search(head)), _conll2012, _conll2012_fields),
    Loader("corefud", _is_corefud, _corefud),
    Loader("crac-json", _is_crac_json, _crac_json, _jsonlines_fields),
    Loader("coref-replies", _is_reply, _replies, _reply_fields),
    Loader(
        "coref-jsonlines", lambda head: has_key(head, *_CLUSTERS), _jsonlines, _jsonlines_fields
    ),
]
