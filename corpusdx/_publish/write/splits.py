"""Writes each split through a format's writer, and keeps account of what is written and lost."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import IO

from corpusdx._decide import Row, ScopedWarehouse
from corpusdx._publish.write.documents import leave_out
from corpusdx._publish.write.names import UniqueNames, fitted, fitted_labels
from corpusdx._publish.write.reading import Stored, stored_documents
from corpusdx_ingest._base import Annotation, Document
from corpusdx_ingest._corpus import MANIFEST, ids_in_name, in_order
from corpusdx_ingest._formats import LOSSES, UNFIT_IN_FILE_NAMES, SourcedDocument, Writer


def _place(annotation: Annotation) -> Row:
    return {"label": annotation.label, "mention": annotation.text, "spans": annotation.fragments}


class SplitWriter:
    """Writes the chosen documents in one format."""

    def __init__(self, scoped: ScopedWarehouse, writer: Writer, *, is_mixed: bool) -> None:
        """`is_mixed` says that splits or corpora are put together, so that equal ids must be told apart."""
        self._scoped, self._writer, self._is_mixed = scoped, writer, is_mixed
        pairs = scoped.con.execute(
            "select distinct corpus, label from annotated_labels order by all"
        ).fetchall()
        labels = "select label from annotated_labels union select label from written order by label"
        self._labels = fitted_labels(scoped.column(labels), writer.unfit_in_labels)
        self.annotated_labels = {
            corpus: sorted(self._labels[label] for _, label in own)
            for corpus, own in groupby(pairs, lambda pair: pair[0])
        }
        self._ids = self._unique_ids()
        self._lost: dict[str, list[Annotation]] = {}
        self._losses: Counter[str] = Counter()
        self._empty: list[int] = []

    def _unique_ids(self) -> UniqueNames:
        coming = self._scoped.column("select distinct document_id from chosen")
        unfit = self._writer.unfit_in_ids
        return UniqueNames((fitted(name, unfit) for name in coming), are_files=not self._writer.suffix)

    def _lose(self, kind: str, document: Document, annotation: Annotation | None = None) -> None:
        lost = self._lost.setdefault(kind, [])
        if annotation:
            lost.append(annotation)

    def _fit(self, stored: Stored) -> SourcedDocument:
        """Give the document an id and labels that the format can hold."""
        document, writer = stored.document, self._writer
        name = fitted(document.id, writer.unfit_in_ids)
        # A corpus that is only converted keeps its repeated ids, and with them what `check` finds in it.
        if self._is_mixed or not writer.suffix or name != document.id or not document.has_own_id:
            name = self._ids.take(name)
        if name != document.id and document.has_own_id:
            self._lose("id", document)
        if not writer.holds_articles and set(document.infons.values()) - {name, *ids_in_name(name).values()}:
            self._lose("article", document)
        document.id, document.has_own_id = name, not stored.is_unnamed
        document.annotated_labels = self.annotated_labels.get(document.source, [])
        for annotation in document.annotations:
            if (label := self._labels[annotation.label]) != annotation.label:
                annotation.label = label
                self._lose("label", document, annotation)
        for annotation in stored.with_remarks if writer.holds_links else ():
            self._lose("link_remarks", document, annotation)
        return document

    def _accounted(
        self, documents: Iterable[Stored], totals: Row, listing: IO[str]
    ) -> Iterator[SourcedDocument]:
        """Yield the documents. A writer has reported all of one's losses when it asks for the next."""
        for stored in documents:
            self._lost, source_id = {}, stored.document.id
            yield (document := self._fit(stored))
            dropped = {
                id(one) for kind, lost in self._lost.items() if LOSSES[kind].is_dropped for one in lost
            }
            lost = {
                kind: [one for one in lost if LOSSES[kind].is_dropped or id(one) not in dropped]
                for kind, lost in self._lost.items()
            }
            lost = {kind: own for kind, own in lost.items() if own or LOSSES[kind].unit == "documents"}
            self._losses.update({kind: len(own) or 1 for kind, own in lost.items()})
            if "empty_document" in lost:
                self._empty.append(stored.key)
                continue
            totals["documents"] += 1
            totals["annotations"] += len(document.annotations) - len(dropped)
            entry = {
                "split": stored.split,
                "id": document.id,
                "source": document.source,
                "source_split": stored.source_split,
                "source_id": source_id,
                **document.infons,
                "annotated_labels": document.annotated_labels,
                "losses": {kind: list(map(_place, own)) for kind, own in lost.items()},
            }
            listing.write(json.dumps(entry, ensure_ascii=False) + "\n")

    def file_names(self) -> dict[str, str]:
        """The name of each split's file or folder, in the order of the splits."""
        splits = in_order(
            self._scoped.column("select split from chosen group by split order by min(place), split")
        )
        stems = [fitted(split, UNFIT_IN_FILE_NAMES) for split in splits]
        names = UniqueNames(stems, are_files=True)
        names.take(MANIFEST.removesuffix(self._writer.suffix))
        return {
            split: names.take(stem) + self._writer.suffix for split, stem in zip(splits, stems, strict=True)
        }

    def write(self, folder: Path, files: dict[str, str], listing: IO[str]) -> list[Row]:
        """Write the splits into `folder`, and return a row for each that has a document.

        `listing` gets a line of JSON for each document, with what it lost.
        """
        written = []
        for split, documents in groupby(
            stored_documents(self._scoped.con, list(files)), lambda one: one.split
        ):
            if not self._is_mixed and not self._writer.suffix:
                self._ids = self._unique_ids()
            totals: Row = {"split": split, "file": files[split], "documents": 0, "annotations": 0}
            self._writer.write(self._accounted(documents, totals, listing), folder / files[split], self._lose)
            written += [totals] if totals["documents"] else []
        keys = "select distinct unnest($keys::bigint[]) as document_key"
        leave_out(self._scoped, "empty_document", keys, keys=self._empty)
        return written

    def losses(self) -> list[Row]:
        return [
            {"kind": kind, "count": self._losses[kind], **loss._asdict()}
            for kind, loss in LOSSES.items()
            if self._losses[kind]
        ]
