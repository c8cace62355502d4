"""Entity references as files write them: ids, URLs, titles and the spellings of NIL."""

import html
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from elevant.core.records import ReferenceStyle

from .printed_values import printed_value

_UNMAPPED_URI = "urn:elevant:unmapped"
NIL_SPELLINGS = frozenset({"NIL", "<NIL>", "<unk_wid>", "<unk>", "<UNK>", "--NME--"})
#: What programs and models write for no value. Wikipedia's article on NaN is a likelier NaN.
_MISSING = frozenset(
    {"", "-", "-1", "None", "none", "NONE", "null", "NULL", "nan", "<NA>", "N/A", "n/a", "nil"}
    | {"#N/A", "unknown", "Unknown", "UNKNOWN"}
)
UNMAPPED_SPELLINGS = frozenset({"<NO_MAPPING>", "UnknownNoMapping", _UNMAPPED_URI})
LITERALS = frozenset({"QUANTITY", "DATETIME"})
OBO = "http://purl.obolibrary.org/obo/"

# As in sql/shared/ids/short_id.sql.
_OBO_ADDRESS = re.compile(
    r"https?://purl\.obolibrary\.org/obo/([A-Za-z]\w*)_([A-Za-z0-9.-]+)", re.ASCII
)
_WIKIDATA_ID = re.compile(r"Q[0-9]+")
_OLDER_NIL = re.compile(r"Unknown[0-9]*")
# TAC numbers its unknown entities, and Hansel gives them a type.
_NIL_CLUSTER = re.compile(r"NIL(?:[0-9]+|_[A-Z]+)")
# FOX makes up addresses at scms.eu for what it cannot link.
_NIL_URL = re.compile(
    r"https?://([^/]+/(.*/)?((notInWiki|NIL)([/#].*)?|NotInLexico|\*null\*|--NME--)|scms\.eu/.*)",
    re.DOTALL,
)
_WIKIDATA_URL = re.compile(
    r"(?:(?:https?://)?(?:www\.|m\.)?wikidata\.org/(?:entity|wiki)/(?:Special:Entity\w+/)?"
    r"|https?://wikidata\.dbpedia\.org/resource/|(?i:wd|wikidata):)(Q[0-9]+)(?:[/#?].*)?"
)
_PAGE = re.compile(
    r"(?:https?://)?(?:(?P<wikipedia>[a-z-]+)\.(?:m\.)?)?wikipedia\.org/"
    r"(?:wiki/(?P<title>.+)|w/index\.php\?title=(?P<parameter>[^&]+).*)"
    r"|(?:https?://)?(?:(?P<dbpedia>[a-z-]+)\.)?dbpedia\.org/(?:resource|page)/(?P<resource>.+)",
    re.DOTALL,
)
_QUERY = re.compile(r"\?[a-z_]+=.*", re.DOTALL)
_PREFIXED_TITLE = re.compile(r"([a-z]{2,3}(?:-[a-z]+)*|simple)wiki:(.+)", re.DOTALL)
# Addresses, and the ids of MeSH, UMLS, TAC, Freebase and the biomedical ontologies.
_OTHER_ID = re.compile(
    r"(?:https?://|urn:)\S+|[A-Z][0-9]{6,9}(?:[|+,]\S+)?|/m/0[0-9a-z_]+"
    r"|(?i:mesh|omim|umls|chebi|doid|go|hp|mondo|ncbi ?gene|ncbi ?taxon|snomedct):[A-Za-z]?[0-9]\S*"
    r"|(?!dbr:|dbpedia:)[A-Za-z][A-Za-z _]*:[A-Za-z]{0,2}[0-9]{3,}"
)
_BRACKETED = re.compile(r"<(https?://[^<>]*)>")
# YAGO escapes characters as Java does, and titles from dumps and pages as HTML does.
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|&(?:amp|quot|apos|#[0-9]{2,5}|#x[0-9a-fA-F]{2,4});")
# Numbers, mistyped ids, what programs write for nothing, and characters that no title has.
_NO_TITLE = re.compile(
    r"q[0-9]+|Q ?[0-9]+[ ,;.].*Q[0-9]+.*|Q[ -][0-9]+|-?[0-9]{5,}(?:\.0)?|[?O0]"
    r"|NaN|Nil|NIL[_:-].*|UNK"
    r"|.*[<>\[\]{}|\ufffd].*"
)
_PLAIN_URL = re.compile(r'https?://[^\s<>"{}|^`\\\x00-\x20]+')
#: Before an id that is no address, where a format has room only for addresses.
_WRAPPED = "urn:elevant:id:"
_NIL_URI = "http://aksw.org/notInWiki/NIL"
#: The styles in which nothing is a title.
STYLES_OF_OTHER_KBS = ("verbatim", "joined")
#: Between the ids of a mention that has several, as in sql/shared/ids.
_SEPARATOR = " | "
_LIST = re.compile(r"""\[\s*(?:(?:["'0-9]|np\.).*)?\]""", re.DOTALL)
# A variant as tmVar or HGVS writes it holds bars, plus signs and commas of its own.
_JOINED_ID = re.compile(
    r"[^|,;]*\|(?:SUB|DEL|INS|INDEL|DUP|FS|Allele)[^;]*?"
    r"(?=;|$|, *(?:[A-Za-z][\w #]*:|[a-z]?\|[A-Z]))"
    r"|(?:[\w ]+:)?[cgmnpr]\.[^|,;]+|[^|+,;]+"
)


class ParsedReference(NamedTuple):
    status: Literal["known", "nil", "unmapped", "pending"]
    entity_id: str | None = None
    #: For a Wikipedia page, which the knowledge base may resolve.
    language: str | None = None
    title: str | None = None
    capitalised_title: str | None = None


def as_reference(given: str | int | Sequence[str | int] | None) -> str | None:
    """A JSON value as a reference. Several ids are kept as their list's JSON."""
    if given is None or isinstance(given, str):
        return given
    if isinstance(given, int):
        return str(given)
    if len(given) > 1:
        return json.dumps(list(given), ensure_ascii=False)
    return str(given[0]) if given else None


def split_reference(reference: str, style: ReferenceStyle) -> list[str]:
    """Its ids or titles, of which there is at least one."""
    text = reference.strip()
    if text.startswith(f"{_WRAPPED}%5B"):
        text = unquote(text.removeprefix(_WRAPPED))
    if _LIST.fullmatch(text):
        if not isinstance(listed := printed_value(text), list):
            return [reference]
        return [str(part) for part in listed if part is not None] or ["NIL"]
    if style == "joined" and "://" not in text:
        return [part.strip() for part in _JOINED_ID.findall(text) if part.strip()] or ["NIL"]
    return [reference]


def parse_parts(reference: str, style: ReferenceStyle) -> list[ParsedReference]:
    if _WIKIDATA_ID.fullmatch(reference):
        return [ParsedReference("known", reference)]
    return [_parse_part(part, style) for part in split_reference(reference, style)]


def parse_reference(reference: str, style: ReferenceStyle) -> ParsedReference:
    """Say what a reference names. The style decides what bare text is: an id or a title."""
    if len(parts := parse_parts(reference, style)) == 1:
        return parts[0]
    ids = sorted({part.entity_id for part in parts if part.entity_id is not None})
    if len(ids) > 1:
        return ParsedReference("known", _SEPARATOR.join(ids))
    return max(parts, key=lambda part: part.entity_id is not None)


def _parse_part(reference: str, style: ReferenceStyle) -> ParsedReference:
    text = reference.strip()
    if bracketed := _BRACKETED.fullmatch(text):
        text = bracketed[1]
    if text in UNMAPPED_SPELLINGS:
        return ParsedReference("unmapped")
    # ELEVANT's files hold an empty id that its evaluator compares like any other.
    is_nil_here = _OLDER_NIL.fullmatch(text) if style == "ids" else text in _MISSING
    if text in NIL_SPELLINGS or is_nil_here or _NIL_URL.fullmatch(text):
        return ParsedReference("nil")
    # R writes NA for no value, but in another KB it may be a country's code or a gene.
    if _NIL_CLUSTER.fullmatch(text) or (style == "titles" and text == "NA"):
        return ParsedReference("nil")
    if text.startswith(_WRAPPED):
        return ParsedReference("known", unquote(text.removeprefix(_WRAPPED)))
    if _OBO_ADDRESS.fullmatch(text):
        return ParsedReference("known", short_id(text))
    if style in STYLES_OF_OTHER_KBS or text in LITERALS or _WIKIDATA_ID.fullmatch(text):
        return ParsedReference("known", text)
    if match := _WIKIDATA_URL.fullmatch(text):
        return ParsedReference("known", match[1])
    if match := _PAGE.fullmatch(text):
        host = match["wikipedia"] or match["dbpedia"]
        # Wikipedia's mobile site and DBpedia Live are English.
        language = "en" if host in (None, "www", "m", "live") else host
        # In Wikipedia's addresses, though not in DBpedia's, a title's own "?" is always encoded.
        title = _QUERY.sub("", match["title"] or "") or match["resource"]
        return _page(language, unquote(title or (match["parameter"] or "").replace("+", " ")))
    if match := _PREFIXED_TITLE.fullmatch(text):
        return _page(match[1], match[2])
    if style == "ids" or _OTHER_ID.fullmatch(text):
        return ParsedReference("known", text)
    if text.startswith(("dbr:", "dbpedia:")):
        text = text.partition(":")[2]
    # No title holds a percent sign before two hexadecimal digits, so this cannot spoil one.
    return _page("en", unquote(text))


def short_id(entity_id: str) -> str:
    """An OBO address as its short id, such as PATO:0000322. Any other id stays as it is."""
    address = _OBO_ADDRESS.fullmatch(entity_id)
    return f"{address[1]}:{address[2]}" if address else entity_id


def obo_pages(short_ids: Iterable[str]) -> dict[str, str]:
    """For a KB's table `about`: where the pages of the ids with each prefix are."""
    prefixes = {one.partition(":")[0] for one in short_ids if ":" in one and "://" not in one}
    return {f"pages of {prefix.lower()}": f"{OBO}{prefix}_" for prefix in sorted(prefixes)}


def is_wiki_reference(reference: str) -> bool:
    """Whether it is an address at Wikidata, Wikipedia or DBpedia."""
    return bool(_WIKIDATA_URL.fullmatch(reference) or _PAGE.fullmatch(reference))


def is_plain_url(text: str) -> bool:
    return bool(_PLAIN_URL.fullmatch(text))


def restyled(reference: str, style: ReferenceStyle, wanted: ReferenceStyle) -> str:
    """The reference as it is if it means the same in the wanted style, else in a form that does."""
    parsed, parts = parse_reference(reference, style), split_reference(reference, style)
    if parse_reference(reference, wanted) == parsed:
        return reference
    if len(parts) > 1:
        return str(as_reference([restyled(part, style, wanted) for part in parts]))
    if parsed.status == "pending":
        return f"{parsed.language}wiki:{parsed.title}"
    return {"nil": "<NIL>", "unmapped": "<NO_MAPPING>"}.get(parsed.status) or as_uri(
        reference, style
    )


def as_uri(reference: str, style: ReferenceStyle) -> str:
    status, entity_id, language, title, _ = parse_reference(reference, style)
    if is_plain_url(reference):
        return reference
    if len(parts := split_reference(reference, style)) > 1:
        return _WRAPPED + quote(str(as_reference([as_uri(part, style) for part in parts])))
    if status == "pending":
        path = quote((title or "").replace(" ", "_"), safe="/:,()'!*;@$")
        return f"https://{language}.wikipedia.org/wiki/{path}"
    if entity_id is None or status == "unmapped":
        return _NIL_URI if status == "nil" else _UNMAPPED_URI
    if style not in STYLES_OF_OTHER_KBS and _WIKIDATA_ID.fullmatch(entity_id):
        return f"http://www.wikidata.org/entity/{entity_id}"
    return _WRAPPED + quote(entity_id, safe=":")


def is_odd_id(reference: str) -> bool:
    """Whether a reference that is read as an id looks like no Wikidata id."""
    if reference in LITERALS or _WIKIDATA_ID.fullmatch(reference):
        return False
    parsed = parse_reference(reference, "ids")
    return parsed.status == "known" and not _WIKIDATA_ID.fullmatch(parsed.entity_id or "")


def is_odd_reference(reference: str, style: ReferenceStyle) -> bool:
    """Whether it is unlikely to be what it is read as. A foreign address is odd among titles."""
    if _WIKIDATA_ID.fullmatch(reference):
        return False
    if len(parts := split_reference(reference, style)) > 1:
        return any(is_odd_reference(part, style) for part in parts)
    if style != "titles":
        return style == "ids" and is_odd_id(reference)
    status, entity_id, _, title, _ = parse_reference(reference, style)
    if status == "pending":
        return bool(_NO_TITLE.fullmatch(title or ""))
    return "://" in (entity_id or "")


def is_of_another_kb(reference: str) -> bool:
    """Whether it is NIL, or an id that has nothing to do with Wikidata, Wikipedia or DBpedia."""
    parsed = parse_reference(reference, "titles")
    is_of_a_wiki = re.search(r"(wikidata|wikipedia|dbpedia)\.org", parsed.entity_id or "")
    return parsed.status != "pending" and id_kind(parsed) != "Q" and not is_of_a_wiki


def id_kind(parsed: ParsedReference) -> str:
    """What all ids of one source share: a title's language, or what precedes an id's last part."""
    if parsed.language is not None:
        return parsed.language
    entity_id = (parsed.entity_id or "").partition(_SEPARATOR)[0]
    prefix = entity_id[: max(map(entity_id.rfind, ":/#")) + 1]
    if not prefix and (local := re.fullmatch("([A-Za-z]+_)[0-9]{5,}", entity_id)):
        prefix = local[1]  # The last part of an OBO address.
    return "Q" if _WIKIDATA_ID.fullmatch(entity_id) else prefix.lower().replace(" ", "")


def _unescaped(escape: re.Match[str]) -> str:
    if escape[0].startswith("&"):
        return html.unescape(escape[0])
    return bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be", errors="replace")


def unescaped(title: str) -> str:
    return _ESCAPES.sub(_unescaped, title)


def _page(language: str, given: str) -> ParsedReference:
    # No title holds a "#": what follows it names a section of the page.
    spaced = " ".join(unescaped(given).partition("#")[0].replace("_", " ").split())
    title = unicodedata.normalize("NFC", "".join(filter(str.isprintable, spaced))).strip()
    title = title.replace(_SEPARATOR, "|")
    if not title:
        named = given.replace(_SEPARATOR, "|").strip("_ ")
        return ParsedReference("unmapped", f"{language}wiki:{named}" if named else None, language)
    initial = title[0].upper()
    capitalised = initial + title[1:] if len(initial) == 1 else title
    return ParsedReference("pending", f"{language}wiki:{capitalised}", language, title, capitalised)
