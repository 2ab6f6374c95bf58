"""Warnings for a corpus that has loaded, but looks as if its files were misread. They hold for any reader."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import duckdb

from corpusdx_ingest._base import Finding
from corpusdx_ingest._corpus.plan import CorpusFile, Plan
from corpusdx_ingest._formats import GENERAL
from corpusdx_ingest._ids import looks_like_identifier

_MANY_LABELS = 500
_MANY_RARE_LABELS = 100
_FEWEST_TO_JUDGE = 20
_LONG_TEXT = 500_000
_LONG_ONLY_TEXT = 50_000
_LARGE_FILE = 2**20
_TAG = re.compile(r"[BIESLU][-_].+")
_WORD = re.compile(r"(?<!\w)(?=[\w:]{0,40}\d)\w+(?::\w+)*")
_FILES_SEARCHED = 5
_MARKUP = 20
"""The start of a file holds fewer documents than as much bare text would, by up to this factor."""
_REPORT_UNREAD_FIELDS = ("bioc-json", "bioc-xml", "bionlp", "brat", "pubtator", "span-table")
"""The formats whose readers say themselves which of their fields look like identifiers."""
_HINT = "Check --format and --reader."

_LABELS = """
    select split, label, count(*), count(*) filter (not is_aligned), count(*) filter (label = mention),
        -- Scripts without spaces have no word edges to respect.
        count(*) filter (case when cuts_word then strlen(mention) = length(mention) end)
    from annotations group by all order by 3 desc, 2, 1
"""
_LINKED_FILES = """
    select distinct file_order from documents
    where document_key in (select document_key from annotations where link is not null)
"""
_FIRST_DOCUMENTS = """
    with first as (
        select * from documents where file_order = $1
        qualify sum(length(text)) over (order by document_order) - length(text) <= $2
    )
    select concat_ws(' ', any_value(document_id), any_value(text), string_agg(label, ' ')), count(label)
    from first left join annotations using (document_key) group by document_key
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
    counts = con.execute("select file_order, count(*) from documents group by 1").fetchall()
    sizes: Counter[str] = Counter()
    for order, count in counts:
        sizes[files[order].split] += count
    # The texts are read only if a file has just one document.
    sql = "select file_order, max(length(text)) from documents group by 1 having count(*) = 1 order by 1"
    for order, length in con.execute(sql).fetchall() if any(count == 1 for _, count in counts) else ():
        file, is_alone = files[order], sizes[files[order].split] == 1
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


def _unread_identifiers(con: duckdb.DuckDBPyConnection, file: CorpusFile) -> list[str]:
    """Identifiers at the start of a file that gave no link, if there are enough for its annotations."""
    head = replace(file.source).head()
    found = [word for word in _WORD.findall(head) if looks_like_identifier(word)]
    if not found or "\0" in head:
        return []
    rows = con.execute(_FIRST_DOCUMENTS, [file.order, len(head)]).fetchall()
    read = {word for text, _ in rows for word in _WORD.findall(text)}
    unread = [word for word in found if word not in read]
    return unread if 0 < sum(annotations for _, annotations in rows) <= _MARKUP * len(unread) else []


def _lost_links(con: duckdb.DuckDBPyConnection, plan: Plan) -> Iterator[Finding]:
    if "identifier" in cast(Mapping[str, str], plan.reader.get("fields") or {}):
        return
    if not (files := [file for file in plan.files if file.format not in _REPORT_UNREAD_FIELDS]):
        return
    linked = {order for (order,) in con.execute(_LINKED_FILES).fetchall()}
    for file in [file for file in files if file.order not in linked][:_FILES_SEARCHED]:
        if unread := _unread_identifiers(con, file):
            message = f"No link was read, though the file has identifiers such as {unread[0]!r}."
            if file.format in GENERAL:
                message += " Name their field with --reader 'fields={identifier: NAME}', or `none`."
            yield Finding("identifiers_not_read", "warning", message, file.source.name)
            return


def likely_misreadings(con: duckdb.DuckDBPyConnection, plan: Plan) -> Iterator[Finding]:
    """`con` has the staged `documents` and `annotations`."""
    rows = [_Label(*row) for row in con.execute(_LABELS).fetchall()]
    yield from (Finding("doubtful_labels", "warning", message) for message in _odd_labels(rows))
    yield from (Finding("doubtful_offsets", "warning", message) for message in _odd_offsets(rows))
    yield from _odd_documents(con, plan.files)
    yield from _lost_links(con, plan)
