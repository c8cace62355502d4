"""Our style sheets, scripts and icon."""

import hashlib
from functools import cache
from importlib.resources import files

from datasette import NotFound, Request, Response

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def _contents() -> dict[str, bytes]:
    return {
        file.name: file.read_bytes() for file in files("elevant.web").joinpath("static").iterdir()
    }


@cache
def url(name: str) -> str:
    """The address changes with the content, so browsers may keep it for good."""
    return f"/-/assets/{name}?{hashlib.sha256(_contents()[name]).hexdigest()[:8]}"


async def serve(request: Request) -> Response:
    name = request.url_vars["name"]
    if name not in _contents():
        raise NotFound(f"There is no file {name}.")
    return Response(
        _contents()[name],
        content_type=f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8",
        headers={"Cache-Control": "max-age=31536000" if request.query_string else "no-cache"},
    )
