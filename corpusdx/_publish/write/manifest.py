"""The manifest: where the written documents come from, and what was left out or lost."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from corpusdx._decide import Row, ScopedWarehouse
from corpusdx_ingest._files import shared_length

_CORPORA = """
select corpus, title, licence, citation, list(split order by split_order) as splits
from corpora
inner join bundles using (corpus)
semi join source_splits using (corpus, split)
where kind = 'split'
group by all
order by corpus
"""
_FILES = """
select distinct file, bytes, sha256
from input_files
where input_kind = 'corpus' and input_name = $corpus and (split is null or list_contains($splits, split))
order by all
"""
_NOT_STORED = """
select
    corpus, kind, message, count(distinct file) as files,
    list({file: file, line: line} order by file, line) as places
from findings
where
    corpus = $corpus
    and (split is null or list_contains($splits, split))
    and kind in (
        'not_read', 'not_an_annotation', 'identifiers_not_read', 'several_tag_columns', 'unreadable_line',
        'records_left_out', 'missing_text'
    )
group by all
order by kind, message
"""
_LEFT_OUT = """
select
    corpus as source, source_split, document_id as source_id,
    * exclude (document_key, place, corpus, source_split, document_id)
from left_out
order by place
"""


def _short_names(scoped: ScopedWarehouse, corpus: str) -> dict[str, str]:
    """Each file's path below the folder that all of the corpus's files share. The rest is private."""
    sql = (
        "select distinct file from input_files where input_kind = 'corpus' and input_name = $corpus "
        "and format not in ('id map', 'id list', 'splits table', 'exclusion list')"
    )
    parts = {file: PurePosixPath(file).parts for file in scoped.column(sql, corpus=corpus)}
    shared = shared_length(own[:-1] for own in parts.values())
    return {file: "/".join(own[shared:]).lstrip("/") for file, own in parts.items()}


def _short(file: str | None, names: Mapping[str, str]) -> str | None:
    return file and (names.get(file) or PurePosixPath(file).name)


def sources(scoped: ScopedWarehouse, bundles: Sequence[str]) -> list[Row]:
    """A row for each corpus of these bundles, with the files that they were read from."""
    scoped.table("source_splits", "corpus varchar, split varchar", scoped.splits(bundles))
    corpora = scoped.rows(_CORPORA)
    for corpus in corpora:
        names = _short_names(scoped, corpus["corpus"])
        files = scoped.rows(_FILES, corpus=corpus["corpus"], splits=corpus["splits"])
        corpus["files"] = [file | {"file": _short(file["file"], names)} for file in files]
    return corpora


def not_stored(scoped: ScopedWarehouse, corpora: Iterable[Row]) -> list[Row]:
    """What the sources have but the warehouse does not, with its first line in each file."""
    every = []
    for corpus in corpora:
        names = _short_names(scoped, corpus["corpus"])
        for row in scoped.rows(_NOT_STORED, corpus=corpus["corpus"], splits=corpus["splits"]):
            for place in row["places"]:
                place["file"] = _short(place["file"], names)
            every.append(row)
    return every


def left_out(scoped: ScopedWarehouse) -> list[Row]:
    return scoped.rows(_LEFT_OUT)


def write_manifest(path: Path, content: Row, listing: Path) -> None:
    """Write `content`, and after it the lines of `listing` under the key `documents`."""
    with path.open("w", encoding="utf-8", newline="") as file, listing.open("rb") as lines:
        file.write(json.dumps(content, ensure_ascii=False, indent=2).removesuffix("\n}"))
        file.write(',\n  "documents": [')
        for index, line in enumerate(lines):
            file.write(f"{',' * bool(index)}\n    {line.decode().rstrip()}")
        file.write("\n  ]\n}\n")
