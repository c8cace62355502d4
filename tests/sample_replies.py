"""A text, and what a model that links it rightly would reply."""

import json

TEXT = "Ada met Bob in Rome, and then they went north. Bob stayed in Bern for a year."
MARKED = TEXT.replace("Ada", "[[A|Ada]]").replace("Bern", "[[B|Bern]]")
ADA, BERN = (0, 3, "A"), (61, 65, "B")
LISTED = [{"mention": "Ada", "entity": "A"}, {"mention": "Bern", "entity": "B"}]
JSON = json.dumps(LISTED)
BOB, ROME = {"mention": "Bob", "entity": "D"}, {"mention": "Rome", "entity": "R"}
OTHER = "Eve left Oslo by the night train."


def found(mentions):
    return sorted((m.start, m.end, m.reference) for m in mentions)
