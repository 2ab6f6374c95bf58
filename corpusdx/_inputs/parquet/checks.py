"""What no single ingest can see, as it knows nothing of the others' shards."""

from collections.abc import Sequence

import pyarrow as pa

from corpusdx._inputs.parquet.views import by_corpus, parquet_files, paths_of
from corpusdx._warehouse import Connection, current_version
from corpusdx_ingest import CorpusdxError, InputError
from corpusdx_ingest._corpus import hash64
from corpusdx_ingest._parquet import Shard, is_whole

# Another format may space a text otherwise, so there the id tells. Files may also number their documents
# from 1 each, so within a format only the text does.
_COPIES = """
    with documents as (
        select shard, command, formats, split, text_hash, case when has_own_id then document_id end as id
        from {documents} join shards using (filename)
    ), sizes as (select shard, count(*) as size from documents group by shard
    ), by_text as (
        select shard, command, min((shard, command, id)) over (partition by split, text_hash) as first, id
        from documents where text_hash <> $empty
    ), by_id as (
        select shard, command, formats, min((shard, command, formats)) over (partition by split, id) as first
        from documents where id is not null
    ), repeats as (
        select shard, first[1] as original, count(*) as repeats from by_text where first[2] <> command
        group by all having count(*) > 1 or bool_and(id is not distinct from first[3])
        union all
        select shard, first[1], count(*) from by_id where first[2] <> command and first[3] <> formats
        group by all
    )
    select repeats.shard, original, repeats
    from repeats join sizes using (shard) join sizes as originals on original = originals.shard
    where repeats > least(sizes.size, originals.size) / 2
    order by all limit 1
"""


def _refuse_copies(con: Connection, shards: Sequence[Shard]) -> None:
    """The files of one command were compared when they were read."""
    paths = paths_of(shards, "documents")
    if not paths or len({shard.attempt for shard in shards}) == 1:
        return
    rows = [
        {"filename": str(path), "shard": number, "command": shard.attempt, "formats": " ".join(shard.formats)}
        for number, shard in enumerate(shards)
        for path in shard.paths("documents")
    ]
    con.register("shards", pa.Table.from_pylist(rows))
    found = con.execute(_COPIES.format(documents=parquet_files(paths)), {"empty": hash64("")}).fetchall()
    con.unregister("shards")
    for number, earlier, repeats in found:
        copy, original = shards[number], shards[earlier]
        raise CorpusdxError(
            f"{copy.source} repeats {repeats:,} documents of {original.source} in one split, so they would "
            f"count twice. Delete {copy.manifest} or {original.manifest}; to keep both, name both files in "
            "one ingest."
        )


def _refuse_disagreement(corpus: str, shards: Sequence[Shard]) -> None:
    first = shards[0]
    for shard in shards:
        for field in ("recipe", "label_rules", "description"):
            if getattr(shard.origin, field) != getattr(first.origin, field):
                raise CorpusdxError(
                    f"The shards of {corpus} differ in their {field.replace('_', ' ')}: {first.manifest} and "
                    f"{shard.manifest}. Ingest all its files with the same options, or delete one of the two."
                )


def check_shards(con: Connection, shards: Sequence[Shard]) -> None:
    for shard in shards:
        if shard.origin.schema_version > current_version():
            cause = f"was written by a newer corpusdx. Upgrade, or ingest {shard.source} again."
            raise InputError(str(shard.manifest), None, cause)
        if not is_whole(shard):
            raise InputError(
                str(shard.manifest), None, f"lacks some of its files. Ingest {shard.source} again."
            )
    for corpus, own in by_corpus(shards).items():
        _refuse_disagreement(corpus, own)
        _refuse_copies(con, own)
