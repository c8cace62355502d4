"""The workspace: one DuckDB file, and the Python interface to it."""

from elevant.api.adding import Adding
from elevant.api.analysing import Analysing
from elevant.api.coreference import Coreference
from elevant.api.exchanging import Exchanging
from elevant.api.knowledge import Knowledge
from elevant.api.linking import Linking
from elevant.api.organising import Organising
from elevant.api.reporting import Reporting
from elevant.api.resolving import Resolving


class Workspace(
    Adding, Analysing, Coreference, Exchanging, Knowledge, Linking, Organising, Reporting, Resolving
):
    """Benchmarks, experiments and a knowledge base, with their scores and errors as views.

    The file is made by the first write, and is not held open between calls. Each write happens
    whole or not at all.
    """
