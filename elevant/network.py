"""The one HTTP client: who we say we are, how long we wait, and when we try again."""

from contextlib import suppress

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from elevant.errors import ElevantError
from elevant.version import __version__

#: Seconds to connect, and to wait for each piece of a reply. Pass it with every request.
TIMEOUT = (10.0, 60.0)
PASSING_STATUSES = (429, 500, 502, 503, 504)


class ServiceError(ElevantError):
    """An outside service cannot be reached, or gave a reply that cannot be used."""


class _Retry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        """Wikimedia sends fractions of a second, which the standard does not allow for."""
        with suppress(ValueError):
            if 0 <= (seconds := float(retry_after)) < 86_400:
                return seconds
        with suppress(InvalidHeader):
            return super().parse_retry_after(retry_after)
        return 0


def session(
    *, retries: int = 5, backoff: float = 0.5, contact: str = "", connections: int = 10
) -> requests.Session:
    """Retries what may pass, obeying Retry-After. After the last try it returns the last reply."""
    retry = _Retry(
        retries,
        allowed_methods=None,
        status_forcelist=PASSING_STATUSES,
        backoff_factor=backoff,
        raise_on_status=False,
    )
    client = requests.Session()
    about = f" ({contact})" if contact else ""
    client.headers["User-Agent"] = f"elevant/{__version__}{about} requests/{requests.__version__}"
    for scheme in ("http://", "https://"):
        client.mount(scheme, HTTPAdapter(max_retries=retry, pool_maxsize=connections))
    return client
