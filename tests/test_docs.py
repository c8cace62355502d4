"""The manual is run, and is complete.

Each page runs from top to bottom in an empty folder that holds the sample workspace:
- a block with title="name" is written to that file;
- in a `console` block each `$ elevant` line runs, and must print the lines below it, where `...`
  stands for anything. It must succeed, unless those lines start with `Error:`;
- a `python` block runs, and a `sql` block must return a row.
Other blocks, such as `sh`, are not run.
"""

import re
import shlex

import pytest
import typer.main

from elevant.cli import app
from elevant.rules.categories import builtin_categories
from elevant.rules.views import public_views
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def commands(group=None, prefix=()):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*prefix, name))
        else:
            yield " ".join((*prefix, name)), command


def run_console(block, cli):
    for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, *expected = step.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "elevant"
        outcome = cli(*arguments)
        fails = any(line.startswith("Error:") for line in expected)
        assert outcome.code == (1 if fails else 0), f"{command}\n{outcome.err}"
        printed = [" ".join(line.split()) for line in (outcome.out + outcome.err).splitlines()]
        for line in filter(str.strip, expected):
            pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
            assert any(re.fullmatch(pattern, p) for p in printed), (command, line, outcome.out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, sample, cli, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for language, title, block in BLOCK.findall(text):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, cli)
        elif language == "python":
            exec(block, names)
        elif language == "sql":
            assert sample.query(block).rows, block
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", text)):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize(("name", "command"), commands(), ids=lambda value: str(value)[:20])
def test_each_command_is_documented(name, command):
    assert f"Example: elevant {name}" in command.help
    assert re.search(rf"(`|elevant ){name}\b", MANUAL)
    for parameter in command.params:
        if parameter.opts[0].startswith("--") and not parameter.hidden:
            assert any(option in MANUAL for option in [*parameter.opts, *parameter.secondary_opts])


def test_each_category_is_explained_with_its_example():
    page = (ROOT / "docs/categories.md").read_text(encoding="utf-8")
    for category in builtin_categories():
        assert f"`{category.file.name}`" in page
        assert category.file.header["Example"] in page


def test_each_view_and_column_is_listed(frozen_sample):
    for view in public_views():
        assert f"`{view}`" in MANUAL
        for column in frozen_sample.query(f"FROM {view} LIMIT 0").columns:
            assert f"`{column}`" in MANUAL, (view, column)
