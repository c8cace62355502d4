"""The Python API. Each method imports what it needs, so that a command starts quickly."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack

from elevant.core.changes import Changes
from elevant.core.choices import CorefFormat
from elevant.core.excerpt import Excerpt
from elevant.core.result import Result
from elevant.kb.addresses import DUMPS_URL, SPARQL_URL, WIKIDATA_URL, WIKIPEDIA_URL
from elevant.nlp.models import DEFAULT_MODEL
from elevant.questions.options import (
    Average,
    By,
    CompareBy,
    ComparisonQuestion,
    Convention,
    Entities,
    Measure,
    ResultsQuestion,
    Show,
    cut_offs,
)
from elevant.questions.selection import Selection
from elevant.questions.tasks import Task
from elevant.store.connection import Parameters, Unknowns
from elevant.workspace.file import PathLike, WorkspaceFile, warn_of

if TYPE_CHECKING:
    from elevant.core.choices import Match, Singletons, SpanMatch
    from elevant.core.records import Article
    from elevant.ingest.options import OutputOptions, SourceOptions
    from elevant.ingest.sources import Source
    from elevant.linkers.options import Options
    from elevant.linkers.registry import LinkerSource
    from elevant.resolvers.features import Feature
    from elevant.resolvers.own_code import Sources
    from elevant.resolvers.registry import Options as ResolverOptions


class Workspace(WorkspaceFile):
    """Benchmarks, experiments and a knowledge base, with their scores and errors as views.

    The file is made by the first write, and is not held open between calls. Each write happens
    whole or not at all.
    """

    # Adding and removing.

    def evaluate(
        self, *paths: PathLike, match: "SpanMatch | None" = None, replace: bool = False
    ) -> Changes:
        """Load and score ELEVANT's benchmark and output files, or folders of them."""
        from elevant.ingest.collection import find_files, store_collection
        from elevant.ingest.options import checked_options

        collection, options = find_files(map(Path, paths)), checked_options({"match": match})
        with self._writing(expect_texts=True) as writer:
            store_collection(writer, collection, replace, options)
        return writer.changes

    def add_benchmark(
        self,
        name: str,
        source: "Source",
        *,
        title: str | None = None,
        description: str | None = None,
        labels_unknowns: bool = True,
        replace: bool = False,
        **options: Unpack["SourceOptions"],
    ) -> Changes:
        """Add a benchmark from a file or folder in any format, or from `Article` records.

        `labels_unknowns=False` declares that it leaves unknown entities unlabelled. The `options`
        are those of the command: `input_format`, `texts`, `split`, `offsets`, `inclusive_end`,
        `lenient`, `custom_kb`, `types`, `field` and `match`.
        """
        from elevant.core.records import Corpus, Metadata
        from elevant.ingest.benchmarks import store_benchmark
        from elevant.ingest.options import checked_options
        from elevant.ingest.sources import described, read_source

        chosen = checked_options(options, labels_unknowns=labels_unknowns)
        corpus = read_source(source, "labels", chosen)
        metadata = described(source, Metadata(title=title, description=description))
        with self._writing(expect_texts=isinstance(corpus, Corpus)) as writer:
            store_benchmark(writer, name, corpus, metadata, chosen, replace=replace)
        return writer.changes

    def add_experiment(
        self,
        name: str,
        source: "Source",
        *,
        benchmark: str,
        title: str | None = None,
        description: str | None = None,
        linker: str | None = None,
        group: str | None = None,
        linking_seconds: float | None = None,
        settings: Mapping[str, Any] | None = None,
        versions: Mapping[str, str] | None = None,
        replace: bool = False,
        **options: Unpack["OutputOptions"],
    ) -> Changes:
        """Add and score a system's output, from a file or folder or from `Article` records.

        Runs with the same `group` are averaged. `settings` and `versions` record how it was made.
        The `options` are those of `add_benchmark`, and for coreference `antecedents`, `match`,
        `singletons`, `zeros` and `by_position`.
        """
        from elevant.core.records import Metadata
        from elevant.ingest.experiments import ExperimentStore
        from elevant.ingest.options import checked_options
        from elevant.ingest.sources import described, read_source

        chosen = checked_options(options)
        corpus = read_source(source, "predictions", chosen)
        given = Metadata(
            title=title,
            description=description,
            linker=linker,
            linking_seconds=linking_seconds,
            settings=settings,
            versions=versions,
            run_group=group,
        )
        metadata = described(source, given)
        with self._writing() as writer:
            ExperimentStore(writer, benchmark).add(name, corpus, metadata, chosen, replace=replace)
        return writer.changes

    def fetch(
        self,
        *names: str,
        mirror: str | None = None,
        unmask: PathLike | None = None,
        replace: bool = False,
    ) -> Changes:
        """Download published benchmarks and systems' results, check them, and load them.

        `unmask` is a file with the real texts of a benchmark that is published masked.
        """
        from elevant.ingest import masked_texts, published
        from elevant.ingest.collection import find_files, store_collection
        from elevant.ingest.sources import read_texts

        chosen = published.choose(names)
        owned = None if unmask is None else read_texts(Path(unmask))
        collection = find_files(published.download(chosen, mirror, self._progress))
        with self._writing(expect_texts=True) as writer:
            store_collection(writer, collection, replace)
            published.mark_published(writer, collection.benchmarks)
            if owned is not None:
                masked_texts.unmask(writer, writer.changes.benchmarks, owned)
        return writer.changes

    def apply_corrections(
        self, benchmark: str, path: PathLike, *, name: str | None = None, replace: bool = False
    ) -> Changes:
        """Make a new benchmark from an edited audit, and score the linkers' outputs on it.

        Its `name` is `<benchmark>-corrected` by default. The old one stays as it is.
        """
        from elevant.ingest.corrections import store_corrected
        from elevant.loaders import read_corrections

        corrections = read_corrections(Path(path))
        with self._writing(expect_texts=True) as writer:
            store_corrected(
                writer, benchmark, name or f"{benchmark}-corrected", corrections, replace
            )
        return writer.changes

    def rename_benchmark(self, old: str, new: str, *, title: str | None = None) -> Changes:
        """Rename a benchmark. Its experiments stay with it."""
        from elevant.ingest.upkeep import rename_benchmark

        with self._writing() as writer:
            rename_benchmark(writer, old, new, title)
        return writer.changes

    def rename_experiment(
        self, old: str, new: str, *, benchmark: str | None = None, title: str | None = None
    ) -> Changes:
        """Rename an experiment on one benchmark, or on all."""
        from elevant.ingest.upkeep import rename_experiment

        with self._writing() as writer:
            rename_experiment(writer, old, new, benchmark, title)
        return writer.changes

    def remove_benchmark(self, name: str, *, with_experiments: bool = False) -> Changes:
        """Remove a benchmark. If it has experiments, `with_experiments` must be set."""
        from elevant.ingest.upkeep import remove_benchmark

        with self._writing() as writer:
            remove_benchmark(writer, name, with_experiments)
        return writer.changes

    def remove_experiment(self, name: str, *, benchmark: str | None = None) -> Changes:
        """Remove an experiment from one benchmark, or from all."""
        from elevant.ingest.upkeep import remove_experiment

        with self._writing() as writer:
            remove_experiment(writer, name, benchmark)
        return writer.changes

    def add_table(
        self, name: str, source: Any, *, encoding: str | None = None, replace: bool = False
    ) -> Changes:
        """Store a data frame, or a CSV or Parquet file, for queries, categories and slices."""
        from elevant.ingest.tables import add_table

        with self._writing() as writer:
            add_table(writer, name, source, encoding, replace)
        return writer.changes

    def remove_table(self, name: str) -> Changes:
        """Remove a table of your own, unless a category or a slice reads it."""
        from elevant.ingest.tables import remove_table

        with self._writing() as writer:
            remove_table(writer, name)
        return writer.changes

    def add_category(self, file: PathLike, *, replace: bool = False) -> Changes:
        """Add an error category: SQL, or its file, that creates a view of `case_id` and `is_error`.

        A view of `case_id` and `slice` is added as a slice.
        """
        from elevant.ingest.sql_sources import read_sql
        from elevant.store.custom_views import add_category

        source, place = read_sql(file)
        with self._writing() as writer:
            add_category(writer, source, place, replace)
        return writer.changes

    def remove_category(self, name: str) -> Changes:
        """Remove a category of your own, unless another one reads it."""
        from elevant.store.custom_views import remove_category

        with self._writing(defer_rules=True) as writer:
            remove_category(writer, name)
        return writer.changes

    def add_tree(self, file: PathLike, *, replace: bool = False) -> Changes:
        """Add a spanning tree: SQL, or its file, for a view of `anaphor_id`, `antecedent_id`."""
        from elevant.ingest.sql_sources import read_sql
        from elevant.store.custom_views import add_category

        source, place = read_sql(file)
        with self._writing() as writer:
            add_category(writer, source, place, replace, is_tree=True)
        return writer.changes

    def remove_tree(self, name: str) -> Changes:
        """Remove a spanning tree of your own."""
        from elevant.store.custom_views import remove_category

        with self._writing(defer_rules=True) as writer:
            remove_category(writer, name, is_tree=True)
        return writer.changes

    # Questions. A `benchmark` or `experiment` that filters is a regular expression.

    def query(
        self,
        sql: str,
        parameters: Parameters = None,
        *,
        unknowns: Unknowns = "ignored",
        tables: Mapping[str, Any] | None = None,
    ) -> Result:
        """Run one query, read-only. Bare view names mean those of the mode `unknowns`.

        `tables` gives names to data frames or files, for this query alone.
        """
        with self._reading(unknowns) as reader:
            if tables is not None:
                from elevant.ingest.tables import lend_tables

                lend_tables(reader.connection, tables)
            return reader.users_query(sql, parameters)

    def results(
        self,
        by: By | None = None,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
        measure: Measure = "standard",
        average: Average = "micro",
        entities: Entities | None = None,
        intervals: bool = False,
        speed: bool = False,
        task: Task | None = None,
        tree: str | None = None,
        slice: str | None = None,
        train: str | None = None,
        k: int | Sequence[int] | None = None,
        pivot: bool = False,
        metric: str | None = None,
        signature: bool = False,
    ) -> Result:
        """Each experiment's score, or a breakdown of it. The arguments are the command's options.

        Where both linkers and resolvers are selected, the rows are the linkers' unless `task` is
        "coreference".
        """
        from elevant.questions.scores import results

        convention = Convention(measure, average, entities)
        asked = ResultsQuestion(
            by, convention, intervals, speed, tree, task, slice, train, cut_offs(k), pivot, metric
        )
        result = self._ask(lambda r: results(r, Selection(benchmark, experiment), asked), unknowns)
        return result._signed() if signature else result

    def errors(
        self,
        category: str | None = None,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
        task: Task | None = None,
        kind: Literal["recall", "precision"] | None = None,
        tree: str | None = None,
        limit: int | None = None,
    ) -> Result:
        """The errors in their context: all, or those of one category or group.

        `kind` and `tree` are for coreference, where a category is a pair of types such as PRO-NAM.
        """
        from elevant.questions.errors import errors

        chosen = Selection(benchmark, experiment)
        return self._ask(
            lambda r: errors(r, chosen, category, kind=kind, tree=tree, task=task, limit=limit),
            unknowns,
        )

    def compare(
        self,
        *experiments: str,
        benchmark: str | Sequence[str] | None = None,
        by: CompareBy | None = None,
        show: Show | None = None,
        category: str | None = None,
        unknowns: Unknowns = "ignored",
        task: Task | None = None,
        tree: str | None = None,
        slice: str | None = None,
        train: str | None = None,
        measure: Measure = "standard",
        average: Average = "micro",
        entities: Entities | None = None,
    ) -> Result:
        """Whether the second of two experiments or groups really differs from the first.

        `show` gives something else: the counts of "changes" by category; the "overlap" of any
        number of experiments; or the errors themselves, of one `category` if that is given.
        `tree` defines the errors of resolvers.
        """
        from elevant.questions.compare import compare

        convention = Convention(measure, average, entities)
        asked = ComparisonQuestion(
            experiments, by, show, category, task, tree, slice, train, convention
        )
        return self._ask(lambda reader: compare(reader, benchmark, asked), unknowns)

    def audit(
        self,
        benchmark: str,
        *,
        kind: Literal["relabel", "add"] | None = None,
        experiment: str | None = None,
    ) -> Result:
        """The labels that most linkers agree are wrong or missing, the likeliest first.

        `experiment` is a regular expression for those that have a say.
        """
        from elevant.questions.audit import audit

        return self._ask(lambda reader: audit(reader, benchmark, kind, experiment))

    def conventions(
        self,
        experiment: str,
        *,
        benchmark: str | None = None,
        show: Measure | None = None,
        entities: Entities | None = None,
        unknowns: Unknowns = "ignored",
    ) -> Result:
        """An experiment's score under every convention.

        `show` gives the mentions that set one measure, for some `entities`, apart from our own.
        """
        from elevant.questions.conventions import conventions

        return self._ask(lambda r: conventions(r, benchmark, experiment, show, entities), unknowns)

    def gains(
        self,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
    ) -> Result:
        """The F1 without each category's errors. The filters are regular expressions."""
        from elevant.questions.priorities import gains

        return self._ask(lambda reader: gains(reader, Selection(benchmark, experiment)), unknowns)

    def curve(
        self,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
    ) -> Result:
        """The score at each threshold of confidence. The filters are regular expressions."""
        from elevant.questions.priorities import curve

        return self._ask(lambda reader: curve(reader, Selection(benchmark, experiment)), unknowns)

    def cluster_scores(
        self,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
    ) -> Result:
        """Score linkers as clusterings: the view `cluster_scores`, with CEAF and CoNLL added."""
        from elevant.questions.clusters import cluster_scores

        return self._ask(lambda r: cluster_scores(r, Selection(benchmark, experiment)), unknowns)

    def article(
        self,
        article_id: str | int,
        *experiments: str,
        benchmark: str | None = None,
        unknowns: Unknowns = "ignored",
        part: int = 1,
    ) -> Excerpt:
        """An article with its labels and the predictions of one or two linkers, for a notebook.

        A long text is shown in parts.
        """
        from elevant.questions.excerpts import article

        with self._reading(unknowns) as reader:
            return article(reader, str(article_id), experiments, benchmark, part)

    def document(
        self, article_id: str | int, *experiments: str, benchmark: str | None = None, part: int = 1
    ) -> Excerpt:
        """A coreference document with the errors of one or two resolvers, for a notebook."""
        from elevant.questions.excerpts import document

        with self._reading() as reader:
            return document(reader, str(article_id), experiments, benchmark, part)

    def signature(self, benchmark: str, *, unknowns: Unknowns = "ignored") -> str:
        """One line with the benchmark's hash, the rules, the KB and the version."""
        from elevant.questions.signatures import signatures
        from elevant.store.names import benchmark_key

        with self._reading(unknowns) as reader:
            benchmark_key(reader.connection, benchmark)
            return signatures(reader)[benchmark]

    def score(
        self,
        gold: "Source",
        predicted: "Source",
        *,
        unknowns: Unknowns = "ignored",
        measure: Measure = "standard",
        average: Average = "micro",
        entities: Entities | None = None,
        labels_unknowns: bool = True,
        gold_options: "SourceOptions | None" = None,
        **options: Unpack["OutputOptions"],
    ) -> Result:
        """Score two files, or records, with this workspace's KB if it has one. Nothing is stored.

        `gold` may be a stored benchmark's name. The `options` are those of `add_experiment`.
        `texts`, `split`, `lenient`, `custom_kb` and `types` hold for both sides, and `gold_options`
        has any for the gold side alone.
        Warnings go to Python's `warnings`.
        """
        from elevant.questions.scores import new_scores
        from elevant.workspace.file_scores import trying

        convention = Convention(measure, average, entities)
        trial = trying(
            self, gold, predicted, unknowns, labels_unknowns, gold_options, options, convention
        )
        with trial as (reader, changes):
            scores = new_scores(reader, changes, convention)._settled()
        warn_of([*changes.warnings, *(c for c in scores.caveats if c not in scores._told)])
        return scores

    @staticmethod
    def check(source: "Source", **options: Unpack["SourceOptions"]) -> Result:
        """List what is wrong or suspect in a benchmark. The `options` are `add_benchmark`'s."""
        from elevant.ingest.options import checked_options
        from elevant.ingest.sources import read_source
        from elevant.ingest.suspects import as_result, find_suspects

        chosen = checked_options(options)
        return as_result(find_suspects(read_source(source, "labels", chosen), chosen))

    # Writing files.

    def export(
        self,
        folder: PathLike,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
        raw: bool = False,
        signature: bool = False,
        replace: bool = False,
    ) -> list[Path]:
        """Write each category's errors and each score table as CSV.

        Text that a spreadsheet would run as a formula gets a leading ', unless `raw` is set.
        """
        from elevant.questions.csv_export import export_csv

        selection = Selection(benchmark, experiment)
        with self._reading(unknowns) as reader:
            written = export_csv(reader, selection, Path(folder), raw, signature, replace)
        warn_of(written.caveats)
        return written.paths

    def export_results(
        self,
        folder: PathLike,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        replace: bool = False,
    ) -> list[Path]:
        """Write each experiment's figures as ELEVANT's `eval_results.json`."""
        from elevant.questions.eval_results import export_eval_results

        with self._reading() as reader:
            written = export_eval_results(
                reader, Selection(benchmark, experiment), Path(folder), replace
            )
        warn_of(written.caveats)
        return written.paths

    def export_benchmark(
        self, name: str, path: PathLike, *, output_format: str | None = None, replace: bool = False
    ) -> None:
        """Write a benchmark as "nif", "simple-jsonl" or "elevant-jsonl".

        By default the file's name tells the format.
        """
        from elevant.ingest.corpus_files import chosen_format, write_corpus
        from elevant.ingest.stored_corpora import stored_benchmark

        form = chosen_format(Path(path), output_format)
        with self._reading() as reader:
            resolved = form == "elevant-jsonl"
            corpus = stored_benchmark(reader.connection, name, resolved=resolved, kept_only=True)
        write_corpus(corpus, "labels", Path(path), form, replace=replace)

    def export_experiment(
        self,
        name: str,
        path: PathLike,
        *,
        benchmark: str | None = None,
        output_format: str | None = None,
        replace: bool = False,
    ) -> None:
        """Write a system's output, as `export_benchmark` writes a benchmark."""
        from elevant.ingest.corpus_files import chosen_format, write_corpus
        from elevant.ingest.stored_corpora import stored_experiment

        form = chosen_format(Path(path), output_format)
        with self._reading() as reader:
            resolved = form == "elevant-jsonl"
            corpus = stored_experiment(reader.connection, name, benchmark, resolved=resolved)
        write_corpus(corpus, "predictions", Path(path), form, replace=replace)

    def write_coref(
        self,
        file: PathLike,
        *,
        benchmark: str,
        experiment: str | None = None,
        output_format: CorefFormat | None = None,
        replace: bool = False,
        lenient: bool = False,
    ) -> Changes:
        """Write a benchmark's coreference key to a file, or an experiment's response or links.

        By default the file's name tells the format, and any other name gives CoNLL-2012.
        Mentions that the format cannot hold are refused, or with `lenient` changed or left out.
        """
        from elevant.ingest.coref.document_files import write_documents
        from elevant.ingest.coref.stored_documents import stored_documents

        with self._reading() as reader:
            documents = stored_documents(reader.connection, benchmark, experiment)
            key = stored_documents(reader.connection, benchmark) if experiment else documents
        return write_documents(
            documents, key, Path(file), output_format, replace=replace, lenient=lenient
        )

    # The knowledge base.

    def load_kb(
        self, path: PathLike, *, language: str | None = None, type_roots: str | Sequence[str] = ()
    ) -> Changes:
        """Replace the knowledge base, and rescore everything.

        `path` is an ontology, a folder of TSV files, an ELEVANT data folder, or the file that a
        build made. `language` is that of an ontology's names. `type_roots` are the entities whose
        descendants are scored as types, by id or by name.
        """
        from elevant.kb.sources import load_kb

        roots = [type_roots] if isinstance(type_roots, str) else list(type_roots)
        with self._writing() as writer:
            load_kb(writer, Path(path), language, roots)
        return writer.changes

    def sync_kb(
        self,
        *,
        types: PathLike | None = None,
        corrections: PathLike | None = None,
        wikidata_url: str = WIKIDATA_URL,
        wikipedia_url: str = WIKIPEDIA_URL,
        sparql_url: str | None = SPARQL_URL,
        contact: str = "",
        cache: PathLike | None = None,
        refresh: bool = False,
        send_texts: bool = False,
    ) -> Changes:
        """Look up over the network what the workspace mentions and its KB lacks, and rescore.

        It sends ids and titles, and the mention texts of benchmarks that came from `fetch`, or with
        `send_texts` those of all. With `sparql_url=None`, demonyms and candidates are left out.
        """
        from elevant.kb.type_rules import read_rules
        from elevant.workspace.kb_syncs import sync

        rules = read_rules(_path(types), _path(corrections))
        urls = wikidata_url, wikipedia_url, sparql_url
        return sync(self, rules, urls, contact, _path(cache), refresh, send_texts)

    def build_kb(
        self,
        paths: PathLike | Iterable[PathLike] = (),
        *,
        download: bool = False,
        types: PathLike | None = None,
        corrections: PathLike | None = None,
        work_dir: PathLike | None = None,
        jobs: int | None = None,
        dumps_url: str = DUMPS_URL,
        contact: str = "",
        only: Literal["titles"] | None = None,
        language: str | None = None,
    ) -> Changes:
        """Replace the knowledge base by one made from dumps, and rescore everything.

        `download=True` fetches the dumps over the network first, for the Wikipedia in `language`,
        by default English. `only="titles"` takes just its three SQL dumps. With only `types` or
        `corrections`, the types of the present knowledge base are derived anew.
        """
        from elevant.kb.type_rules import read_rules
        from elevant.workspace.kb_builds import build

        given = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
        rules, url = read_rules(_path(types), _path(corrections)), dumps_url if download else None
        return build(self, given, rules, url, contact, _path(work_dir), jobs, only, language)

    def export_kb(
        self, folder: PathLike, *, whole: bool = False, replace: bool = False
    ) -> list[Path]:
        """Write the workspace's rows of the knowledge base as TSV files, and return their paths.

        With `whole=True`, all rows of a large knowledge base are written.
        """
        from elevant.kb.export import export_kb

        with self._reading() as reader:
            return export_kb(reader.connection, Path(folder), whole=whole, replace=replace)

    def kb_info(self, entity: str | None = None) -> Result:
        """The origin, size and coverage of the knowledge base, or what it holds on one entity."""
        from elevant.questions.kb_info import kb_info

        with self._reading() as reader:
            return kb_info(reader, self.path, entity)

    # Running linkers and resolvers.

    def link(
        self,
        linker: "LinkerSource",
        *,
        benchmark: str | Sequence[str],
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        gold_mentions: bool = False,
        replace: bool = False,
        restart: bool = False,
        resume: bool = False,
        skip_failed: bool = False,
        **options: Unpack["Options"],
    ) -> Changes:
        """Run a linker on one or several benchmarks, and add and score its output.

        `linker` is a name, `module:function`, or a function from a text to mentions. After a
        failure, `resume` goes on where it stopped and `restart` starts over. One of them is needed
        unless the linker is known to be unchanged. `skip_failed` leaves out the articles that a
        service fails on, whose labels then count as missed. The `options` are those of the
        command: `model`, `url`, `language`, `threshold`, `prompt` (a file, or the prompt itself),
        `temperature`, `max_tokens`, `max_chars`, `jobs`, `timeout`, `retries`, `coref` and
        `coref_model`.
        """
        from elevant.workspace.linker_runs import Plan, link_benchmarks

        benchmarks = [benchmark] if isinstance(benchmark, str) else benchmark
        plan = Plan(
            linker,
            benchmarks,
            options,
            name,
            title,
            description,
            gold_mentions,
            replace,
            restart,
            skip_failed,
            resume,
        )
        notes: list[str] = []
        changes = link_benchmarks(self, plan, self._notify or notes.append)
        changes.notes[:0] = notes
        return changes

    def link_text(
        self,
        linker: "LinkerSource",
        texts: str | Iterable[str],
        *,
        restart: bool = False,
        resume: bool = False,
        **options: Unpack["Options"],
    ) -> "list[Article]":
        """Link one or several texts, and return an `Article` for each. Nothing is stored.

        The other arguments mean what they do in `link`.
        """
        from elevant.core.records import Article
        from elevant.linkers.plain_texts import link_texts
        from elevant.linkers.registry import Context

        listed = [texts] if isinstance(texts, str) else texts
        articles = [Article(text, source=f"text {n}") for n, text in enumerate(listed, start=1)]
        context = Context(self._kb(), options, warnings.warn, resume=resume, restart=restart)
        return link_texts(linker, articles, context, self._progress).articles

    def resolve(
        self,
        resolver: str,
        *,
        benchmark: str,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        gold_mentions: bool = False,
        keep_singletons: bool = False,
        match: "Match | None" = None,
        singletons: "Singletons | None" = None,
        output: PathLike | None = None,
        antecedents: PathLike | None = None,
        spacy_model: str = DEFAULT_MODEL,
        replace: bool = False,
        **options: Unpack["ResolverOptions"],
    ) -> Changes:
        """Run `multigraph` or `pair` on a benchmark, and add and score its output.

        The `options` of `multigraph` are `rules` (files, or rules themselves), `weights` (by a
        rule's name) and `drop` (names). Those of `pair` are `model` and `features`. `output` and
        `antecedents` are files to write the clusters to, as CoNLL-2012, and the links.
        """
        from elevant.core.records import Metadata
        from elevant.ingest.options import OutputOptions, checked_options
        from elevant.workspace.resolver_runs import Run, resolve_benchmark

        run = Run(spacy_model, replace, gold_mentions, keep_singletons, output, antecedents)
        about = Metadata(title=title, description=description)
        scoring = checked_options(OutputOptions(match=match, singletons=singletons))
        return resolve_benchmark(self, resolver, options, run, benchmark, name, about, scoring)

    def resolve_text(
        self,
        resolver: str,
        texts: str | Iterable[str],
        *,
        keep_singletons: bool = False,
        output: PathLike | None = None,
        antecedents: PathLike | None = None,
        spacy_model: str = DEFAULT_MODEL,
        replace: bool = False,
        **options: Unpack["ResolverOptions"],
    ) -> list[dict[str, Any]]:
        """Resolve one or several texts, and return a row for each mention. Nothing is stored.

        A row has `article_id` (the text's number), `cluster`, `start_char`, `end_char`, `text`,
        `antecedent` and `rules`. The other arguments are those of `resolve`.
        """
        from elevant.workspace.resolver_runs import Run, resolve_texts

        run = Run(spacy_model, replace, False, keep_singletons, output, antecedents)
        return resolve_texts(self, resolver, options, run, texts)

    def train_resolver(
        self,
        resolver: str,
        *,
        benchmark: str,
        model: PathLike,
        features: "Sources[Feature]" = (),
        gold_mentions: bool = False,
        epochs: int = 5,
        seed: int = 0,
        spacy_model: str = DEFAULT_MODEL,
        replace: bool = False,
    ) -> Changes:
        """Train `pair` on a benchmark, and write its model to the file `model`.

        `features` are files of your own features, or features themselves.
        """
        from elevant.workspace.resolver_runs import Run, train

        run = Run(spacy_model, replace, gold_mentions)
        return train(self, resolver, run, benchmark, model, features, epochs, seed)


def _path(given: PathLike | None) -> Path | None:
    return None if given is None else Path(given)
