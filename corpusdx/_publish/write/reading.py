"""Reads the chosen documents out of the warehouse, a batch at a time."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from corpusdx._warehouse import Connection
from corpusdx_ingest._base import Annotation, Passage
from corpusdx_ingest._formats import ARTICLE_FIELDS, SourcedDocument
from corpusdx_ingest._ids import has_remarks, link_field

# Each table is in the order of the batches, so that a query for one batch passes over the rest.
_BATCHES = """
create temp table batches as
select
    chosen.*,
    row_number() over in_order as number,
    (sum(20 + tokens + 4 * coalesce(annotations, 0)) over in_order // 200000)::int as batch,
    bool_and(is_sentence and not has_own_id) over (partition by chosen.split) as is_unnamed
from chosen
inner join documents using (document_key)
left join (select document_key, count(*) as annotations from written group by all) using (document_key)
window in_order as (order by list_position($splits, chosen.split), place rows unbounded preceding)
"""
_IN_BATCHES = f"""
create temp table batched_annotations as
select batch, number, written.* exclude (document_key)
from batches inner join written using (document_key)
order by batch;

drop table written;

create temp table batched_passages as
select batch, number, passage_index, passage_type, span_start, span_end
from batches inner join raw.passages using (document_key)
order by batch;

create temp table batched_documents as
select
    batches.*, text, has_own_id, is_sentence, sentences, {", ".join(ARTICLE_FIELDS)},
    format in ('conll', 'tokens-tags') as is_tokenised
from batches
inner join raw.documents using (document_key)
inner join raw.corpora on batches.corpus = corpora.corpus
order by batch
"""
_DOCUMENTS = f"""
select
    number, split, corpus, source_split, document_id, text, has_own_id, is_sentence, sentences, is_tokenised,
    is_unnamed, document_key, {", ".join(ARTICLE_FIELDS)}
from batched_documents where batch = ? order by number
"""
_PASSAGES = """
select number, passage_type, span_start, span_end
from batched_passages where batch = ? order by number, passage_index
"""
_ANNOTATIONS = """
select number, label, span_start, span_end, fragments, mention, link, source_link, is_part, is_aligned
from batched_annotations where batch = ? order by number, annotation_index
"""


class Stored(NamedTuple):
    """A document as the warehouse has it, with its ids and labels not yet fitted to a format."""

    document: SourcedDocument
    key: int
    split: str
    source_split: str
    is_unnamed: bool
    """Whether its whole split is sentences without ids."""
    with_remarks: list[Annotation]
    """The annotations whose identifier field said more than their link."""


def _stored(row: tuple[Any, ...]) -> Stored:
    _, split, corpus, source_split, name, text, has_own_id, is_sentence, sentences, is_tokenised = row[:10]
    article = {field: str(value) for field, value in zip(ARTICLE_FIELDS, row[12:], strict=True) if value}
    document = SourcedDocument(
        name,
        text,
        infons=article,
        sentences=sentences,
        is_sentence=is_sentence,
        has_own_id=has_own_id,
        source=corpus,
        is_tokenised=bool(is_tokenised),
    )
    return Stored(document, row[11], split, source_split, row[10], [])


def stored_documents(con: Connection, splits: list[str]) -> Iterator[Stored]:
    """The documents of `chosen` with the annotations of `written`, in the order of `splits`."""
    con.execute(_BATCHES, {"splits": splits})
    con.execute(_IN_BATCHES)
    field, is_remarked = lru_cache(2**16)(link_field), lru_cache(2**16)(has_remarks)
    for (batch,) in con.execute("select distinct batch from batches order by batch").fetchall():
        documents = {row[0]: _stored(row) for row in con.execute(_DOCUMENTS, [batch]).fetchall()}
        for number, kind, start, end in con.execute(_PASSAGES, [batch]).fetchall():
            documents[number].document.passages.append(Passage(kind, start, end))
        for row in con.execute(_ANNOTATIONS, [batch]).fetchall():
            number, label, start, end, fragments, mention, link, source_link, is_part, is_aligned = row
            spans = [(first, last) for first, last in fragments] if fragments else [(start, end)]
            annotation = Annotation(
                label, spans, mention, link and field(link), None, None, is_part, is_aligned
            )
            documents[number].document.annotations.append(annotation)
            if source_link and is_remarked(source_link):
                documents[number].with_remarks.append(annotation)
        yield from documents.values()
