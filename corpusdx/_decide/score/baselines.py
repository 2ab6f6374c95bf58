"""Runs that `score` makes itself, to stand beside a system's."""

from collections.abc import Iterable, Iterator

from corpusdx._decide.scoped_warehouse import ScopedWarehouse
from corpusdx_ingest._predictions import Grounding

Found = tuple[int, str | None, str, list[list[int]] | None, str | None]
"""A document's key, a label, a mention, its pieces and a link of the gold."""

_GOLD_STRINGS = """
select document_key, list(distinct (mention, label, link))
from scoped_annotations semi join gold_documents using (document_key)
where not is_part
group by document_key
"""
# Under the strict convention, a link is spelt as the concept link of a stored one.
_LINKS = """
with spellings as (
    select link as used, link, 0 as choice from raw.link_identifiers
    union all
    select concept_link, link, 1 from raw.link_identifiers
),
chosen as (
    select used, arg_min(link, (choice, link)) as link from spellings
    where used in (select link from baseline)
    group by used
)
select distinct $key, used, identifier_index, identifier, resource, is_nil, join_kind, match_type
from chosen inner join raw.link_identifiers using (link)
"""


def gold_texts(scoped: ScopedWarehouse) -> Iterator[tuple[int, str]]:
    texts = scoped.con.execute(
        "select document_key, text from raw.documents semi join gold_documents using (document_key)"
    )
    while batch := texts.fetchmany(1000):
        yield from batch


def ceiling(scoped: ScopedWarehouse, grounding: Grounding) -> Iterator[Found]:
    """What grounding makes of the gold's own strings."""
    senses = dict(scoped.con.execute(_GOLD_STRINGS).fetchall())
    for key, text in gold_texts(scoped):
        spans = grounding.ground(text, {mention for mention, _, _ in senses.get(key, ())})
        for mention, label, link in senses.get(key, ()):
            for start, end in spans.get(mention, ()):
                yield key, label, mention, [[start, end]], link
            if not spans.get(mention):
                yield key, label, mention, None, link


def add_baseline(scoped: ScopedWarehouse, key: str, like: str, found: Iterable[Found]) -> None:
    """Add a run with these predictions, and with the documents and options of the run `like`."""
    columns = "document_key bigint, label varchar, mention varchar, pieces int[][], link varchar"
    scoped.table("baseline", columns, list(found))
    for table in ("run_system_runs", "run_system_documents"):
        sql = f"insert into {table} select * replace ($key as run_key) from {table} where run_key = $like"
        scoped.column(sql, key=key, like=like)
    sql = (
        "insert into run_predictions select $key, row_number() over (), *, 'offsets', '', null from baseline"
    )
    scoped.column(sql, key=key)
    scoped.column(f"insert into run_predicted_links {_LINKS}", key=key)
