import pytest

from elevant.ingest.options import Options
from elevant.ingest.sources import read_source


@pytest.fixture
def read(tmp_path):
    def read(content, role="labels", **options):
        path = tmp_path / "file"
        path.write_bytes(content if type(content) is bytes else content.encode())
        return read_source(path, role, Options(**options))

    return read
