"""Keeping tokens and passwords out of what is stored, logged or shown."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, quote, quote_plus, unquote, urlsplit

HIDDEN = "[hidden]"

_SHORT = 8
_SECRET_PARAMETER = re.compile(r"token|key|secret|passw|auth|signature", re.IGNORECASE)
# These log the address of each request, and WAT takes its token there.
_LOGGERS = ("urllib3.connection", "urllib3.connectionpool", "urllib3.util.retry")


class Secrets(logging.Filter):
    def __init__(self, values: Iterable[str]) -> None:
        super().__init__()
        spellings = {s for v in values if v for s in (v, quote(v), quote(v, ""), quote_plus(v))}
        self._patterns = [_pattern(s) for s in sorted(spellings, key=len, reverse=True)]
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(self)

    def hide(self, text: str) -> str:
        return re.sub("|".join(self._patterns), HIDDEN, text) if self._patterns else text

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.hide(record.getMessage()), ()
        return True

    def close(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(self)


def _pattern(secret: str) -> str:
    """A short one, such as "x" for a server that checks none, is also a part of many words."""
    if len(secret) > _SHORT:
        return re.escape(secret)
    # In an address, what stands before it may be encoded: token%3Dx.
    return rf"(?:(?<![^\W_])|(?<=%[0-9A-Fa-f]{{2}})){re.escape(secret)}(?![^\W_])"


def secrets_in(url: str) -> list[str]:
    parts = urlsplit(url)
    given = [value for name, value in parse_qsl(parts.query) if _SECRET_PARAMETER.search(name)]
    return [*given, unquote(parts.password or parts.username or "")]


def public_url(url: str) -> str:
    """Without a user, a password, or the value of a parameter such as api_key."""
    parts = urlsplit(url)
    pairs = [pair.partition("=") for pair in parts.query.split("&")]
    query = "&".join(
        name + equals + (HIDDEN if _SECRET_PARAMETER.search(name) else value)
        for name, equals, value in pairs
    )
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query).geturl()
