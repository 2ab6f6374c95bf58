"""Reading one system's predictions, and accounting for every one that is not scored as it stands."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from corpusdx._base import StrPath
from corpusdx._decide.pairing import Text
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, some
from corpusdx._decide.score import matching
from corpusdx._decide.score.labels import store_labels
from corpusdx._decide.score.predictions import read_predictions
from corpusdx_ingest import InputError

# The other options are about the gold's format, which the predictions need not have.
_LINK_OPTIONS = ("joiners", "nil", "prefix_by_label")


@dataclass(frozen=True)
class Reading:
    """How to read predictions."""

    label_map: Mapping[str, str]
    reader: Mapping[str, Any]
    texts: Sequence[StrPath]


def _at(row: Row) -> str:
    return f"{row['file']}, line {row['line']}" if row["line"] else str(row["file"])


def _difference(row: Row) -> str:
    return "{document_id} has {text!r} at {offset}, where the gold has {gold_text!r}".format_map(row)


def _ids(documents: list[Text]) -> str:
    return some([document.document_id for document in documents])


def _gold_link_options(scoped: ScopedWarehouse) -> dict[str, Any]:
    """The options for reading links that all corpora of the gold were loaded with."""
    stored = scoped.column(
        "select reader_options from raw.corpora where corpus in (select corpus from gold_documents)"
    )
    first, *others = (json.loads(text or "{}") for text in stored)
    return {
        key: first[key]
        for key in _LINK_OPTIONS
        if key in first and all(o.get(key) == first[key] for o in others)
    }


class System:
    """One system's predictions, read into the table `system_annotations`."""

    def __init__(self, scoped: ScopedWarehouse, path: StrPath, gold: list[Text], reading: Reading) -> None:
        self._scoped, self._name = scoped, os.fspath(path)
        reader = {**_gold_link_options(scoped), **reading.reader}
        read_predictions(scoped.con, [path], reader=reader, texts=reading.texts)
        found = matching.match(scoped, gold)
        if not found.targets:
            raise self._nothing_matches(found, gold)
        matching.store(scoped, found)
        store_labels(
            scoped, set(scoped.column("select distinct corpus from gold_documents")), reading.label_map
        )
        (annotations,) = scoped.run("score/predictions", convention=scoped.convention)
        self.has_links = bool(
            scoped.column("from placed_predictions where has_link and left_out is null limit 1")
        )
        self.account: Row = {
            "path": self._name,
            "documents": len(found.predicted),
            "annotations": annotations,
            "missing_documents": [matching.place(document) for document in found.missing],
            "unknown_documents": [matching.place(document) for document in found.unknown],
            "different_texts": found.different,
        }
        self._warn_of_documents(found, len(gold))
        self._warn_of_annotations(annotations)
        self._warn_of_labels()
        self._warn_of_links()

    def _warn(self, kind: str, message: str) -> None:
        self._scoped.warn(kind, f"{self._name}: {message}")

    def _nothing_matches(self, found: matching.Matching, gold: list[Text]) -> InputError:
        if found.different:
            first = found.different[0]
            cause = (
                f"no document has the gold's text: {_difference(first)}. Predict on the corpus's own text."
            )
            return InputError(first["file"], first["line"], cause)
        cause = (
            f"no document has the id or the text of one in the gold. It has {_ids(found.unknown)}; "
            f"the gold has {_ids(gold)}. Name the bundle that these predictions are for."
        )
        return InputError(found.unknown[0].file, found.unknown[0].line, cause)

    def _warn_of_documents(self, found: matching.Matching, gold: int) -> None:
        if found.different:
            first = found.different[0]
            self._warn(
                "different_text",
                f"documents whose text differs from the gold's are not scored: {len(found.different):,}. "
                f"The first: {_difference(first)} ({_at(first)}).",
            )
        for kind, documents, what in (
            ("unknown_documents", found.unknown, "documents that are not in the gold are not scored"),
            ("missing_documents", found.missing, f"gold documents (of {gold:,}) that have no predictions "
             "count as misses"),
            ("matched_by_text", [predicted for predicted, _ in found.under_other_ids],
             "documents with the text of a gold document under another id are scored as that one"),
            ("repeated_predictions", found.merged, "repeats of a document add their annotations to it"),
            ("repeated_gold", found.reused, "repeats of a gold document get the predictions of the first"),
        ):  # fmt: skip
            if documents:
                self._warn(kind, f"{what}: {len(documents):,} ({_ids(documents)}).")

    def _warn_of_annotations(self, counts: Row) -> None:
        scoped = self._scoped
        if counts["duplicates"]:
            self._warn("duplicate_predictions", f"repeated predictions count once: {counts['duplicates']:,}.")
        if counts["text_mismatches"]:
            astray = "from placed_predictions where left_out is null and not is_aligned"
            (first,) = scoped.rows(f"{astray} order by file, line, mention limit 1")
            self._warn(
                "text_mismatch",
                f"predictions whose mention is not the text at their span are scored by the span: "
                f"{counts['text_mismatches']:,}. The first is {first['mention']!r} ({_at(first)}).",
            )
        for finding in scoped.rows(
            "select kind, count(*) as count, first(found order by file, line, message) as example "
            "from predicted_findings as found "
            "where (severity <> 'info' and kind <> 'text_mismatch') or kind = 'skipped_file' "
            "group by kind order by kind"
        ):
            first = finding["example"]
            where = f" ({_at(first)})" if first["file"] else ""
            self._warn(finding["kind"], f"{finding['count']:,} {finding['kind']}{where}: {first['message']}")

    def _warn_of_labels(self) -> None:
        scoped = self._scoped
        gold = set(scoped.column("select distinct label from gold_annotations"))
        predicted = set(scoped.column("select distinct label from system_annotations"))
        of_corpora = scoped.column(
            "select distinct label from scope_mentions where corpus in (select corpus from gold_documents)"
        )
        left_out = "select distinct given_label from placed_predictions where left_out = $why order by 1"
        if dropped := scoped.column(left_out, why="label_rule"):
            self._warn("dropped_labels", f"the corpus's label rules leave out {some(dropped)}, here too.")
        if foreign := sorted(predicted.difference(of_corpora)):
            self._warn(
                "unknown_labels",
                f"the gold has no label {some(foreign)}, so every such span is false. "
                f"Its labels are {some(sorted(gold))}; rename with --label-map OLD=NEW.",
            )
        if not (unpredicted := sorted(gold - predicted)):
            return
        advice = ""
        if predicted & gold:
            scopes = scoped.run("score/fitting_scopes", labels=sorted(predicted & gold))
            advice = (
                f" To score only what is predicted, give --scope {scopes[0]['scope']}."
                if scopes
                else " To score only what is predicted, declare a scope of those labels and give --scope."
            )
        elif outside := scoped.column(left_out, why="scope"):
            advice = f" The predictions of {some(outside)} are outside the scope; see --label-map."
        self._warn(
            "unpredicted_labels", f"nothing is predicted as {some(unpredicted)}: all are misses.{advice}"
        )

    def _warn_of_links(self) -> None:
        sql = "select distinct split_part(unnest(concepts), ':', 1) from {} order by 1"
        gold, predicted = (
            self._scoped.column(sql.format(t)) for t in ("gold_annotations", "system_annotations")
        )
        if gold and (foreign := [resource for resource in predicted if resource not in gold]):
            self._warn(
                "unknown_resources",
                f"no link to {some(foreign)} can be right, as the gold links only to {some(gold)}.",
            )
