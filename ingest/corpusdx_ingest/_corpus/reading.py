"""Reads the files of one unit of work, and writes their shards."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Document, Finding, InputError
from corpusdx_ingest._corpus.articles import ArticleRules
from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._corpus.repeated_findings import RepeatedFindings
from corpusdx_ingest._corpus.shards import LinkParser, ShardWriter
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._corpus.work_units import SPLITTABLE, Unit
from corpusdx_ingest._formats import ReadContext
from corpusdx_ingest._ids import parse_link

TWO_FORMATS = "Choose one with --format, or name only the files that you want."
TWO_VERSIONS = (
    "one may be another version, or a system's predictions. Name only the folder or the files that you want; "
    "files named one by one are all loaded."
)
ARRAY_BYTES = 2**20
"""Below this, the fast PubTator reader saves less than it takes to set up."""
_FEWEST_ANNOTATIONS_OF_A_COPY = 5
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

    def add(self, later: "Outcome") -> None:
        self.errors += later.errors
        self.emptied += later.emptied
        self.documents += later.documents
        self.unmapped += later.unmapped
        self.companions |= later.companions
        self.notes.add(later.notes)


class _Read(NamedTuple):
    file: CorpusFile
    order: int
    document: Document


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


def _read_file(job: Job, file: CorpusFile, shards: ShardWriter, outcome: Outcome) -> Iterator[_Read]:
    # A copy, so that the plan does not keep each file's cached head in memory.
    source = replace(file.source)
    peers = [(table.source, table.split == file.split) for table in job.tables]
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
        yield _Read(file, order, document)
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


def _refuse_copy(file: CorpusFile, earlier: CorpusFile, repeats: int) -> None:
    if earlier.format != file.format:
        cause = f"holds the annotations of {earlier.source.name} in another format. {TWO_FORMATS}"
        raise InputError(file.source.name, None, cause)
    if repeats >= _FEWEST_ANNOTATIONS_OF_A_COPY and not (file.is_named and earlier.is_named):
        cause = f"repeats {repeats:,} annotations of {earlier.source.name}: {TWO_VERSIONS}"
        raise InputError(file.source.name, None, cause)


def _merge(layers: list[_Read], shards: ShardWriter) -> _Read:
    """Merge the annotation files of one text into one document."""
    first = layers[0]
    seen: dict[object, CorpusFile] = {}
    for file, _, document in layers:
        repeats = []
        for annotation in document.annotations:
            annotation.file = annotation.file or file.source.name
            earlier = seen.setdefault((annotation.label, annotation.link, *annotation.fragments), file)
            if earlier is not file:
                repeats.append((annotation, earlier))
        if len(repeats) > len(document.annotations) / 2:
            _refuse_copy(file, repeats[0][1], len(repeats))
        for annotation, earlier in repeats:
            message = f"{annotation.text!r} is also annotated in {earlier.source.name}, and counts twice."
            place = (annotation.file, annotation.line, document.id)
            shards.add_findings([Finding("annotation_in_two_files", "warning", message, *place)], file.split)
        if document is not first.document:
            first.document.annotations += document.annotations
    return first


def _read_group(job: Job, group: list[CorpusFile], shards: ShardWriter, outcome: Outcome) -> Iterator[_Read]:
    if len(group) == 1:
        yield from _read_file(job, group[0], shards, outcome)
        return
    by_text: dict[object, list[_Read]] = {}
    for file in group:
        try:
            for read in _read_file(job, file, shards, outcome):
                by_text.setdefault(
                    (read.document.file or file.order, read.document.text, read.order), []
                ).append(read)
        except InputError as error:
            outcome.errors.append(error)
    for layers in by_text.values():
        yield _merge(layers, shards)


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
