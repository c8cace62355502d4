"""Entity references as files write them: ids, URLs, titles and the spellings of NIL."""

import re
import unicodedata
from typing import Literal, NamedTuple
from urllib.parse import unquote

from elevant.records import ReferenceStyle

NIL_SPELLINGS = frozenset({"NIL", "<NIL>", "<unk_wid>", "<unk>", "<UNK>", "--NME--"})
UNMAPPED_SPELLINGS = frozenset({"<NO_MAPPING>", "UnknownNoMapping"})
LITERALS = frozenset({"QUANTITY", "DATETIME"})

_WIKIDATA_ID = re.compile(r"Q[0-9]+")
_OLDER_NIL = re.compile(r"Unknown[0-9]*")
_NIL_URL = re.compile(r"https?://.*/(notInWiki(/.*)?|NotInLexico)", re.DOTALL)
_WIKIDATA_URL = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/|wd:)(Q[0-9]+)/?")
_PAGE = re.compile(
    r"https?://(?:(?P<wikipedia>[a-z-]+)\.(?:m\.)?)?wikipedia\.org/wiki/(?P<title>.+)"
    r"|https?://(?:(?P<dbpedia>[a-z-]+)\.)?dbpedia\.org/(?:resource|page)/(?P<resource>.+)",
    re.DOTALL,
)
_PREFIXED_TITLE = re.compile(r"([a-z]{2,3}(?:-[a-z]+)*|simple)wiki:(.+)", re.DOTALL)
_OTHER_URL = re.compile(r"https?://\S+")


class ParsedReference(NamedTuple):
    status: Literal["known", "nil", "unmapped", "pending"]
    entity_id: str | None = None
    #: For a Wikipedia page, which the knowledge base may resolve.
    language: str | None = None
    title: str | None = None
    capitalised_title: str | None = None


def parse_reference(reference: str, style: ReferenceStyle) -> ParsedReference:
    """Say what a reference names. The style decides what bare text is: an id or a title."""
    text = reference.strip()
    if text in UNMAPPED_SPELLINGS:
        return ParsedReference("unmapped")
    # ELEVANT's files hold an empty id that its evaluator compares like any other.
    is_nil_here = _OLDER_NIL.fullmatch(text) if style == "ids" else not text
    if text in NIL_SPELLINGS or is_nil_here or _NIL_URL.fullmatch(text):
        return ParsedReference("nil")
    if style == "verbatim" or text in LITERALS or _WIKIDATA_ID.fullmatch(text):
        return ParsedReference("known", text)
    if match := _WIKIDATA_URL.fullmatch(text):
        return ParsedReference("known", match[1])
    if match := _PAGE.fullmatch(text):
        host = match["wikipedia"] or match["dbpedia"]
        language = "en" if host in (None, "www") else host
        return _page(language, unquote(match["title"] or match["resource"]))
    if match := _PREFIXED_TITLE.fullmatch(text):
        return _page(match[1], match[2])
    if style == "ids" or _OTHER_URL.fullmatch(text):
        return ParsedReference("known", text)
    return _page("en", text)


def is_odd_id(reference: str) -> bool:
    """Whether a reference that is read as an id looks like no Wikidata id."""
    if reference in LITERALS or _WIKIDATA_ID.fullmatch(reference):
        return False
    parsed = parse_reference(reference, "ids")
    return parsed.status == "known" and not _WIKIDATA_ID.fullmatch(parsed.entity_id or "")


def _page(language: str, given: str) -> ParsedReference:
    # No title holds a "#": what follows it names a section of the page.
    spaced = " ".join(given.partition("#")[0].replace("_", " ").split())
    title = unicodedata.normalize("NFC", "".join(filter(str.isprintable, spaced))).strip()
    if not title:
        return ParsedReference("unmapped")
    initial = title[0].upper()
    capitalised = initial + title[1:] if len(initial) == 1 else title
    return ParsedReference("pending", f"{language}wiki:{capitalised}", language, title, capitalised)
