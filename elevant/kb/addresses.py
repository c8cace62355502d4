"""Where `kb sync` and `kb build --download` go, unless they are told otherwise."""

WIKIDATA_URL = "https://www.wikidata.org/w/api.php"
WIKIPEDIA_URL = "https://{language}.wikipedia.org/w/api.php"
SPARQL_URL = "https://qlever.dev/api/wikidata"
DUMPS_URL = "https://dumps.wikimedia.org"
