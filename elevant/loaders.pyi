# mypy does not follow the packaging's mapping of loaders/ to elevant.loaders.
from loaders import *  # noqa: F403
