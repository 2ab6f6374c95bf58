"""Turns the fast PubTator reader's arrays into the same rows that `ShardWriter.add_document` writes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._corpus.shards import ShardWriter, array, document_key, hash64
from corpusdx_ingest._formats import Documents, Mentions, Numbers


def _coded(codes: Any, values: Sequence[str | None]) -> pa.DictionaryArray:
    """`values[code]` for each code, dictionary-encoded, which Parquet writes fastest."""
    known = array(values, pa.string()).dictionary_encode()
    return pa.DictionaryArray.from_arrays(known.indices.take(codes), known.dictionary)


def _same(value: str, count: int) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(np.zeros(count, np.int32), array([value], pa.string()))


def _positions(owners: Numbers, count: int) -> Numbers:
    """Number the rows of each document from 0."""
    sizes = np.bincount(owners, minlength=count)
    return np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]


def _document_columns(
    documents: Documents, articles: Sequence[Mapping[str, str]], keys: Numbers, file: CorpusFile
) -> dict[str, Any]:
    count = len(keys)
    return {
        "document_key": keys,
        "split": _same(file.split, count),
        "document_id": documents.ids,
        "has_own_id": np.ones(count, bool),
        "is_sentence": np.zeros(count, bool),
        **{kind: [article.get(kind) for article in articles] for kind in ("pmid", "pmcid", "doi", "alias")},
        **dict.fromkeys(("year", "journal", "sentences", "token_text"), [None] * count),
        "passages": 1 + (documents.lengths > documents.title_lengths),
        "text": pa.array(documents.texts, pa.binary()).view(pa.string()),
        "text_hash": [hash64(text) for text in documents.texts],
        "file": _same(file.source.name, count),
        "line": documents.lines,
        "file_order": np.full(count, file.order),
        "document_order": documents.lines,
        "original_split": _same(file.split, count),
    }


def _passage_columns(documents: Documents, keys: Numbers) -> dict[str, Any]:
    titles, lengths = documents.title_lengths, documents.lengths
    owners = np.repeat(np.arange(len(keys)), 1 + (lengths > titles))
    index = _positions(owners, len(keys))
    return {
        "document_key": keys[owners],
        "passage_index": index,
        "passage_type": _coded(index, ["title", "abstract"]),
        "span_start": np.where(index, titles[owners] + 1, 0),
        "span_end": np.where(index, lengths[owners], titles[owners]),
    }


def _annotation_columns(
    shards: ShardWriter, documents: Documents, mentions: Mentions, keys: Numbers, file: CorpusFile
) -> dict[str, Any]:
    count, owners = len(mentions.lines), mentions.documents
    labels = [file.label or label for label in mentions.labels.dictionary.to_pylist()]
    fields = [field or None for field in mentions.links.dictionary.to_pylist()]
    label_codes, field_codes = np.asarray(mentions.labels.indices), np.asarray(mentions.links.indices)
    # Codes are given in the order of first use, so a doubtful field is reported where it first stands.
    pairs = pa.array(field_codes.astype(np.int64) * len(labels) + label_codes).dictionary_encode().indices
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(np.asarray(pairs)), prepend=-1))
    places = np.column_stack([field_codes, label_codes, mentions.lines, owners])[firsts].tolist()
    links = [
        shards.link(fields[field], labels[label], file.source.name, line, documents.ids[owner])
        for field, label, line, owner in places
    ]
    return {
        "document_key": keys[owners],
        "annotation_index": _positions(owners, len(keys)),
        "split": _same(file.split, count),
        "label": _coded(label_codes, labels),
        "mention": mentions.texts,
        "span_start": mentions.starts,
        "span_end": mentions.ends,
        "fragments": np.ones(count, np.int32),
        "source_link": _coded(field_codes, fields),
        "link": _coded(pairs, links),
        "is_part": np.zeros(count, bool),
        "is_aligned": np.ones(count, bool),
        "cuts_word": mentions.cut_words,
        "file": _same(file.source.name, count),
        "line": mentions.lines,
    }


def add_arrays(
    shards: ShardWriter,
    file: CorpusFile,
    documents: Documents,
    mentions: Mentions,
    articles: Sequence[Mapping[str, str]],
) -> None:
    corpus = shards.corpus
    keys = np.array([document_key(corpus, file.split, file.order, line) for line in documents.lines.tolist()])
    tables = {
        "documents": _document_columns(documents, articles, keys, file),
        "passages": _passage_columns(documents, keys),
        "annotations": _annotation_columns(shards, documents, mentions, keys, file),
    }
    for table, columns in tables.items():
        if count := len(columns["document_key"]):
            shards.add_table(table, {"corpus": _same(corpus, count), **columns})
