import json
import re
import shutil

import pytest
import wikis
from wikis import figures, parameters, rows

from elevant import Article, Mention, Workspace
from elevant.core import network
from elevant.core.changes import silent
from elevant.kb.sync.mediawiki import TitleAnswer, Wiki
from elevant.kb.sync.reply_cache import open_cache
from elevant.kb.sync.services import best_known, open_services
from loopback import Reply, serving
from scenes import LOCATION, PERSON
from support import counts, marked, write_kb


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / f"kb-sources/api/{name}.json").read_bytes()


def asked_ids(server):
    return [key for r in server.requests for key in parameters(r).get("ids", "").split("|") if key]


def failing(path, *replies, after=0):
    """Answers well, but for the given replies to requests for one path."""
    queue = [None] * after + list(replies)

    def answer(request):
        reply = queue.pop(0) if queue and request.path.startswith(path) else None
        return reply or wikis.answer(request)

    return answer


def test_sync_and_build_give_the_same_kb(
    mentions, sync, dumps, frozen_mentions, tmp_path, any_kb_is_large
):
    with serving(wikis.answer) as server:
        assert sync(server).code == 0
    built = Workspace(shutil.copyfile(frozen_mentions.path, tmp_path / "built.duckdb"))
    built.build_kb([file for file in dumps.iterdir() if "articles" not in file.name])
    for table in ("entities", "aliases", "types", "entity_types", "titles", "demonyms"):
        assert rows(mentions, table) == rows(built, table) != set(), table
    assert figures(mentions) == figures(built)
    described = "SELECT entity_id, description FROM knowledge.entities WHERE description NOT NULL"
    assert mentions.query(described).rows == [("Q90", "capital of France")]
    paths = [dict(workspace.kb_info("Q90").rows)["path"] for workspace in (mentions, built)]
    assert paths[0] == paths[1]


def test_it_asks_politely_once_and_shares_its_cache(mentions, sync, frozen_mentions, tmp_path):
    with serving(wikis.answer) as server:
        assert "Updated knowledge base with 5 titles" in sync(server, "--contact", "a@b.org").err
        for request in server.requests:
            assert request.headers["User-Agent"].startswith("elevant/")
            assert "(a@b.org)" in request.headers["User-Agent"]
            assert request.path.startswith("/sparql") or parameters(request)["maxlag"] == "5"
        assert len(asked_ids(server)) == len(set(asked_ids(server)))
        server.requests.clear()

        assert "Unchanged" in sync(server).err
        other = Workspace(shutil.copyfile(frozen_mentions.path, tmp_path / "other.duckdb"))
        moved = (tmp_path / "cache").rename(tmp_path / "moved")
        assert sync(server, "--db", other.path, "--cache", moved).code == 0
        assert server.requests == []
        assert figures(other) == figures(mentions)
        assert dict(other.kb_info().rows)["source"].startswith("look-ups at 127.0.0.1")

        assert sync(server, "--refresh").code == 0
        assert "Q90" in asked_ids(server)
        for table in ("entities", "aliases", "entity_types", "titles", "statements", "demonyms"):
            query = f"FROM knowledge.{table} ORDER BY ALL"
            assert mentions.query(query).rows == other.query(query).rows


def test_later_mentions_are_pointed_out_and_merged_ids_then_match(workspace, sync):
    workspace.add_benchmark("tiny", [marked("{Paris|Q90}, {Rex|Q45}")])
    with serving(wikis.answer) as server:
        sync(server)
        output = [marked("{Paris|Q900}, {Rex|Q46}")]
        changes = workspace.add_experiment("run", output, benchmark="tiny")
        assert "has not looked up 2 entities" in changes.warnings[-1]
        assert counts(workspace, "run") == (0, 2, 2)
        server.requests.clear()
        sync(server)
    assert set(asked_ids(server)) == {"Q900", "Q46", "Q95074"}
    assert counts(workspace, "run") == (1, 1, 1)
    assert workspace.kb_info("Q900").rows[:2] == [("id", "Q90"), ("name", "Paris")]


def test_many_ids_go_in_batches_and_a_malformed_one_spoils_none(workspace, sync):
    ids = [f"Q{number}" for number in range(1, 120)] + ["Q9999999999", "Q0", "Q007"]
    workspace.add_benchmark("tiny", [marked(" ".join(f"{{x|{key}}}" for key in ids))])
    with serving(wikis.answer) as server:
        outcome = sync(server, "--no-sparql")
    assert outcome.code == 0
    assert "3 ids could not be looked up" in outcome.err
    assert '"Q0", "Q007", "Q9999999999"' in outcome.err
    assert len(server.requests) < 20
    assert ("Q90", LOCATION) in rows(workspace, "entity_types")
    looked_up = {key for _, kind, key in rows(workspace, "looked_up") if kind == "entity"}
    assert looked_up == set(ids[:-3])


