import os
import subprocess
import sys

import pytest


def completions(line):
    words = line.split(" ")
    environment = {
        "_ELEVANT_COMPLETE": "complete_bash",
        "COMP_WORDS": line,
        "COMP_CWORD": str(len(words) - 1),
    }
    command = [sys.executable, "-m", "elevant"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.split()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("elevant exp", {"export", "export-results"}),
        ("elevant category re", {"remove"}),
        ("elevant results --unk", {"--unknowns"}),
        ("elevant results --unknowns ", {"ignored", "required"}),
    ],
)
def test_bash_completes_commands_flags_and_choices(line, expected):
    assert expected <= set(completions(line))
