-- One row per pair of documents that share something, in both orders.
-- A view over groups, because a group of n documents has n squared pairs.
{{ config(materialized='view') }}

{# With a CTE that is used twice, DuckDB works out every similarity even to count the rows. -#}
{% set documents = ref('int_document_groups') -%}
{% set similar_wordings = ref('int_similar_wordings') -%}

{% set sides -%}
    one.bundle as left_bundle, other.bundle as right_bundle,
    one.corpus as left_corpus, other.corpus as right_corpus,
    one.split as left_split, other.split as right_split,
    one.document_key as left_document_key, other.document_key as right_document_key,
    one.document_id as left_document_id, other.document_id as right_document_id,
    one.is_sentence or other.is_sentence as is_sentence
{%- endset -%}
{% set similarity -%}
    case
        when one.wording = other.wording then cast(1 as double)
        else {{ jaccard('one.shingles', 'other.shingles') }}
    end
{%- endset -%}
{% set other_id = 'not coalesce(one.id_group = other.id_group, false)' -%}
{% set other_text = 'not coalesce(one.text_group = other.text_group, false)' -%}

with pairs as (

    select {{ sides }}, 'same_id' as reason, {{ similarity }} as similarity
    from {{ documents }} as one
    inner join {{ documents }} as other on one.id_group = other.id_group
    where one.document_key <> other.document_key

    union all

    select {{ sides }}, 'same_text' as reason, {{ similarity }} as similarity
    from {{ documents }} as one
    inner join {{ documents }} as other on one.text_group = other.text_group
    where one.document_key <> other.document_key and {{ other_id }}

    union all

    select {{ sides }}, 'near_duplicate' as reason, cast(1 as double) as similarity
    from {{ documents }} as one
    inner join {{ documents }} as other on one.wording_group = other.wording_group
    where one.document_key <> other.document_key and {{ other_id }} and {{ other_text }}

    union all

    select {{ sides }}, 'near_duplicate' as reason, similar_wordings.similarity
    from {{ similar_wordings }} as similar_wordings
    inner join {{ documents }} as one on similar_wordings.left_wording = one.wording_group
    inner join {{ documents }} as other on similar_wordings.right_wording = other.wording_group
    where {{ other_id }} and {{ other_text }}

    union all

    select {{ sides }}, 'same_article' as reason, {{ similarity }} as similarity
    from {{ documents }} as one
    inner join {{ documents }} as other on one.article_group = other.article_group
    left join {{ ref('int_paired_wordings') }} as paired
        on one.wording = paired.left_wording and other.wording = paired.right_wording
    where
        one.document_key <> other.document_key
        and {{ other_id }}
        and {{ other_text }}
        and not coalesce(one.wording_group = other.wording_group, false)
        and paired.similarity is null
        and case
            when one.crowd = other.crowd then {{ similarity }} < {{ near_duplicate_threshold() }} else true
        end

)

select
    left_bundle,
    left_corpus,
    left_split,
    left_document_key,
    left_document_id,
    right_bundle,
    right_corpus,
    right_split,
    right_document_key,
    right_document_id,
    reason,
    similarity,
    is_sentence,
    {{ convention() }} as convention
from pairs
