"""Helpers that all tests share."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import elevant.sample
from elevant import Article, Mention

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
SAMPLE = Path(elevant.sample.__file__).parent


def marked(markup, **fields):
    """An article from text with mentions written as {Berlin|Q64}."""
    text, mentions = "", []
    for position, part in enumerate(re.split(r"\{(.*?)\}", markup)):
        if position % 2:
            part, reference = part.split("|")
            mentions.append(Mention(len(text), len(text) + len(part), reference))
        text += part
    return Article(text, mentions, **fields)


def spans(corpus):
    return [(m.start, m.end, m.reference) for a in corpus.articles for m in a.mentions]


def jsonl(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(jsonl(*rows), encoding="utf-8")
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def write_kb(folder, **tables):
    """Each table is a list of rows, the first of them the header."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        lines = ("\t".join(map(str, row)) + "\n" for row in rows)
        (folder / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")
    return folder


def counts(workspace, experiment, unknowns="ignored"):
    query = "SELECT tp, fp, fn FROM scores WHERE experiment = ?"
    [row] = workspace.query(query, [experiment], unknowns=unknowns).rows
    return row


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)
