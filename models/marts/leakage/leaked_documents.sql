-- One row per document and split in which it has a match, with the strongest such match.
with documents as (

    select * from {{ ref('int_document_groups') }}

),

members as (

    select * from {{ ref('int_group_members') }}

),

-- Two members speak for a group in each split, so that either of them has the other for a match.
speakers as (

    select reason, group_key, bundle, is_sentence, min(document_key) as one, max(document_key) as other
    from members
    where is_member
    group by reason, group_key, bundle, is_sentence

),

matches as (

    select
        members.document_key,
        members.reason,
        members.closeness,
        speakers.bundle as left_bundle,
        members.is_sentence or speakers.is_sentence as is_sentence,
        case when speakers.one = members.document_key then speakers.other else speakers.one end as match_key
    from members
    inner join speakers on members.reason = speakers.reason and members.group_key = speakers.group_key

),

ranked as (

    select
        *,
        row_number() over (
            partition by document_key, left_bundle
            order by {{ reason_rank('reason') }}, is_sentence, closeness desc, match_key
        ) as place
    from matches
    where match_key <> document_key

)

select
    ranked.left_bundle,
    matched.corpus as left_corpus,
    matched.split as left_split,
    matched.document_key as left_document_key,
    matched.document_id as left_document_id,
    documents.bundle as right_bundle,
    documents.corpus,
    documents.split,
    documents.document_key,
    documents.document_id,
    documents.pmid,
    ranked.reason,
    case
        when ranked.reason = 'near_duplicate' then ranked.closeness
        when matched.wording = documents.wording then cast(1 as double)
        else {{ jaccard('matched.shingles', 'documents.shingles') }}
    end as similarity,
    ranked.is_sentence,
    {{ convention() }} as convention
from ranked
inner join documents on ranked.document_key = documents.document_key
inner join documents as matched on ranked.match_key = matched.document_key
where ranked.place = 1
