# mypy does not follow the packaging's mapping of loaders/ to elevant.loaders.
from loaders import *  # noqa: F403
from loaders import kb_sources as kb_sources
