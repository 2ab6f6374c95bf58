"""Reads one run's predictions, places them in the gold, and accounts for each document that does not fit."""

from corpusdx._base import one_of
from corpusdx._decide.pairing import Text, read_texts
from corpusdx._decide.scoped_warehouse import Row, TempTables, some
from corpusdx._decide.score import matching
from corpusdx._decide.score.predictions import GOLD_CORPORA, gold_link_options, read_predictions, texts_by_id
from corpusdx._project import SystemEntry
from corpusdx_ingest import InputError
from corpusdx_ingest._formats import UNLABELLED
from corpusdx_ingest._predictions import named_documents

_KNOWN_LABELS = f"""
select distinct label from raw.annotations where corpus in {GOLD_CORPORA}
union
select unnest([source_label, coalesce(label, source_label)]) from raw.label_rules
where corpus in {GOLD_CORPORA}
"""
_CUT_OFF = """
select
    (select sum(length(text) - kept) from raw.documents inner join cuts using (document_key)) as characters,
    (select count(*) from raw.annotations inner join cuts using (document_key)
        where span_end > kept and not is_part) as gold_annotations
"""


def at(row: Row) -> str:
    return f"{row['file']}, line {row['line']}" if row["line"] else str(row["file"])


def _difference(row: Row) -> str:
    return "{document_id} has {text!r} at {offset}, where the gold has {gold_text!r}".format_map(row)


def _ids(documents: list[Text]) -> str:
    return some([document.document_id for document in documents])


class Gold:
    """The documents of the side `gold`, which all runs of one command are placed in."""

    def __init__(self, tables: TempTables) -> None:
        self.documents = read_texts(tables, "raw.documents", "gold")
        self.texts = texts_by_id(tables)
        self.link_options = gold_link_options(tables)
        self.labels: list[str] = tables.column(_KNOWN_LABELS)
        """From before and after the label rules."""


