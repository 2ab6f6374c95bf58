"""A system's predictions as temporary tables, so that a read-only connection can score them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpusdx._base import StrPath
from corpusdx._decide.score.mention_lines import GoldTexts, are_mention_lines, stage_mention_lines
from corpusdx._inputs import corpus_entry
from corpusdx._warehouse import Connection
from corpusdx_ingest._base import Document, Passage
from corpusdx_ingest._corpus import SCHEMAS, WHOLE, Request, Staged, copy_shards, plan_own_files, stage
from corpusdx_ingest._files import find_files

_GOLD_TEXTS = """
with passages as (
    select document_key, list((passage_type, span_start, span_end) order by passage_index) as places
    from raw.passages semi join gold_documents using (document_key)
    group by document_key
)
select distinct on (document_id, text_hash) document_id, text, places
from raw.documents semi join gold_documents using (document_key) left join passages using (document_key)
where has_own_id
order by document_id, text_hash, document_key
"""


def _gold_texts(con: Connection) -> GoldTexts:
    texts: dict[str, list[Document]] = {}
    for name, text, passages in con.execute(_GOLD_TEXTS).fetchall():
        texts.setdefault(name, []).append(Document(name, text, [Passage(*one) for one in passages or ()]))
    return texts


@contextmanager
def _staged(con: Connection, request: Request) -> Iterator[Staged]:
    with find_files(path for _, path in request.paths) as files:
        if are_mention_lines(sources := [found.source for found in files]):
            with stage_mention_lines(sources, _gold_texts(con), request.reader) as staged:
                yield staged
            return
    with plan_own_files(request) as plan, stage(plan) as staged:
        yield staged


def read_predictions(
    con: Connection,
    paths: Iterable[StrPath],
    *,
    reader: Mapping[str, Any] | None = None,
    texts: Iterable[StrPath] = (),
) -> None:
    """Make `predicted_documents`, `predicted_annotations` and so on, each shaped like its raw table."""
    options = corpus_entry({"reader": reader}).reader.model_dump(exclude_unset=True)
    given = tuple((WHOLE, Path(path)) for path in paths)
    request = Request("predictions", given, reader=options, texts=tuple(map(Path, texts)))
    with _staged(con, request) as staged:
        for table in SCHEMAS:
            con.execute(f"create or replace temp table predicted_{table} as from raw.{table} limit 0")
            copy_shards(con, staged, table, f"predicted_{table}")
