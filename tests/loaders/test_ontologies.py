"""Ontologies as rows, without a database."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from rdflib import Graph

from elevant import InputError
from elevant.loaders import parse_reference
from elevant.loaders.kb_sources import read_ontology, tables_of

OBO = """format-version: 1.2
import: http://localhost:1/other.obo

[Term]
id: X:1
name: color
def: "What is \\"seen\\" ! at once." [a reference with spaces]

[Term]
id: X:2
name: N-{2-red}! ! a comment
alt_id: X:20
synonym: "scarlet" []
creation_date: some day
is_a: http://purl.obolibrary.org/obo/X_1 {source="a"} ! color

[Term]
id: X:3
name: old red
is_obsolete: true
replaced_by: X:20

[Term]
id: X:4
name: older
is_obsolete: true

[Typedef]
id: part_of
"""
PREFIXES = """@prefix : <http://purl.obolibrary.org/obo/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""
OWL = f"""{PREFIXES}
<http://x.org/o> a owl:Ontology ; owl:imports <http://localhost:1/other.owl> .
:X_1 a owl:Class ; rdfs:label "color"@en, "Farbe"@de ; rdfs:subClassOf owl:Thing ;
    rdfs:comment "A remark." ; :IAO_0000115 'What is "seen" ! at once.' .
:X_2 a owl:Class ; rdfs:label "N-{{2-red}}!" ; oio:hasAlternativeId "X:20" ;
    oio:hasExactSynonym "scarlet"@en-GB, "rot"@de ;
    rdfs:subClassOf :X_1, [ a owl:Restriction ; owl:someValuesFrom [ owl:unionOf (:X_8 :X_9) ] ] .
:X_3 a owl:Class ; rdfs:label "old red" ; owl:deprecated true ; :IAO_0100001 :X_20 .
:X_4 rdfs:subClassOf oio:ObsoleteClass .
:part_of a owl:ObjectProperty ; rdfs:label "part of" .
"""
XML = Graph().parse(data=OWL).serialize(format="xml")
NESTED_XML = (
    Graph()
    .parse(data=OWL.replace("(:X_8 :X_9)", ":X_8"))
    .serialize(format="pretty-xml", max_depth=9)
)
FORMS = {"obo": OBO, "turtle": OWL, "xml": XML, "nested xml": NESTED_XML}


@pytest.fixture
def read(tmp_path):
    def rows(content, language=None):
        (path := tmp_path / "o").write_bytes(content.encode() if type(content) is str else content)
        tables, notes = tables_of(read_ontology(path, language))
        return {name: set(rows) for name, rows in tables.items()} | {"notes": " ".join(notes)}

    return rows


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "saved",
    [
        str,
        str.rstrip,
        lambda s: "\ufeff" + s.replace("\n", "\r\n"),
        lambda s: gzip.compress(s.encode()),
    ],
)
def test_each_format_gives_the_same_rows(form, saved, read):
    rows = read(saved(FORMS[form]))
    assert rows["entities"] == {
        ("X:1", "color", None, 'What is "seen" ! at once.'),
        ("X:2", "N-{2-red}!", None, None),
    }
    assert rows["aliases"] == {("color", "X:1"), ("N-{2-red}!", "X:2"), ("scarlet", "X:2")}
    assert rows["parents"] == {("X:2", "X:1")}
    assert rows["former_ids"] == {("X:20", "X:2"), ("X:3", "X:2")}
    assert ("pages of x", "http://purl.obolibrary.org/obo/X_") in rows["about"]
    assert "1 obsolete term" in rows["notes"] and "imports are not followed" in rows["notes"]


@pytest.mark.parametrize("style", ["ids", "titles", "verbatim", "joined"])
def test_an_obo_address_is_its_short_id(style):
    address = "https://purl.obolibrary.org/obo/NCBITaxon_9606"
    assert parse_reference(address, style).entity_id == "NCBITaxon:9606"


def test_a_thesaurus_in_the_language_that_is_asked_for(read):
    skos = f"""{PREFIXES}
    :Kind a owl:Class . :scheme a skos:ConceptScheme ; skos:prefLabel "all"@de .
    :a a skos:Concept, :Kind ; skos:prefLabel "Farbe"@de, "väri"@fi ; skos:narrower :b .
    :b a :Kind ; xl:prefLabel [ xl:literalForm "rot"@de ] ; skos:altLabel "puna"@fi ."""
    short = lambda rows: {(text, entity[-1]) for text, entity in rows["aliases"]}  # noqa: E731
    assert short(read(skos)) == {("Farbe", "a"), ("rot", "b")}
    assert short(read(skos, "FI")) == {("väri", "a"), ("puna", "b"), ("rot", "b")}
    assert [(child[-1], parent[-1]) for child, parent in read(skos)["parents"]] == [("b", "a")]
    with pytest.raises(InputError, match=r'language "fr".*\s*Choose from: de, fi'):
        read(skos, "fr")


def test_xml_inherits_its_base_and_its_language(read):
    rows = read("""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:lang="de"
        xmlns="http://www.w3.org/2004/02/skos/core#" xml:base="http://x.org/o">
      <Concept rdf:ID="b"><altLabel>rot</altLabel><prefLabel xml:lang="en">red</prefLabel>
        <broader> <Concept rdf:about="#a"><narrower rdf:resource="#c"/></Concept> </broader>
        <altLabel rdf:datatype="http://www.w3.org/2001/XMLSchema#date">R &amp; D</altLabel>
      </Concept></rdf:RDF>""")
    assert rows["aliases"] == {("red", "http://x.org/o#b"), ("R & D", "http://x.org/o#b")}
    assert rows["parents"] == {(f"http://x.org/o#{child}", "http://x.org/o#a") for child in "bc"}