class System:
    """One run, added to the temporary tables `run_system_runs`, `run_predictions` and so on.

    With `like`, it is scored on the documents of that other run.
    """

    def __init__(
        self,
        tables: TempTables,
        gold: Gold,
        entry: SystemEntry,
        key: str,
        name: str,
        like: "System | None" = None,
    ) -> None:
        self._tables, self._gold, self._entry, self.key, self.name = tables, gold, entry, key, name
        for label in entry.label_map.values():
            one_of(gold.labels, "gold label", label)
        self.read_as = read_predictions(tables, entry, gold.texts, gold.link_options)
        found = matching.match(tables, gold.documents)
        self._require_fit(found)
        matching.store(tables, found)
        self.documents: list[Text] = like.documents if like else self._chosen(found)
        scored = {one.key for one in self.documents}
        found.missing = [one for one in found.missing if one.key in scored]
        found.truncated = [cut for cut in found.truncated if cut[1].key in scored]
        content = [(key, one.key, one.text_hash) for one in self.documents]
        tables.table("chosen", "run_key varchar, document_key bigint, text_hash bigint", content)
        tables.con.execute("insert into run_system_documents from chosen")
        tables.table("renamed_labels", "given varchar, label varchar", entry.label_map.items())
        (annotations,) = tables.run("score/placing", key=key)
        self.compares_labels = self._settle_labels()
        is_grounded = tables.column("from predicted_placements limit 1")
        self.grounding = entry.grounding.rule if is_grounded else None
        self.account: Row = {
            "path": name,
            "read_as": self.read_as,
            "documents": len(found.predicted),
            "annotations": annotations,
            "missing_documents": [matching.place(document) for document in found.missing],
            "unknown_documents": [matching.place(document) for document in found.unknown],
            "different_texts": found.different,
            "truncated": self._truncation(found),
        }
        self._warn_of_documents(found)
        self._warn_of_findings()

    def add_run(self, system: str, run: str) -> None:
        entry, is_subset = self._entry, len(self.documents) < len(self._gold.documents)
        self._tables.con.execute(
            "insert into run_system_runs values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                *(self.key, system, run, entry.bundle, entry.train, is_subset, self.compares_labels),
                *(self.read_as, self.grounding, entry.terminology, sorted(set(entry.top))),
            ],
        )

    def warn(self, kind: str, message: str) -> None:
        self._tables.warn(kind, f"{self.name}: {message}")

    def _require_fit(self, found: matching.Matching) -> None:
        if len(found.different) > 20 * len(found.targets):
            first, few = found.different[0], "hardly any" if found.targets else "no"
            cause = (
                f"{few} document has the gold's text: {_difference(first)}. Predict on the corpus's own text."
            )
            raise InputError(first["file"], first["line"], cause)
        if not found.targets:
            cause = (
                f"no document has the id or the text of one in the gold. It has {_ids(found.unknown)}; "
                f"the gold has {_ids(self._gold.documents)}. Name the bundle that these predictions are for."
            )
            raise InputError(found.unknown[0].file, found.unknown[0].line, cause)

    def _chosen(self, found: matching.Matching) -> list[Text]:
        """The gold documents to score on."""
        entry, chosen = self._entry, self._gold.documents
        if entry.order or entry.only_predicted:
            # A document that was predicted on another text stays in, as misses.
            absent = {one.key for one in found.missing}
            tried = {row["document_id"] for row in found.different}
            chosen = [one for one in chosen if one.key not in absent or one.own_id in tried]
        if entry.documents:
            named = named_documents(entry.documents, self._gold.texts)
            ids = {one.document_id for one in self._gold.documents}
            if strangers := [one for one in named if one.id not in ids]:
                what = f"the id {strangers[0].id}" if strangers[0].id else "a document without an id"
                raise strangers[0].wrong(
                    f"{entry.bundle} lacks {len(strangers):,} of these documents, such as {what}."
                )
            wanted = {one.id for one in named}
            if not (chosen := [one for one in chosen if one.document_id in wanted]):
                raise InputError(str(entry.documents), None, "none of these documents has predictions.")
        if len(chosen) < len(self._gold.documents):
            self.warn(
                "subset", f"only {len(chosen):,} of the {len(self._gold.documents):,} documents are scored."
            )
        return chosen

    def _settle_labels(self) -> bool:
        """Whether labels can be compared. Where the system gives none, they become NULL."""
        tables, gold = self._tables, set(self._gold.labels)
        own = set(
            tables.column("select distinct label from run_predictions where run_key = $key", key=self.key)
        )
        lacking = None
        if own == {UNLABELLED} and UNLABELLED not in gold:
            tables.column("update run_predictions set label = null where run_key = $key", key=self.key)
            lacking = "the predictions have"
        elif gold == {UNLABELLED} and own - gold:
            lacking = "the gold has"
        if lacking and not self._entry.ignore_labels:
            self.warn("labels_ignored", f"{lacking} no labels, so spans are compared without labels.")
        return not (lacking or self._entry.ignore_labels)

    def _truncation(self, found: matching.Matching) -> Row | None:
        if not found.truncated:
            return None
        cuts = [(gold.key, kept) for _, gold, kept in found.truncated]
        self._tables.table("cuts", "document_key bigint, kept integer", cuts)
        (cut,) = self._tables.rows(_CUT_OFF)
        self.warn(
            "truncated",
            f"documents that end before the gold's do, as at a model's length: {len(cuts):,} "
            f"({_ids([gold for _, gold, _ in found.truncated])}). {cut['characters']:,} characters are "
            f"cut off, with {cut['gold_annotations']:,} gold annotations, which count as misses.",
        )
        return {"documents": [matching.place(one) for one, _, _ in found.truncated], **cut}

    def _warn_of_documents(self, found: matching.Matching) -> None:
        if found.different:
            first = found.different[0]
            self.warn(
                "different_text",
                f"documents whose text differs from the gold's are not scored: {len(found.different):,}. "
                f"The first: {_difference(first)} ({at(first)}).",
            )
        for kind, documents, what in (
            ("unknown_documents", found.unknown, "documents that are not in the gold are not scored"),
            ("missing_documents", found.missing, f"gold documents (of {len(self.documents):,}) that have no "
             "predictions count as misses"),
            ("matched_by_text", [predicted for predicted, _ in found.under_other_ids],
             "documents with the text of a gold document under another id are scored as that one"),
            ("repeated_predictions", found.merged, "repeats of a document add their annotations to it"),
            ("repeated_gold", found.reused, "repeats of a gold document get the predictions of the first"),
        ):  # fmt: skip
            if documents:
                self.warn(kind, f"{what}: {len(documents):,} ({_ids(documents)}).")

    def _warn_of_findings(self) -> None:
        for finding in self._tables.rows(
            "select kind, count(*) as count, first(found order by file, line, message) as example "
            "from predicted_findings as found "
            "where (severity <> 'info' and kind <> 'text_mismatch') or kind = 'skipped_file' "
            "group by kind order by kind"
        ):
            first = finding["example"]
            where = f" ({at(first)})" if first["file"] else ""
            self.warn(finding["kind"], f"{finding['count']:,} {finding['kind']}{where}: {first['message']}")

    def warn_of_mismatches(self, count: int, first: Row) -> None:
        self.warn(
            "text_mismatch",
            "predictions whose mention is not the text at their span are scored by the span: "
            f"{count:,}. The first is {first['mention']!r} ({at(first)}).",
        )

    def warn_of_foreign_labels(self, foreign: list[str], gold: list[str]) -> None:
        self.warn(
            "unknown_labels",
            f"the gold has no label {some(foreign)}, so every such span is false. "
            f"Its labels are {some(gold)}; rename with --label-map OLD=NEW, or give --ignore-labels.",
        )
