"""Reads the files of one unit of work, and writes their shards."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._corpus.articles import ArticleRules
from corpusdx_ingest._corpus.layers import Layer, Tally, merge
from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._corpus.repeated_findings import RepeatedFindings
from corpusdx_ingest._corpus.shards import LinkParser, ShardWriter
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._corpus.work_units import SPLITTABLE, Unit
from corpusdx_ingest._formats import ReadContext
from corpusdx_ingest._ids import parse_link

ARRAY_BYTES = 2**20
"""Below this, the fast PubTator reader saves less than it takes to set up."""
_MOST_LINKS_REMEMBERED = 2**16


@dataclass(frozen=True)
class Job:
    """What all units of a corpus share."""

    corpus: str
    folder: Path
    options: dict[str, Any]
    articles: ArticleRules
    texts: TextIndex
    tables: tuple[CorpusFile, ...] = ()
    """The corpus's tables of spans, which may share their texts."""

    @cached_property
    def parse_link(self) -> LinkParser:
        """`parse_link` with a cache, which lasts for all the units that one process reads."""
        return lru_cache(_MOST_LINKS_REMEMBERED)(partial(parse_link, options=self.options))


@dataclass
class Outcome:
    errors: list[InputError] = field(default_factory=list)
    emptied: list[InputError] = field(default_factory=list)
    """Why files gave no document on purpose."""
    documents: int = 0
    unmapped: int = 0
    """The documents that the id map does not know."""
    companions: set[str] = field(default_factory=set)
    """The texts and other files that readers opened beside the planned ones."""
    notes: RepeatedFindings = field(default_factory=RepeatedFindings)
    layers: Tally = field(default_factory=Tally)

    def add(self, later: "Outcome") -> None:
        self.errors += later.errors
        self.emptied += later.emptied
        self.documents += later.documents
        self.unmapped += later.unmapped
        self.companions |= later.companions
        self.notes.add(later.notes)
        self.layers.add(later.layers)


def _take_findings(context: ReadContext, file: CorpusFile, shards: ShardWriter, outcome: Outcome) -> None:
    shards.add_findings((one for one in context._findings if not outcome.notes.take(one, file)), file.split)
    context._findings.clear()


def _take_link_findings(file: CorpusFile, shards: ShardWriter, outcome: Outcome) -> None:
    for finding in shards.link_findings:
        outcome.notes.keep_first((finding.kind, finding.message), finding, file.split)
    shards.link_findings.clear()


def _finish_file(context: ReadContext, file: CorpusFile, shards: ShardWriter, outcome: Outcome) -> None:
    _take_findings(context, file, shards, outcome)
    if file.is_first_part:
        shards.add_file(context.source, file.format, file.split)
    for companion in context.companions:
        if companion.name not in outcome.companions:
            outcome.companions.add(companion.name)
            shards.add_file(companion, "companion", file.split)


def _identify(job: Job, document: Document, file: CorpusFile, outcome: Outcome) -> dict[str, str]:
    """Count the document, and return the ids of its article."""
    article = job.articles.identify(document, file.source.name)
    if job.articles.id_map and not job.articles.is_mapped(article):
        outcome.unmapped += 1
    outcome.documents += 1
    outcome.notes.documents[file.order] += 1
    return article


def _documents(file: CorpusFile, context: ReadContext, outcome: Outcome) -> Iterator[Document]:
    try:
        yield from _formats.read(_formats.formats()[file.format], context.source, context)
    except _formats.NothingLeftError as error:
        outcome.emptied.append(error)


def _read_file(job: Job, file: CorpusFile, shards: ShardWriter, outcome: Outcome) -> Iterator[Layer]:
    # A copy, so that the plan does not keep each file's cached head in memory.
    source = replace(file.source)
    peers = [(table.source, (table.fold, table.split) == (file.fold, file.split)) for table in job.tables]
    around = {"find_text": job.texts.find, "other_files": job.texts, "peers": peers}
    context = ReadContext(source, job.options | around)
    for position, document in enumerate(_documents(file, context, outcome)):
        if file.label:
            for annotation in document.annotations:
                annotation.label = file.label
        if context._findings:
            _take_findings(context, file, shards, outcome)
        # A part of a file knows its lines, but not how many documents come before it.
        order = document.line if file.format == SPLITTABLE and document.line else position
        yield Layer(file, order, document)
    _finish_file(context, file, shards, outcome)


def _read_arrays(job: Job, file: CorpusFile, shards: ShardWriter, outcome: Outcome) -> bool:
    """Try the fast PubTator reader. Returns False, with nothing written, if the file does not suit it."""
    if file.format != SPLITTABLE or file.size < ARRAY_BYTES:
        return False
    from corpusdx_ingest._corpus.array_rows import add_arrays
    from corpusdx_ingest._formats import pubtator, pubtator_arrays

    context = ReadContext(replace(file.source), job.options)
    if not (columns := pubtator_arrays.read(context.source, context)):
        return False
    documents, mentions = columns
    articles = [_identify(job, pubtator.empty_document(name), file, outcome) for name in documents.ids]
    add_arrays(shards, file, documents, mentions, articles)
    _take_link_findings(file, shards, outcome)
    _finish_file(context, file, shards, outcome)
    return True


def _read_group(job: Job, group: list[CorpusFile], shards: ShardWriter, outcome: Outcome) -> Iterator[Layer]:
    if len(group) == 1:
        yield from _read_file(job, group[0], shards, outcome)
        return
    by_text: dict[object, list[Layer]] = {}
    for file in group:
        try:
            for read in _read_file(job, file, shards, outcome):
                by_text.setdefault(
                    (read.document.file or file.order, read.document.text, read.order), []
                ).append(read)
        except InputError as error:
            outcome.errors.append(error)
    for layers in by_text.values():
        shards.add_findings(merge(layers, job.options, outcome.layers), group[0].split)
        yield layers[0]


def read_unit(job: Job, unit: Unit) -> Outcome:
    outcome = Outcome(notes=RepeatedFindings(bool(job.options.get("list_quirks"))))
    with ShardWriter(job.folder, unit.name, job.corpus, job.parse_link) as shards:
        for group in unit.groups:
            try:
                if _read_arrays(job, group[0], shards, outcome):
                    continue
                for file, order, document in _read_group(job, group, shards, outcome):
                    article = _identify(job, document, file, outcome)
                    shards.add_document(document, article, file.split, file.source.name, file.order, order)
                    _take_link_findings(file, shards, outcome)
            except InputError as error:
                outcome.errors.append(error)
    return outcome
