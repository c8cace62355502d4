"""Wikipedia's articles as XML: their titles, redirects and links."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote
from xml.etree import ElementTree

import msgspec

from .dump_files import Dump, Piece, read_records

_NAMESPACE = re.compile(r"<namespace [^>/]*>([^<]+)</namespace>")
# These work in every Wikipedia, whatever it calls them.
_CANONICAL_NAMESPACES = ("category", "file", "image", "media", "project", "wp")
_UNLINKED = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(nowiki|pre|math|syntaxhighlight|source)\b[^<>]*+(?<!/)>.*?(?:</\1\s*>|\Z))",
    re.DOTALL | re.IGNORECASE,
)
# Of a picture with links in its caption, this finds those links.
_LINK = re.compile(r"\[\[([^\[\]|{}<>\n]++)(?:\|([^\[\]]*+))?\]\]")
_MARKUP = re.compile(r"''|[<&{]")
# No title is longer, and no text that is longer is a name.
_LONGEST = 255


class Link(msgspec.Struct, gc=False):
    text: str
    target: str


class WikipediaPage(msgspec.Struct, gc=False):
    language: str
    page_id: int
    revision: int
    title: str
    #: Where it redirects to.
    target: str | None
    links: list[Link]


def read_pages(piece: Piece) -> Iterator[WikipediaPage]:
    """Only articles and their redirects are kept."""
    dump, language = piece.dump, piece.dump.language
    namespaces = {name.lower() for name in _NAMESPACE.findall(dump.head)}
    namespaces.update(_CANONICAL_NAMESPACES)
    for number, (record, is_last) in enumerate(read_records(piece)):
        if is_last:
            record, footer, _ = record.rpartition(b"</mediawiki>")
            if not footer:
                raise dump.error("this file is cut short: its closing </mediawiki> is missing.")
        is_header = piece.number == number == 0
        if not is_header and (page := _page(dump, record, language, namespaces)):
            yield page


def _page(dump: Dump, record: bytes, language: str, namespaces: set[str]) -> WikipediaPage | None:
    try:
        # An element on its own can declare no entities, so there are none to expand.
        page = ElementTree.fromstring(b"<page>" + record)
        page_id = _number(page.findtext("id", ""))
        revisions = page.findall("revision")
        revision = _number(revisions[-1].findtext("id", "0")) if revisions else 0
    except (ElementTree.ParseError, ValueError) as error:
        start = " ".join(record[:80].decode(errors="replace").split())
        raise dump.error(f"this file is corrupt ({error}), in the page {start}…") from error
    title = page.findtext("title")
    if page.findtext("ns", "0") != "0" or not title:
        return None
    redirect = page.find("redirect")
    if redirect is not None:
        target = page_title(redirect.get("title", "")) or None
        return WikipediaPage(language, page_id, revision, title, target, [])
    text = revisions[-1].findtext("text", "") if revisions else ""
    return WikipediaPage(language, page_id, revision, title, None, _links(text, namespaces))


def _number(text: str) -> int:
    if not 0 <= (number := int(text)) < 2**62:
        raise ValueError("an id is out of range")
    return number


def _links(wikitext: str, namespaces: set[str]) -> list[Link]:
    links = []
    for target, text in _LINK.findall(_UNLINKED.sub("", wikitext)):
        title = page_title(target)
        if ":" in title and title.partition(":")[0].strip().lower() in namespaces:
            continue
        text = text or target.removeprefix(":")
        if title and len(text) <= _LONGEST:
            text = (_shown(text) if _MARKUP.search(text) else text).strip()
            if text:
                links.append(Link(text, title))
    return links


@lru_cache(maxsize=2**16)
def page_title(target: str) -> str:
    """The title of the page that a link leads to, as MediaWiki spells it."""
    if "&" in target or "%" in target:
        target = html.unescape(unquote(target[: 10 * _LONGEST]))
    spaced = " ".join(target.partition("#")[0].replace("_", " ").split())
    title = unicodedata.normalize("NFC", spaced.removeprefix(":").lstrip())
    initial = title[:1].upper()
    return initial + title[1:] if len(initial) == 1 else title


@lru_cache(maxsize=2**14)
def _shown(text: str) -> str:
    """The parser reads under 1 MB a second, so it gets only the few texts that have markup."""
    import mwparserfromhell

    shown: str = mwparserfromhell.parse(text).strip_code()
    # A character reference can name half a surrogate pair, which UTF-8 cannot hold.
    return shown.replace("\xa0", " ").encode(errors="replace").decode()
