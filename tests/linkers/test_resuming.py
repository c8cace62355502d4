"""A failure or Ctrl-C loses nothing, and never passes for an article without links."""

import signal
import subprocess
import sys
import threading
from functools import partial

import pytest
from stand_ins import answer, text_of

from elevant import ElevantError, Workspace
from loopback import Reply, serving
from support import counts, marked


def kept_files(workspace):
    return list(workspace.path.parent.glob("*.linking/*"))


def test_a_failure_on_article_90_of_100(workspace, cli):
    workspace.add_benchmark("many", [marked(f"{n} {{Paris|Paris}}", id=n) for n in range(1, 101)])
    broken = {"90 Paris"}

    def flaky(request):
        return Reply(status=502) if text_of("rel", request) in broken else answer("rel", request)

    with serving(flaky) as server:
        command = "link", "rel", "-b", "many", "--url", server.url, "--retries", 0, "--jobs", 1
        failed = cli(*command)
        assert (failed.code, failed.out) == (1, "")
        assert 'failed on article "90" of many: it answered 502' in failed.err
        assert "Linked and kept: 89 of 100 articles." in failed.err
        assert workspace.query("FROM experiments").rows == []
        broken.clear()
        server.requests.clear()
        resumed = cli(*command)
    assert "linked 89 of 100 articles" in resumed.err
    assert [text_of("rel", r) for r in server.requests] == [f"{n} Paris" for n in range(90, 101)]
    assert counts(workspace, "rel") == (100, 0, 0)
    assert kept_files(workspace) == []