def test_only_what_a_loaded_kb_lacks_is_asked_for(mentions, sync, tmp_path):
    kb = {
        "entities": [("entity_id", "name", "sitelinks"), ("Q42", "DNA", 1), ("Q43", "Ours", 1)],
        "entity_types": [("entity_id", "type_id"), ("Q42", LOCATION)],
    }
    mentions.load_kb(write_kb(tmp_path / "kb", **kb))
    with serving(wikis.answer) as server:
        assert sync(server).code == 0
        assert not {"Q42", "Q43"} & set(asked_ids(server))
        assert {("Q42", LOCATION), ("Q91", PERSON)} <= rows(mentions, "entity_types")
        (tmp_path / "types.toml").write_text('[types]\nQ5 = "Human"')
        assert "cannot be derived" in sync(server, "--types", "types.toml").err


def test_other_types_need_no_request_and_stay(mentions, sync, tmp_path):
    (tmp_path / "types.toml").write_text('[types]\nQ5 = "Human"')
    with serving(wikis.answer) as server:
        sync(server)
        server.requests.clear()
        assert sync(server, "--types", "types.toml").code == sync(server).code == 0
    assert server.requests == []
    humans = {(entity, "Q5") for entity in ("Q42", "Q48", "Q91")}
    assert rows(mentions, "entity_types") == humans | {("Q47", "DATETIME")}


def test_the_recorded_replies(workspace, sync, recorded):
    def answer(request):
        asked = parameters(request)
        if asked.get("ids") == "Q42|Q6":
            return Reply(recorded("wbgetentities-Q6-Q42-P31"))
        return wikis.answer(request)

    workspace.add_benchmark("tiny", [marked("{a|Q6} {b|Q42}")])
    with serving(answer) as server:
        assert sync(server, "--no-sparql").code == 0
    sitelinks = json.loads(recorded("wbgetentities-Q6-Q42-P31"))["entities"]["Q42"]["sitelinks"]
    assert rows(workspace, "entities") == {("Q42", "Douglas Adams", len(sitelinks))}
    assert rows(workspace, "entity_types") == {("Q42", PERSON)}


def test_the_other_recorded_replies(recorded):
    def replying(name, ask, *keys):
        with serving(lambda request: Reply(recorded(name))) as server, network.session() as client:
            return ask(Wiki(client, server.url), list(keys))

    nothing = TitleAnswer()
    assert replying("query-missing", Wiki.titles, "purpleberry", "a|b") == {
        "purpleberry": nothing,
        "a|b": nothing,
    }
    assert replying("query-normalized-redirect", Wiki.titles, "communist Party") == {
        "communist Party": nothing
    }
    assert replying("wbgetentities-bogus", Wiki.entities, "Q1", "Q2") == {}
    with pytest.raises(network.ServiceError, match="says nothing of Q1"):
        replying("wbgetentities-1234567890-missing", Wiki.entities, "Q1")


def test_lag_and_rate_limits_are_waited_out(mentions, sync, recorded, waits):
    lag = recorded("error-maxlag-full").replace(b"wikibase-queryservice", b"db")
    replies = [
        Reply(lag, headers={"Retry-After": 7, "X-Database-Lag": 3}),
        Reply(lag),
        Reply(status=429, headers={"Retry-After": "1.5"}),
        Reply(status=503, headers={"Retry-After": 600}),
        Reply(b'{"entities": {"Q4', headers={"Content-Length": 999}),
    ]
    with serving(failing("/wikidata", *replies)) as server:
        outcome = sync(server)
    assert [seconds for seconds in waits if seconds >= 1] == [7, 5, 1.5, 600]
    assert re.findall("Waiting (.+), as the service asks", outcome.err) == ["7 s", "5 s", "10 min"]
    assert counts(mentions, "run") == (8, 2, 2)


def error(code):
    return Reply(json.dumps({"error": {"code": code, "info": "Sorry."}}).encode())


