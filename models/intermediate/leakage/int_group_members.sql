-- One row per document, reason and group whose members it matches for that reason.
{{ config(materialized='view') }}

with documents as (

    select * from {{ ref('int_document_groups') }}

),

closest_wordings as (

    select * from {{ ref('int_closest_wordings') }}

)

{% for reason, group in (
    ('same_id', 'id_group'),
    ('same_text', 'text_group'),
    ('near_duplicate', 'wording_group'),
    ('same_article', 'article_group'),
) -%}
    select
        document_key,
        bundle,
        corpus,
        is_sentence,
        '{{ reason }}' as reason,
        {{ group }} as group_key,
        true as is_member,
        cast(1 as double) as closeness
    from documents
    where {{ group }} is not null

    union all

{% endfor -%}
select
    documents.document_key,
    documents.bundle,
    documents.corpus,
    documents.is_sentence,
    'near_duplicate' as reason,
    closest_wordings.right_wording as group_key,
    false as is_member,
    closest_wordings.similarity as closeness
from documents
inner join closest_wordings on documents.wording_group = closest_wordings.left_wording
