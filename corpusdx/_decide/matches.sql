-- One row per document of the side $side that the side $other has too, or has a match for: the strongest.
create or replace temp table matches as
with others as (
    select document_key, corpus, split
    from documents
    inner join document_sides using (document_key)
    where side = $other
),

found as (
    select document_key, reason, similarity, left_bundle as match_bundle, left_document_id as match_document_id
    from leaked_documents
    where (left_corpus, left_split) in (select (corpus, split) from others)
    union all
    select document_key, 'same_id', 1, corpus || '/' || split, document_id
    from documents
    semi join others using (document_key)
)

select found.*
from found
inner join document_sides using (document_key)
where side = $side
qualify row_number() over (
    partition by document_key
    order by
        list_position(['same_id', 'same_text', 'near_duplicate', 'same_article'], reason),
        similarity desc,
        match_bundle,
        match_document_id
) = 1;