def test_an_individual_lies_below_its_class(read):
    rows = read(f"{PREFIXES} :X_1 a rdfs:Class . :X_2 a :X_1, owl:NamedIndividual .")
    assert rows["parents"] == {("X:2", "X:1")}


def test_a_former_id_counts_only_if_it_leads_to_one_term(read):
    stanzas = {
        "1": "alt_id: X:2\nalt_id: X:9",
        "2": "alt_id: X:9\nis_a: X:6",
        "3": "is_obsolete: true\nreplaced_by: X:1\nreplaced_by: X:2",
        "4": "is_obsolete: true\nreplaced_by: X:5",
        "5": "is_obsolete: true\nreplaced_by: X:4",
        "6": "is_obsolete: true\nreplaced_by: X:1",
    }
    rows = read("".join(f"[Term]\nid: X:{key}\n{lines}\n" for key, lines in stanzas.items()))
    assert (rows["former_ids"], rows["parents"]) == ({("X:6", "X:1")}, {("X:2", "X:1")})
    assert "several terms: X:3, X:9" in rows["notes"]


def up_to(text, end):
    return text[: text.index(end) + len(end)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: this file is not a knowledge base"),
        ("id,name\n1,red\n", ":1: this file is not a knowledge base"),
        ("<html><head/></html>", ":1: this XML is not RDF: it starts with <html>"),
        ("Ontology(<http://x.org/o>)", ":1: this file is not a knowledge base"),
        ("format-version: 1.2\n", "defines no term"),
        (f"{PREFIXES} :a :knows :b .", "defines no term"),
        (up_to(OBO, 'def: "What'), ":7: this is not valid OBO"),
        (up_to(OBO, "[a refer"), ":7: this is not valid OBO"),
        (up_to(OBO, "alt_"), ":12: this is not valid OBO"),
        (up_to(OBO, "id: X:2"), ':10: it breaks off within the term "X:2"'),
        (up_to(OBO, "obo/X"), ":15: it breaks off"),
        (up_to(OBO, "name: old r"), ":19: it breaks off"),
        (
            "".join(f"[Term]\nid: X:{n}\nis_a: X:{n + 5}\n" for n in range(3)),
            ':9: it ends with "X:2", before the parents X:5, X:6, X:7',
        ),
        (up_to(OWL, "hasExactSyn"), r":1[12]: this is not valid Turtle"),
        (XML[:-20], r":\d+: this is not valid XML"),
        (gzip.compress(XML.encode(), mtime=0)[:-30], "gzip file is damaged or cut short"),
    ],
    ids=lambda value: "",
)
def test_a_bad_file_is_refused_with_its_place(content, message, read):
    with pytest.raises(InputError, match=message):
        read(content)


MANY = range(100, 220)
BANNER = f"{'#' * 65}\n#    Classes\n{'#' * 65}\n\n"
WHOLE = {
    "relations": "ontology: x\n\n"
    + "".join(f"[Term]\nid: X:{n}\nname: a\nrelationship: part_of X:100\n\n" for n in MANY)
    + "[Typedef]\nid: part_of\n",
    "Generated by": PREFIXES
    + BANNER
    + "".join(f"###  http://x.org/{n}\n:X_{n} a owl:Class .\n\n" for n in MANY)
    + "###  Generated by the OWL API (version 4.5.9)\n",
    "narrower terms": f"{PREFIXES}:X_999 skos:narrower {', '.join(f':X_{n}' for n in MANY)} .\n\n"
    + "".join(f':X_{n} skos:prefLabel "a" .\n\n' for n in MANY),
}


@pytest.mark.parametrize("lack", WHOLE)
def test_a_file_that_is_cut_between_two_terms(lack, read):
    assert len(read(WHOLE[lack])["entities"]) >= len(MANY)
    cut = WHOLE[lack].rsplit("\n\n", 6)[0] + "\n"
    with pytest.raises(
        InputError, match=rf":{cut.count(chr(10))}: it ends without .*{lack}"
    ) as got:
        read(cut)
    assert read(cut + got.value.hint.split('"')[1] + "\r\n")["entities"]


def test_own_xml_entities_are_expanded_and_nothing_is_fetched(read):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    def declaring(entity):
        body = XML.partition("?>")[2].replace(">color<", ">&e;<").replace("localhost:1", host)
        return f"<!DOCTYPE rdf:RDF [<!ENTITY e {entity}>]>{body}"

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        assert ("hue", "X:1") in read(declaring('"hue"'))["aliases"]
        with pytest.raises(InputError, match="refers to another file"):
            read(declaring(f'SYSTEM "http://{host}/e"'))
        server.shutdown()
    assert asked == []


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("pato.obo.gz", {"entities": 1769, "parents": 2096, "former_ids": 84 + 5}),
        # Of its 250 classes, AEO:0000192 is deprecated.
        ("aeo.owl.gz", {"entities": 249, "parents": 265}),
        ("yso-archaeology.ttl", {"entities": 130, "parents": 51}),
    ],
)
def test_real_ontologies(name, counts, shared, read):
    rows = read((shared / "ontologies" / name).read_bytes())
    assert {table: len(rows[table]) for table in counts} == counts
