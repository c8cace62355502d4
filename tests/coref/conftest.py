import pytest

from elevant import spacy_models


@pytest.fixture
def without_model(monkeypatch):
    """As on a machine where spaCy's model is not installed."""
    monkeypatch.setattr(spacy_models, "DEFAULT_MODEL", "xx_core_web_sm")
