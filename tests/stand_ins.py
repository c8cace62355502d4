"""Each linker service as its documentation describes it: one that knows only Berlin and Paris."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from rdflib import Graph, Literal, Namespace

from loopback import Reply

TOKEN = "0123abcd-secret+token/843"
NIF = Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")


def fields(request):
    encoded = request.body.decode() if request.method == "POST" else urlsplit(request.path).query
    return {name: value for name, [value] in parse_qs(encoded).items()}


def text_of(service, request):
    if service == "rel":
        return json.loads(request.body)["text"]
    if service == "nif":
        return _context(request)[1]
    sent = fields(request)
    return json.loads(sent["document"])["text"] if "document" in sent else sent["text"]


def answer(service, request):
    text = text_of(service, request)
    cities = [(found.start(), found[0]) for found in re.finditer("Berlin|Paris", text)]
    if service == "nif":
        return Reply(_nif(request, cities).encode())
    if service == "rel":
        return as_json([[at, len(name), name, name, 0.9, 0.9, "LOC"] for at, name in cities])
    cities = [(len(text[:at].encode("utf-16-le")) // 2, name) for at, name in cities]
    if service == "spotlight":
        found = [
            {"@URI": f"http://dbpedia.org/resource/{n}", "@surfaceForm": n, "@offset": str(at)}
            for at, n in cities
        ]
        return as_json({"@text": text} | ({"Resources": found} if found else {}))
    found = [
        {"start": at, "end": at + len(name), "title": name, "rho": 0.5}
        | ({"spot": name} if service == "tagme" else {})
        for at, name in cities
    ]
    return as_json({"annotations": found})


def as_json(value):
    return Reply(json.dumps(value).encode())


def _context(request):
    graph = Graph().parse(data=request.body, format="turtle")
    [(node, text)] = graph.subject_objects(NIF.isString)
    return node, str(text)


def _nif(request, cities):
    node, text = _context(request)
    turtle = f"@prefix nif: <{NIF}> .\n<{node}> a nif:Context ; nif:isString {Literal(text).n3()} ."
    for at, name in cities:
        turtle += f"""
        <{node.defrag()}#char={at},{at + len(name)}> nif:referenceContext <{node}> ;
            nif:anchorOf "{name}" ; nif:beginIndex {at} ; nif:endIndex {at + len(name)} ;
            <http://www.w3.org/2005/11/its/rdf#taIdentRef> <http://dbpedia.org/resource/{name}> ."""
    return turtle
