"""Warnings for a corpus that has loaded, but looks as if its files were misread. They hold for any reader."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import duckdb

from corpusdx_ingest._base import Finding
from corpusdx_ingest._corpus.plan import CorpusFile

_MANY_LABELS = 500
_MANY_RARE_LABELS = 100
_FEWEST_TO_JUDGE = 20
_LONG_TEXT = 500_000
_LONG_ONLY_TEXT = 50_000
_LARGE_FILE = 2**20
_TAG = re.compile(r"[BIESLU][-_].+")
_HINT = "Check --format and --reader."

_LABELS = """
    select split, label, count(*), count(*) filter (not is_aligned), count(*) filter (label = mention),
        -- Scripts without spaces have no word edges to respect.
        count(*) filter (case when cuts_word then strlen(mention) = length(mention) end)
    from annotations group by all order by 3 desc, 2, 1
"""
_FILES = """
    select file_order, count(*), min(split), max(length(text)) from documents
    where file_order in (select file_order from documents group by 1 having count(*) = 1)
    group by 1 order by 1
"""


class _Label(NamedTuple):
    split: str
    label: str
    annotations: int
    misaligned: int
    same_as_mention: int
    inside_words: int


def _some(labels: Sequence[str]) -> str:
    return ", ".join(repr(label[:40]) for label in labels[:3])


def _odd_labels(rows: Sequence[_Label]) -> Iterator[str]:
    labels, total = list(dict.fromkeys(row.label for row in rows)), sum(row.annotations for row in rows)
    if total >= _FEWEST_TO_JUDGE and sum(row.same_as_mention for row in rows) > total / 2:
        yield f"Most labels, such as {_some(labels)}, are the text of their mention. {_HINT}"
    elif len(labels) >= _MANY_LABELS or len(labels) >= max(_MANY_RARE_LABELS, total / 2):
        yield (
            f"There are {len(labels):,} labels, such as {_some(labels)}, for {total:,} annotations: "
            f"identifiers or words may have been read as labels. {_HINT}"
        )
    tags = [label for label in labels if _TAG.fullmatch(label)]
    if len({tag[2:] for tag in tags}) < len(tags):
        yield f"Labels such as {_some(tags)} look like the tags of tokens, each read as a mention. {_HINT}"
    by_split: dict[str, list[str]] = {}
    for row in rows:
        by_split.setdefault(row.split, []).append(row.label)
    for split, own in by_split.items():
        others = dict.fromkeys(row.label for row in rows if row.split != split)
        size = sum(row.annotations for row in rows if row.split == split)
        if min(size, total - size) >= _FEWEST_TO_JUDGE and others.keys().isdisjoint(own):
            yield (
                f"The split {split} has labels such as {_some(own)}, and shares none with the others, which "
                f"have {_some(list(others))}. If they mean the same, rename them with --label-map."
            )
            break


def _odd_offsets(rows: Sequence[_Label]) -> Iterator[str]:
    for split in sorted({row.split for row in rows}):
        own = [row for row in rows if row.split == split]
        if (total := sum(row.annotations for row in own)) < _FEWEST_TO_JUDGE:
            continue
        among = f"of the {total:,} annotations in {split}"
        if (count := sum(row.misaligned for row in own)) > total / 5:
            yield f"{count:,} {among} differ from the text at their offsets. The texts may be other ones."
        elif (count := sum(row.inside_words for row in own)) > total / 2:
            yield f"{count:,} {among} start or end inside a word. The offsets may count otherwise. {_HINT}"


def _odd_documents(con: duckdb.DuckDBPyConnection, files: Sequence[CorpusFile]) -> Iterator[Finding]:
    sql = "select split, count(*) from documents group by 1"
    sizes = dict(con.execute(sql).fetchall())
    for order, _, split, length in con.execute(_FILES).fetchall():
        file, is_alone = files[order], sizes[split] == 1
        if length >= _LONG_TEXT or (is_alone and (length >= _LONG_ONLY_TEXT or file.size >= _LARGE_FILE)):
            message = (
                f"The whole file is read as one document, of {length:,} characters. If it holds several, "
                f"what parts them was not understood. {_HINT}"
            )
            yield Finding("doubtful_documents", "warning", message, file.source.name)
    sql = """select count(*), count(*) filter (regexp_full_match(text, '\\s*[!-~]{1,40}\\s*'))
        from (select text from documents limit 2000)"""
    for seen, words in con.execute(sql).fetchall():
        if seen >= _FEWEST_TO_JUDGE and words > 0.8 * seen:
            message = f"Most documents are a single word: tokens or ids may have been read as texts. {_HINT}"
            yield Finding("doubtful_documents", "warning", message)


def likely_misreadings(con: duckdb.DuckDBPyConnection, files: Sequence[CorpusFile]) -> Iterator[Finding]:
    """`con` has the staged `documents` and `annotations`."""
    rows = [_Label(*row) for row in con.execute(_LABELS).fetchall()]
    yield from (Finding("doubtful_labels", "warning", message) for message in _odd_labels(rows))
    yield from (Finding("doubtful_offsets", "warning", message) for message in _odd_offsets(rows))
    yield from _odd_documents(con, files)