def test_ctrl_c_does_not_wait_for_a_slow_reply(cities, cli):
    is_stuck, is_over = threading.Event(), threading.Event()

    def stalling(request):
        if "Texas" in text_of("rel", request):
            is_stuck.set()
            is_over.wait(120)
        return answer("rel", request)

    with serving(stalling) as server:
        command = ["link", "rel", "-b", "cities", "--url", server.url, "--jobs", "1"]
        with subprocess.Popen(
            [sys.executable, "-m", "elevant", *command],
            stderr=subprocess.PIPE,
            text=True,
            # A test that runs in the background would pass its deafness to Ctrl-C on.
            preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                assert is_stuck.wait(60)
                while sum(file.read_bytes().count(b"\n") for file in kept_files(cities)) < 3:
                    is_over.wait(0.02)
                is_over.wait(0.2)
                process.send_signal(signal.SIGINT)
                said = process.communicate(timeout=30)[1]
            finally:
                is_over.set()
        assert process.returncode == 130
        assert "Stopped. Linked and kept: 3 of 4 articles." in said
        assert "Traceback" not in said
        server.requests.clear()
        assert cli(*command).code == 0
    assert len(server.requests) == 1
    assert counts(cities, "rel") == (3, 1, 1)


class Fragile:
    def __init__(self):
        self.fails_on, self.seen = "Texas", []

    def __call__(self, text, spans=None):
        if self.fails_on in text:
            raise OSError("out of memory")
        self.seen.append(text)
        return [(0, 1, "Q1")]

    def mend(self):
        self.fails_on, self.seen = "never", []


def stop(workspace, linker, **options):
    """Run up to the failure on the last article."""
    with pytest.raises(ElevantError, match="out of memory"):
        workspace.link(linker, benchmark="cities", **options)


@pytest.fixture
def stopped(cities):
    stop(cities, linker := Fragile())
    linker.seen.clear()
    return linker


@pytest.mark.parametrize(
    ("change", "linked_again"),
    [({}, 0), ({"restart": True}, 3), ({"gold_mentions": True}, 3), ({"name": "other"}, 3)],
)
def test_only_the_same_run_uses_what_was_kept(cities, stopped, change, linked_again):
    stop(cities, stopped, **change)
    assert len(stopped.seen) == linked_again


def test_functions_of_one_name_do_not_share_what_was_kept(cities):
    fragile = Fragile()

    def linker(text, threshold):
        return fragile(text)

    for threshold in (0.1, 0.2, 0.1):
        stop(cities, partial(linker, threshold=threshold))
    assert len(fragile.seen) == 6
    stop(cities, lambda text: linker(text, 0.1))
    stop(cities, lambda text: linker(text, 0.2))
    assert len(fragile.seen) == 12


def test_half_a_line_from_a_killed_run_is_linked_again(cities, stopped):
    [file] = kept_files(cities)
    file.write_bytes(file.read_bytes()[:-9])
    stopped.mend()
    cities.link(stopped, benchmark="cities")
    assert stopped.seen == ["Nothing is here.", "Paris, Texas, is small."]
    assert len(cities.query("FROM predictions")) == 4


def test_a_changed_article_is_linked_again(cities, stopped):
    texts = ["{Berlin|Q64} is big.", "{Paris|Q90} is new.", "Texas"]
    cities.add_benchmark("cities", list(map(marked, texts)), replace=True)
    stop(cities, stopped)
    assert stopped.seen == ["Paris is new."]


def test_changed_code_starts_over(cities, cli, tmp_path):
    code = tmp_path / "changing.py"
    code.write_text("def link(text):\n    assert 'Texas' not in text\n    return [(0, 1, 'Q1')]")
    assert cli("link", "changing.py:link", "-b", "cities").code == 1
    code.write_text("def link(text):\n    return [(0, 1, 'Q2')]")
    assert (
        "has changed since its unfinished run"
        in cli("link", "changing.py:link", "-b", "cities").err
    )
    assert cities.query("SELECT DISTINCT entity_id FROM predictions").rows == [("Q2",)]


def test_plain_texts_go_on_too():
    linker, texts = Fragile(), ["Berlin", "Texas", "Paris"]
    with pytest.raises(ElevantError, match="failed on text 2"):
        Workspace("none").link_text(linker, texts)
    linker.mend()
    with pytest.warns(UserWarning, match="linked 1 of 3"):
        articles = Workspace("none").link_text(linker, texts)
    assert linker.seen == ["Texas", "Paris"]
    assert [article.mentions[0].text for article in articles] == ["B", "T", "P"]


def failing_on(word, status=500):
    def reply(request):
        return Reply(status=status) if word in text_of("rel", request) else answer("rel", request)

    return reply


def test_an_article_that_always_fails_can_be_left_out(cities, cli):
    behaviour = [failing_on("We left")]
    with serving(lambda request: behaviour[0](request)) as server:
        command = "link", "rel", "-b", "cities", "--url", server.url, "--retries", 0
        assert "add --skip-failed" in cli(*command).err
        skipped = cli(*command, "--skip-failed", "--format", "json")
        [score] = skipped.json()
        assert (score["tp"], score["fp"], score["fn"], score["coverage"]) == (1, 1, 3, 0.75)
        assert 'failed on article "b" of cities: it answered 500' in skipped.err
        assert 'left out of rel on cities: 1 article ("b")' in skipped.err
        assert "covers 3 of 4 articles" in cli("results").err

        behaviour[0] = partial(answer, "rel")
        server.requests.clear()
        [score] = cli(*command, "--skip-failed", "--replace", "--format", "json").json()
    assert (score["tp"], score["fp"], score["fn"], score["coverage"]) == (3, 1, 1, 1)
    assert len(server.requests) == 1
    assert kept_files(cities) == []


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (failing_on("We left", 401), "answered 401"),
        (failing_on("We left", 429), "answered 429"),
        (failing_on(""), "failed on every article"),
    ],
)
def test_a_service_that_is_of_no_use_is_not_skipped(cities, reply, problem):
    with serving(reply) as server, pytest.raises(ElevantError, match=problem):
        cities.link("rel", benchmark="cities", url=server.url, retries=0, skip_failed=True)
    assert cities.query("FROM experiments").rows == []


def test_a_service_that_is_down_is_not_skipped(cities):
    with serving(failing_on("")) as server:
        url = server.url
    with pytest.raises(ElevantError, match="cannot be reached"):
        cities.link("rel", benchmark="cities", url=url, retries=0, skip_failed=True)


def test_skipping_is_only_for_services_on_benchmarks(cities, cli):
    assert (
        "has no option --skip-failed" in cli("link", "oracle", "-b", "cities", "--skip-failed").err
    )
    with serving(failing_on("")) as server, pytest.raises(ElevantError) as failed:
        cities.link_text("rel", "Paris", url=server.url, retries=0)
    assert not hasattr(failed.value, "__notes__")
