-- One row per document that shares anything with another, with its groups, each named by its lowest key.
with documents as (

    select * from {{ ref('int_documents') }}

),

identities as (

    select * from {{ ref('int_document_identities') }}

),

sketches as (

    select
        document_key,
        text_key,
        is_long,
        min(document_key) over (partition by wording_key) as wording
    from {{ ref('int_text_sketches') }}

),

similar_wordings as (

    select distinct left_wording as wording from {{ ref('int_closest_wordings') }}

),

keyed as (

    select
        documents.document_key,
        documents.corpus,
        documents.split,
        documents.document_id,
        documents.is_sentence,
        identities.pmid,
        identities.identity,
        identities.article,
        sketches.wording,
        case when sketches.is_long then sketches.text_key end as text_key,
        case when sketches.is_long then sketches.wording end as long_wording
    from documents
    inner join identities on documents.document_key = identities.document_key
    inner join sketches on documents.document_key = sketches.document_key

),

{% for key in ('identity', 'text_key', 'long_wording', 'article') %}
    by_{{ key }} as (

        select {{ key }}, min(document_key) as group_key
        from keyed
        where {{ key }} is not null
        group by {{ key }}
        having count(*) > 1

    ),
{% endfor %}

grouped as (

    select
        keyed.document_key,
        keyed.corpus || '/' || keyed.split as bundle,
        keyed.corpus,
        keyed.split,
        keyed.document_id,
        keyed.pmid,
        keyed.is_sentence,
        keyed.wording,
        crowds.crowd,
        by_identity.group_key as id_group,
        by_text_key.group_key as text_group,
        case
            when coalesce(by_long_wording.long_wording, similar_wordings.wording) is not null
                then keyed.wording
        end as wording_group,
        by_article.group_key as article_group
    from keyed
    left join {{ ref('int_crowd_members') }} as crowds on keyed.long_wording = crowds.wording
    left join by_identity on keyed.identity = by_identity.identity
    left join by_text_key on keyed.text_key = by_text_key.text_key
    left join by_long_wording on keyed.long_wording = by_long_wording.long_wording
    left join similar_wordings on keyed.long_wording = similar_wordings.wording
    left join by_article on keyed.article = by_article.article

),

sharing as (

    select * from grouped
    where coalesce(id_group, text_group, wording_group, article_group) is not null

),

sets as (

    {{ with_shingles('sharing') }}

)

select
    document_key,
    bundle,
    corpus,
    split,
    document_id,
    pmid,
    is_sentence,
    wording,
    crowd,
    id_group,
    text_group,
    wording_group,
    article_group,
    shingles
from sets
