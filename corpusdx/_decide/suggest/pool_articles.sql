-- One row per article of the pool, with why it must not be picked.
-- A document with no article id is known by its start, which is its title.
create temp table candidates as
with pool as (
    select articles.*, regexp_replace(lower(nfc_normalize(title)), '[^\p{L}\p{N}]+', '', 'g') as letters
    from articles
    semi join (from article_sides where side = 'pool') as listed using (pmid)
),

taken as (
    select
        side,
        document_key,
        unnest([if(has_own_id, document_id, null), pmcid, doi]) as article_id
    from raw.documents
    inner join document_sides using (document_key)
    where side in ('test', 'bundle')
    union all
    select side, document_key, coalesce(pmid, doubtful_pmid) from document_identities
    inner join document_sides using (document_key)
    where side in ('test', 'bundle')
),

starts as (
    select side, regexp_replace(lower(nfc_normalize(left(text, 1000))), '[^\p{L}\p{N}]+', '', 'g') as letters
    from raw.documents
    inner join document_sides using (document_key)
    where side in ('test', 'bundle')
),

held as (
    select side, pmid
    from (select pmid, unnest([pmid, pmcid, doi]) as article_id from pool) as ids
    inner join taken using (article_id)
    union all
    select side, pmid
    from pool
    inner join starts on left(pool.letters, 30) = left(starts.letters, 30)
    where length(pool.letters) >= 30 and starts_with(starts.letters, pool.letters)
)

select
    pmid::bigint as unit,
    pmid::bigint as position,
    pmid,
    null::varchar as corpus,
    null::varchar as split,
    null::varchar as document_id,
    null::int as occurrence,
    title,
    case
        when pmid in (select pmid from held where side = 'test') then 'in_test'
        when pmid in (select pmid from held) then 'in_bundle'
    end as barred
from pool;
