"""Texts without annotations: reading them, and finding their words and the terminology names in them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

from corpusdx._base import StrPath, listed_paths
from corpusdx._decide.scoped_warehouse import ScopedWarehouse
from corpusdx._decide.score.dictionary import Dictionary
from corpusdx_ingest._base import pieces
from corpusdx_ingest._corpus import WHOLE, Request, copy_shards, plan_own_files, stage
from corpusdx_ingest._formats import PLAIN_TEXT

Paths = StrPath | Iterable[StrPath]

_ASCII_RUN = "[a-z0-9]+"
_OF_DOCUMENTS = """
select side, document_key as unit, text from raw.documents inner join document_sides using (document_key)
"""
_IS_ANNOTATED = """
from raw.annotations semi join (from document_sides where side = $side) as own using (document_key) limit 1
"""
_FINDINGS = """
select first(concat_ws(', line ', file, line) || ': ' || message order by file, line), count(*) - 1
from loose_findings
where severity <> 'info' or kind = 'skipped_file'
group by kind
order by kind
"""
# Only the names that can stand in the texts, as a dictionary of all MeSH would take long to make.
_NAMES = f"""
with live as (
    select terminology, identifier, name
    from raw.concepts inner join chosen_terminologies using (terminology)
    where not is_obsolete and (category is null or contains(categories, category))
),

names as (
    select identifier, name, 2 as weight from live
    union
    select identifier, synonym, 1 from raw.concept_synonyms semi join live using (terminology, identifier)
)

select name, identifier, max(weight)
from (select *, regexp_extract_all(lower(nfc_normalize(name)), '{_ASCII_RUN}') as runs from names)
where
    length(name) >= 3
    and regexp_matches(name, '\\p{{L}}')
    and coalesce(runs[1], '') in (from ascii_runs)
    and coalesce(runs[-1], '') in (from ascii_runs)
group by all
"""


def prepare(scoped: ScopedWarehouse) -> None:
    """Create the empty tables. `plain_texts` has a row for each text of a side that has no annotations."""
    columns = "side varchar, unit bigint, text varchar, document_id varchar, pmid varchar, file varchar"
    scoped.table("plain_texts", f"{columns}, position bigint", ())
    scoped.table("named_concepts", "side varchar, unit bigint, identifier varchar, uses bigint", ())
    scoped.table("text_words", "side varchar, unit bigint, words varchar[]", ())


def add_files(scoped: ScopedWarehouse, side: str, paths: Paths) -> int:
    """Read files of plain texts as a side, and return the number of texts."""
    given = tuple((WHOLE, Path(path).expanduser()) for path in listed_paths(paths))
    with plan_own_files(Request(f"{side} texts", given, format=PLAIN_TEXT)) as plan, stage(plan) as staged:
        for table in ("documents", "findings"):
            scoped.con.execute(f"create or replace temp table loose_{table} as from raw.{table} limit 0")
            copy_shards(scoped.con, staged, table, f"loose_{table}")
    for message, more in scoped.con.execute(_FINDINGS).fetchall():
        others = f" The like holds for {more:,} more; `ingest corpus --format text` stores them all."
        scoped.warn("reading_texts", message.removeprefix(": ") + others * bool(more))
    sql = (
        "insert into plain_texts select $side, document_key, text, document_id, pmid, file, "
        "row_number() over (order by file_order, document_order) from loose_documents"
    )
    return int(scoped.column(sql, side=side)[0])


def add_if_bare(scoped: ScopedWarehouse, side: str) -> bool:
    """Take a side's documents as plain texts if none has an annotation, in any scope."""
    if scoped.column(_IS_ANNOTATED, side=side):
        return False
    sql = f"insert into plain_texts by name from ({_OF_DOCUMENTS}) where side = $side"
    return bool(scoped.column(sql, side=side)[0])


def _texts(scoped: ScopedWarehouse, sql: str) -> Iterator[tuple[str, int, str]]:
    result = scoped.con.execute(sql)
    while batch := result.fetchmany(1000):
        yield from batch


def find_words(scoped: ScopedWarehouse) -> None:
    """Fill `text_words` with the distinct words of each text of each side. Bare numbers are left out."""
    rows = []
    for side, unit, text in _texts(scoped, f"{_OF_DOCUMENTS} union select side, unit, text from plain_texts"):
        text = normalize("NFC", text).lower()
        words = {text[start:end] for start, end in pieces(text) if text[start].isalnum()}
        rows.append((side, unit, [word for word in words if not word.isdigit()]))
    scoped.table("text_words", "side varchar, unit bigint, words varchar[]", rows)


def find_names(scoped: ScopedWarehouse) -> None:
    """Fill `named_concepts` with the concepts whose name or synonym stands in a plain text."""
    sql = "select side, unit, text from plain_texts"
    if not (scoped.column("from chosen_terminologies") and scoped.column(f"{sql} limit 1")):
        return
    runs = {""}
    for _, _, text in _texts(scoped, sql):
        runs.update(re.findall(_ASCII_RUN, normalize("NFC", text).lower()))
    scoped.table("ascii_runs", "run varchar", [(run,) for run in runs])
    names = scoped.con.execute(_NAMES).fetchall()
    # A concept's own name outweighs a synonym of another.
    dictionary = Dictionary((name, ("", (identifier,)), weight) for name, identifier, weight in names)
    uses = Counter(
        (side, unit, concepts[0])
        for side, unit, text in _texts(scoped, sql)
        for _, _, (_, concepts) in dictionary.tag(text)
    )
    columns = "side varchar, unit bigint, identifier varchar, uses bigint"
    scoped.table("named_concepts", columns, [(*key, count) for key, count in uses.items()])
