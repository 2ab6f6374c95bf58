"""Writes documents as rows of the raw tables into shards: a Parquet file for each table and unit of work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpusdx_ingest._base import Document, Finding, InputError, limits, storable
from corpusdx_ingest._files import Source, encoding_findings, sha256
from corpusdx_ingest._ids import Link

LinkParser = Callable[[str, str], Link | None]
"""From an identifier field and a label to the link."""

_TYPES = {"": pa.string(), "int": pa.int32(), "bigint": pa.int64(), "boolean": pa.bool_()}
_COLUMNS = {
    "documents": """document_key:bigint corpus split document_id has_own_id:boolean is_sentence:boolean pmid
        pmcid doi alias year:int journal passages:int sentences:int text token_text text_hash:bigint file
        line:int file_order:int document_order:bigint original_split""",
    "passages": "document_key:bigint corpus passage_index:int passage_type span_start:int span_end:int",
    "annotations": """document_key:bigint annotation_index:int corpus split label mention span_start:int
        span_end:int fragments:int source_link link is_part:boolean is_aligned:boolean
        cuts_word:boolean file line:int""",
    "fragments": """document_key:bigint annotation_index:int corpus fragment_index:int span_start:int
        span_end:int""",
    "link_identifiers": """corpus link concept_link identifier_index:int identifier resource is_nil:boolean
        join_kind match_type""",
    "findings": "input_kind input_name split kind severity message file line:int document_id",
    "input_files": "input_kind input_name split file format bytes:bigint sha256",
}
SCHEMAS = {
    table: pa.schema([(name, _TYPES[kind]) for name, _, kind in (c.partition(":") for c in columns.split())])
    for table, columns in _COLUMNS.items()
}
_SELDOM_REPEATED = {"text", "token_text", "document_id", "pmid"}
_STRINGS = (pa.string(), pa.dictionary(pa.int32(), pa.string()))
_BATCH_ROWS = 100_000
_BATCH_CHARACTERS = 16 * 2**20
_MOST_LINKS_REMEMBERED = 500_000


@dataclass(frozen=True)
class Staged:
    """A corpus as finished shards: `folder/TABLE/*.parquet`."""

    corpus: str
    folder: Path
    formats: list[str]
    splits: list[str]
    reader: Mapping[str, Any]
    id_type: str | None = None


def hash64(text: str | bytes) -> int:
    """A 63-bit hash that is the same on every machine."""
    data = text.encode() if isinstance(text, str) else text
    return int.from_bytes(blake2b(data, digest_size=8).digest()) >> 1


def document_key(corpus: str, split: str, file_order: int, order: int) -> int:
    return hash64(f"{corpus}/{split}/{file_order}/{order}")


def shard_paths(folder: Path, table: str) -> list[str]:
    return sorted(str(path) for path in (folder / table).glob("*.parquet"))


def _token_text(document: Document) -> str | None:
    """The passages with a space between them, if the text itself would give other tokens."""
    text, end, differs = document.text, 0, False
    for index, passage in enumerate(document.passages):
        gap = text[end : passage.start]
        differs = differs or bool(gap.strip()) or bool(index and not gap)
        end = passage.end
    if differs or text[end:].strip():
        return " ".join(text[passage.start : passage.end] for passage in document.passages)
    return None


def array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        # A file name that is not UTF-8, or an id made from it.
        return pa.array([text and storable(text) for text in values], kind)


def _year(text: str | None) -> int | None:
    return int(text) if text and len(text) == 4 and text.isdecimal() else None


class ShardWriter:
    """Writes one unit's shards. Use it in a `with` block. A table with no rows gets no file."""

    def __init__(self, folder: Path, name: str, corpus: str, parse_link: LinkParser) -> None:
        self._folder, self._name, self.corpus, self._parse = folder, name, corpus, parse_link
        self._rows: dict[str, list[tuple[object, ...]]] = {table: [] for table in SCHEMAS}
        self._writers: dict[str, pq.ParquetWriter] = {}
        self._links: dict[tuple[str, str], str | None] = {}
        self._links_written: set[str] = set()
        self._characters = self._whole_tables = 0
        self.link_findings: list[Finding] = []
        """Findings about identifier fields, each at the first place where its field occurs."""

    def __enter__(self) -> "ShardWriter":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self._flush()
        finally:
            for writer in self._writers.values():
                writer.close()

    def _open(self, table: str, name: str, schema: pa.Schema) -> pq.ParquetWriter:
        (self._folder / table).mkdir(exist_ok=True)
        repetitive = [one.name for one in schema if one.type in _STRINGS and one.name not in _SELDOM_REPEATED]
        path = self._folder / table / f"{name}.parquet"
        # Packing the texts takes longer than writing them as they are.
        packing = {name: "none" if name == "text" else "snappy" for name in schema.names}
        return pq.ParquetWriter(
            path,
            schema,
            write_statistics=False,
            store_schema=False,
            use_dictionary=repetitive,
            compression=packing,
        )

    def _flush(self) -> None:
        for table, rows in self._rows.items():
            if not rows:
                continue
            schema = SCHEMAS[table]
            columns = zip(zip(*rows, strict=True), schema, strict=True)
            batch = pa.table([array(values, field.type) for values, field in columns], schema=schema)
            if table not in self._writers:
                self._writers[table] = self._open(table, self._name, schema)
            self._writers[table].write_table(batch)
            rows.clear()
        self._characters = 0
        if len(self._links) > _MOST_LINKS_REMEMBERED:
            self._links.clear()
            self._links_written.clear()

    def link(self, field: str | None, label: str, *place: Any) -> str | None:
        """Store the field's identifiers and return its link. `place` is the file, line and document id."""
        if not field:
            return None
        if (field, label) in self._links:
            return self._links[field, label]
        link = self._parse(field, label)
        if link and len(link.identifiers) > limits.LINK_IDENTIFIERS:
            cause = f"the link has more than {limits.LINK_IDENTIFIERS:,} identifiers, which is the limit."
            raise InputError(place[0], place[1], cause)
        self.link_findings.extend(
            Finding(kind, severity, message, *place)
            for kind, severity, message in (link.problems if link else ())
        )
        if link and link.link not in self._links_written:
            self._links_written.add(link.link)
            self._rows["link_identifiers"].extend(
                (self.corpus, link.link, link.concept_link, index, *identifier)
                for index, identifier in enumerate(link.identifiers)
            )
        self._links[field, label] = canonical = link.link if link else None
        return canonical

    def add_document(
        self,
        document: Document,
        article: Mapping[str, str],
        split: str,
        file: str,
        file_order: int,
        order: int,
    ) -> None:
        corpus, rows, links, text = self.corpus, self._rows, self._links, document.text
        key = document_key(corpus, split, file_order, order)
        rows["documents"].append((
            key, corpus, split, document.id, document.has_own_id, document.is_sentence,
            article.get("pmid"), article.get("pmcid"), article.get("doi"), article.get("alias"),
            _year(document.infons.get("year")), document.infons.get("journal") or None,
            len(document.passages), document.sentences, text, _token_text(document), hash64(text),
            document.file or file, document.line, file_order, order, split,
        ))  # fmt: skip
        for index, passage in enumerate(document.passages):
            rows["passages"].append((key, corpus, index, passage.type, passage.start, passage.end))
        add = rows["annotations"].append
        size, edges = len(text), {passage.start for passage in document.passages}
        for index, annotation in enumerate(document.annotations):
            label, field, fragments = annotation.label, annotation.link, annotation.fragments
            start, end = fragments[0]
            if len(fragments) > 1:
                start, end = min(start for start, _ in fragments), max(end for _, end in fragments)
                rows["fragments"].extend((key, index, corpus, n, *span) for n, span in enumerate(fragments))
            cuts = (0 < start < size and text[start - 1 : start + 1].isalnum() and start not in edges) or (
                0 < end < size and text[end - 1 : end + 1].isalnum() and end not in edges
            )
            link = None
            if field:
                try:
                    link = links[field, label]
                except KeyError:
                    link = self.link(field, label, annotation.file or file, annotation.line, document.id)
            add((
                key, index, corpus, split, label, annotation.text, start, end, len(fragments), field, link,
                annotation.is_part, annotation.is_aligned, cuts, annotation.file or file, annotation.line,
            ))  # fmt: skip
        self._characters += len(text)
        if (
            self._characters > _BATCH_CHARACTERS
            or len(rows["annotations"]) + len(rows["passages"]) > _BATCH_ROWS
        ):
            self._flush()

    def add_table(self, table: str, columns: Mapping[str, Any]) -> None:
        """Write many rows at once, given as a list or an array for each column."""
        arrays = {
            field.name: values
            if isinstance(values := columns[field.name], pa.Array)
            else array(values, field.type)
            for field in SCHEMAS[table]
        }
        rows = pa.table(arrays)
        self._whole_tables += 1
        with self._open(table, f"{self._name}-{self._whole_tables:03}", rows.schema) as writer:
            writer.write_table(rows)

    def add_findings(self, findings: Iterable[Finding], split: str | None) -> None:
        self._rows["findings"].extend(("corpus", self.corpus, split, *finding) for finding in findings)

    def add_file(self, source: Source, kind: str, split: str | None) -> None:
        size, digest = source.path.stat().st_size, sha256(source.path)
        self._rows["input_files"].append(("corpus", self.corpus, split, source.name, kind, size, digest))
        self.add_findings(encoding_findings(source), split)