@pytest.mark.parametrize(
    ("path", "reply", "message"),
    [
        ("/en", Reply(b"<!DOCTYPE html><p>Maintenance"), "a web page"),
        ("/en", Reply(b'{"query": {"pages": []}}'), "says nothing of the title"),
        ("/en", Reply(b"{}"), "no pages"),
        ("/en", Reply(status=403), "--contact"),
        ("/en", Reply(status=429, headers={"Retry-After": 1}), "status 429"),
        ("/en", error("maxlag"), "still lags"),
        ("/wikidata", Reply(status=503), "status 503"),
        ("/wikidata", Reply(b'{"entities": {', headers={"Content-Length": 99}), "cut short"),
        ("/wikidata", Reply(b""), "cut short"),
        ("/wikidata", Reply(b'{"entities": {}}'), "says nothing of Q"),
        ("/wikidata", Reply(b"[]"), "cannot be used"),
        ("/wikidata", error("readonly"), "readonly: Sorry."),
        ("/wikidata", error("no-such-entity"), "refuses every id"),
    ],
)
def test_a_failure_is_named_and_not_kept(tmp_path, waits, path, reply, message):
    with (
        serving(lambda request: reply) as server,
        open_cache(tmp_path, refresh=False) as cache,
        open_services(server.url, server.url, None, "", cache, silent) as services,
    ):
        look_up = {
            "/en": lambda: services.titles("en", ["Paris"]),
            "/wikidata": lambda: services.entities([f"Q{n}" for n in range(1, 11)], "entities"),
        }[path]
        for _ in range(2):
            with pytest.raises(network.ServiceError, match=message):
                look_up()


@pytest.mark.parametrize("path", ["/en", "/wikidata"])
def test_a_failure_changes_nothing(mentions, sync, path):
    before = mentions.path.read_bytes()
    with serving(failing(path, Reply(b"<html>Maintenance"))) as server:
        outcome = sync(server)
    assert (outcome.code, mentions.path.read_bytes()) == (1, before)
    assert "earlier KB is still in use" in outcome.err


def test_after_a_failure_it_goes_on_with_what_is_left(mentions, sync):
    with serving(failing("/wikidata", Reply(b'{"entities": {}}'), after=2)) as server:
        assert sync(server).code == 1
        server.requests.clear()
        assert sync(server).code == 0
    assert not any("titles=" in r.path or "label+" in r.path for r in server.requests)
    assert "Q90" not in asked_ids(server)
    assert ("Q90", LOCATION) in rows(mentions, "entity_types")


def test_a_service_that_is_down(mentions, sync):
    with serving(wikis.answer) as server:
        """Its port is closed once this block ends."""
    assert "Connection refused" in sync(server).err


def test_texts_stay_text_in_a_query(workspace, sync):
    text = 'a" } ?item ?p ?text . VALUES ?x { "\\'

    workspace.add_benchmark("tiny", [Article(text, [Mention(0, len(text), "Q90")])])
    with serving(wikis.answer) as server:
        assert sync(server).code == 0
    assert rows(workspace, "aliases") == set()


def test_the_best_known_candidates_are_kept_with_all_ties_for_the_top():
    assert best_known({f"Q{n}": n for n in range(1, 30)}) == [f"Q{n}" for n in range(29, 19, -1)]
    assert len(best_known({f"Q{n}": 0 for n in range(1, 30)})) == 29


def synced(workspace, **options):
    with serving(wikis.answer) as server:
        workspace.sync_kb(
            wikidata_url=f"{server.url}/wikidata",
            wikipedia_url=f"{server.url}/{{language}}",
            sparql_url=f"{server.url}/sparql",
            cache=workspace.path.parent / "replies",
            **options,
        )


@pytest.mark.filterwarnings("ignore")
def test_the_baseline_has_no_score_on_texts_that_were_not_looked_up(workspace):
    def link():
        workspace.link("baseline", benchmark="b", name="run", gold_mentions=True, replace=True)

    workspace.add_benchmark("b", [marked("{Acme|Q43} and {Rex|Q45} in {Paris|Q91}")])
    synced(workspace)
    link()
    synced(workspace, send_texts=True)
    # Its only candidates were the labels' own entities, and a later sync does not change that.
    assert counts(workspace, "run") == (None, None, None)
    for result in (workspace.results(measure="d2kb"), workspace.results("rank")):
        assert result[0].get("f1") is result[0].get("accuracy") is None
        assert "link again with --replace" in result.caveats[0]
    link()
    assert counts(workspace, "run") == (2, 1, 1)
    assert not workspace.results().caveats


def test_the_baseline_is_not_spared_its_links_on_unlabelled_texts(workspace, spacy_model):
    workspace.add_benchmark("b", [marked("Douglas Adams flew to {Paris|Q90}. He liked it.")])
    for expected in ((None, None, None), (1, 1, 0)):
        synced(workspace, send_texts=True)
        workspace.link("baseline", benchmark="b", replace=True)
        assert counts(workspace, "baseline") == expected
