-- One row per document of `in_files`, with its proposed split, or none to leave it out.
-- A repeat that the strict convention hides goes where its first copy goes, but never into a frozen split.
with proposed as (
    select
        document_key,
        list_contains($frozen::varchar[], stored.split) as is_frozen,
        case
            when is_frozen then stored.split
            else coalesce(
                placed.split,
                min(placed.split) filter (not list_contains($frozen::varchar[], placed.split))
                    over (partition by document_id, text_hash)
            )
        end as split
    from raw.documents as stored
    left join placed using (document_key)
    where corpus = $corpus
),

by_place as (
    select place, first(split order by not is_frozen, split) as split
    from (select place, unnest(document_keys) as document_key from in_files)
    inner join proposed using (document_key)
    group by place
)

select document_id, split, original_split, occurrence
from in_files
left join by_place using (place)
order by place;
