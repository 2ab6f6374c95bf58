"""Chooses the documents to write. Every one that is left out goes through `leave_out`.

The temporary table `chosen` has a row for each document and the split that it is written to.
"""

from collections.abc import Sequence

from corpusdx._base import StrPath
from corpusdx._decide import ScopedWarehouse, some, splits_by_table
from corpusdx._project import LeakageSection
from corpusdx._warehouse import get_setting
from corpusdx_ingest import CorpusdxError

REASONS = {
    "repeat": "repeated in its split, which the strict convention counts once",
    "no_split": "its split is empty in the table of splits",
    "match": "it has a match in a bundle of --without-matches",
    "contained": "a pile of training text contains it",
    "duplicate": "a copy or near-duplicate of it is written",
    "empty_document": "it has no token",
}

_CHOSEN = """
create temp table chosen as
select
    document_key, corpus, split as source_split, document_id, split,
    row_number() over (order by given, file_order, document_order) as place
from raw.documents inner join given_splits using (corpus, split);

create temp table left_out (
    document_key bigint, place bigint, corpus varchar, source_split varchar, document_id varchar,
    reason varchar, match_bundle varchar, match_document_id varchar, match_reason varchar, similarity double
)
"""
_MATCHES = """
select
    document_key, left_bundle as match_bundle, left_document_id as match_document_id,
    reason as match_reason, similarity
from leaked_documents
semi join matched_splits as named on (left_corpus, left_split) = (named.corpus, named.split)
where left_bundle <> right_bundle
qualify row_number() over (
    partition by document_key order by reason = 'same_article', similarity desc, left_bundle
) = 1
"""
_CONTAINED = """
select document_key, pile as match_bundle, record as match_document_id, share as similarity
from contained_documents
where is_contained
qualify row_number() over (partition by document_key order by share desc, pile) = 1
"""
# Of two duplicates, the one that is tested on stays, so that a benchmark keeps its test set.
_EARLIEST_DUPLICATES = """
create or replace temp table earliest as
with ranked as (
    select
        document_key,
        row_number() over (order by min(list_position(['test', 'dev', 'other', 'train'], role)), min(place))
            as rank
    from chosen
    left join bundles on chosen.corpus || '/' || chosen.split = bundles.bundle
    group by document_key
)

select
    right_document_key as document_key,
    unnest(arg_min({
        match_key: left_document_key, match_bundle: left_bundle, match_document_id: left_document_id,
        match_reason: reason, similarity: similarity
    }, one.rank))
from shared_documents
inner join ranked as one on left_document_key = one.document_key
inner join ranked as other on right_document_key = other.document_key
where
    one.rank < other.rank
    and reason <> 'same_article'
    -- One id for two unlike texts of a corpus is a fault of the ids, and neither text is a copy.
    and (reason <> 'same_id' or left_corpus <> right_corpus or similarity >= $threshold)
group by right_document_key
"""


def leave_out(scoped: ScopedWarehouse, reason: str, sql: str, **parameters: object) -> int:
    """Leave out the documents of a query for one of `REASONS`, and return how many were still chosen.

    The query has a row for each `document_key`, and may have the columns of `left_out` after `reason`.
    """
    scoped.con.execute(f"create or replace temp table leaving as {sql}", parameters or None)
    scoped.con.execute(
        "insert into left_out by name "
        "select leaving.*, place, corpus, source_split, document_id, $reason as reason "
        "from chosen inner join leaving using (document_key)",
        {"reason": reason},
    )
    return int(
        scoped.column("delete from chosen where document_key in (select document_key from leaving)")[0]
    )


def choose(scoped: ScopedWarehouse, bundles: Sequence[str]) -> None:
    """Start with all documents of these bundles that the convention counts."""
    splits = ((*member, given) for given, member in enumerate(scoped.splits(bundles)))
    scoped.table("given_splits", "corpus varchar, split varchar, given int", splits)
    scoped.con.execute(_CHOSEN)
    leave_out(scoped, "repeat", "select document_key from chosen anti join documents using (document_key)")


def move_to_splits(scoped: ScopedWarehouse, table: StrPath) -> None:
    """Give each document the split that a table of splits has for it."""
    corpora = scoped.column("select distinct corpus from given_splits order by corpus")
    if corpora[1:]:
        raise CorpusdxError(f"A table of splits is for one corpus, but the bundles have {some(corpora)}.")
    scoped.table("moves", "document_key bigint, split varchar", splits_by_table(scoped, corpora[0], table))
    leave_out(scoped, "no_split", "select document_key from chosen anti join moves using (document_key)")
    scoped.con.execute(
        "create or replace temp table chosen as "
        "select chosen.* replace (moves.split as split) from chosen inner join moves using (document_key)"
    )


def leave_out_matches(scoped: ScopedWarehouse, bundles: Sequence[str]) -> None:
    """Leave out what matches a document of these bundles in another split than its own."""
    scoped.table("matched_splits", "corpus varchar, split varchar", scoped.splits(bundles))
    leave_out(scoped, "match", _MATCHES)
    sql = "select corpus || '/' || split from given_splits natural join matched_splits order by given"
    if both := scoped.column(sql):
        scoped.warn(
            "matched_bundle_written",
            f"{some(both)} is written too, as the documents of a split are no matches of that split. "
            "To train on the result, name only the other splits.",
        )


def leave_out_contained(scoped: ScopedWarehouse) -> None:
    """Leave out what a scanned pile contains. The pile stands for the bundle of the match."""
    judged = "chosen left join contained_documents using (document_key, corpus)"
    if not scoped.column(f"from {judged} where pile is not null limit 1"):
        raise CorpusdxError(
            "No pile was scanned for these documents. Run `corpusdx check --trained-on-text PATH` first."
        )
    if piles := scoped.column(
        f"select distinct pile from {judged} where pile is not null and is_contained is null"
    ):
        raise CorpusdxError(
            f"Some documents have changed since {some(piles)} was scanned. "
            "Run `corpusdx check --trained-on-text PATH` again."
        )
    sql = f"select distinct corpus || '/' || source_split from {judged} where pile is null order by 1"
    if unscanned := scoped.column(sql):
        scoped.warn(
            "not_scanned", f"{some(unscanned)} is written whole: only test splits are looked for in a pile."
        )
    leave_out(scoped, "contained", _CONTAINED)


def leave_out_duplicates(scoped: ScopedWarehouse) -> None:
    """Leave out each document that has a copy or near-duplicate among those that stay."""
    threshold = (
        get_setting(scoped.con, "near_duplicate_threshold") or LeakageSection().near_duplicate_threshold
    )
    undecided = True
    while undecided:
        scoped.con.execute(_EARLIEST_DUPLICATES, {"threshold": float(threshold)})
        # A match that may itself go is no reason yet: in a chain of near-duplicates, every other one stays.
        is_decided = "match_key not in (select document_key from earliest)"
        leave_out(scoped, "duplicate", f"select * exclude (match_key) from earliest where {is_decided}")
        undecided = bool(scoped.column("from earliest semi join chosen using (document_key) limit 1"))
