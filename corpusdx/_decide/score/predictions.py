"""A system's output as temporary tables, so that a read-only connection can score it."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from corpusdx._base import StrPath
from corpusdx._decide.scoped_warehouse import TempTables
from corpusdx._inputs import Frame, as_files
from corpusdx._project import SystemEntry, describe_error
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import Document, Passage
from corpusdx_ingest._corpus import SCHEMAS, WHOLE, Request, copy_shards
from corpusdx_ingest._files import scratch_folder
from corpusdx_ingest._predictions import GoldTexts, stage_predictions

Predictions = StrPath | Frame | Sequence[Any] | Mapping[str, Any]

# The other options are about the gold's format, which the predictions need not have.
_LINK_OPTIONS = ("joiners", "nil", "prefix_by_label")
_GOLD = "(select document_key from document_sides where side = 'gold')"
_GOLD_TEXTS = f"""
with passages as (
    select document_key, list((passage_type, span_start, span_end) order by passage_index) as places
    from raw.passages semi join {_GOLD} as gold using (document_key)
    group by document_key
)
select distinct on (document_id, text_hash) document_id, text, places
from raw.documents semi join {_GOLD} as gold using (document_key) left join passages using (document_key)
where has_own_id
order by document_id, text_hash, document_key
"""
GOLD_CORPORA = f"(select corpus from raw.documents where document_key in {_GOLD})"


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise CorpusdxError(
            f"The predictions hold a {type(value).__name__}. Give lists, dicts, text and numbers."
        )
    return value.tolist()


@contextmanager
def system_entry(
    bundle: str, predictions: Predictions, documents: StrPath | Iterable[str] | None, **options: Any
) -> Iterator[SystemEntry]:
    """The entry for a command's arguments. What is given as objects is a file for the time of the block."""
    with scratch_folder() as folder:
        if isinstance(predictions, Mapping):
            (path := folder / "predictions.json").write_text(json.dumps(predictions, default=_plain))
            predictions = path
        elif isinstance(predictions, list | tuple):
            lines = "".join(json.dumps(one, default=_plain) + "\n" for one in predictions)
            (path := folder / "predictions.jsonl").write_text(lines)
            predictions = path
        if not (documents is None or isinstance(documents, str | os.PathLike)):
            ids = "".join(json.dumps({"id": str(name)}) + "\n" for name in documents)
            (documents := folder / "documents.jsonl").write_text(ids)
        with as_files(predictions, None, False) as (file, _):
            if not isinstance(file, str | os.PathLike):
                kinds = "a path, a list of dicts, a data frame or an Arrow table"
                raise CorpusdxError(f"Predictions are {kinds}, not {type(file).__name__}.")
            given = {"bundle": bundle, "predictions": file, "documents": documents, **options}
            try:
                entry = SystemEntry.model_validate(given)
            except ValidationError as invalid:
                problems = (describe_error(SystemEntry, error) for error in invalid.errors())
                raise CorpusdxError("\n".join(one.removeprefix("the file: ") for one in problems)) from None
            yield entry


def texts_by_id(tables: TempTables) -> GoldTexts:
    texts: dict[str, list[Document]] = {}
    for name, text, passages in tables.con.execute(_GOLD_TEXTS).fetchall():
        texts.setdefault(name, []).append(Document(name, text, [Passage(*one) for one in passages or ()]))
    return texts


def gold_link_options(tables: TempTables) -> dict[str, Any]:
    """The options for reading links that all corpora of the gold were loaded with."""
    stored = tables.column(f"select reader_options from raw.corpora where corpus in {GOLD_CORPORA}")
    first, *others = (json.loads(text or "{}") for text in stored)
    return {
        key: first[key]
        for key in _LINK_OPTIONS
        if key in first and all(o.get(key) == first[key] for o in others)
    }


def read_predictions(
    tables: TempTables, entry: SystemEntry, gold: GoldTexts, defaults: Mapping[str, Any]
) -> str:
    """Make `predicted_documents`, `predicted_annotations` and so on. Returns what the files were read as."""
    reader = {**defaults, **entry.reader.model_dump(exclude_unset=True)}
    request = Request(
        "predictions", ((WHOLE, Path(entry.predictions)),), reader=reader, texts=tuple(entry.texts)
    )
    con, place = tables.con, "file_order int, document_order bigint, annotation_index int"
    with stage_predictions(request, gold, entry.grounding, entry.order) as predicted:
        for table in SCHEMAS:
            con.execute(f"create or replace temp table predicted_{table} as from raw.{table} limit 0")
            copy_shards(con, predicted.staged, table, f"predicted_{table}")
    for name, columns, content in (
        ("placements", "placement varchar", predicted.placements),
        ("candidates", "place int, link varchar", predicted.candidates),
    ):
        tables.table("by_position", f"{place}, {columns}", content)
        con.execute(
            f"create or replace temp table predicted_{name} as select document_key, by_position.* "
            "from by_position inner join predicted_documents using (file_order, document_order)"
        )
    return predicted.read_as
