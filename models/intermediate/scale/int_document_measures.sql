-- One row per bundle, scope, per-document measure and value: how many documents have that value.
{{ config(meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_document_counts') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

members as (

    select * from {{ ref('int_bundle_scopes') }}

),

annotated as (

    select
        documents.corpus,
        documents.split,
        counts.scope,
        counts.annotations,
        counts.mentions,
        counts.identifiers,
        coalesce({{ ratio('1000 * counts.annotations', 'documents.tokens') }}, 0) as density
    from counts
    inner join documents on counts.document_key = documents.document_key

),

split_sizes as (

    select corpus, split, count(*) as documents
    from documents
    group by corpus, split

),

annotated_sizes as (

    select corpus, split, scope, count(*) as documents
    from annotated
    group by corpus, split, scope

),

-- Documents with nothing in scope all have the value 0, so they are counted without being listed.
profiles as (

    select
        members.bundle,
        members.scope,
        members.split_has_links,
        annotated.annotations,
        annotated.mentions,
        annotated.identifiers,
        annotated.density,
        1 as documents
    from annotated
    inner join members
        on
            annotated.corpus = members.corpus
            and annotated.split = members.split
            and annotated.scope = members.scope

    union all

    select
        members.bundle,
        members.scope,
        members.split_has_links,
        0 as annotations,
        0 as mentions,
        0 as identifiers,
        0 as density,
        split_sizes.documents - coalesce(annotated_sizes.documents, 0) as documents
    from members
    inner join split_sizes on members.corpus = split_sizes.corpus and members.split = split_sizes.split
    left join annotated_sizes
        on
            members.corpus = annotated_sizes.corpus
            and members.split = annotated_sizes.split
            and members.scope = annotated_sizes.scope

),

measures (measure) as (

    values
    ('annotations_per_document'),
    ('annotations_per_1000_tokens'),
    ('mentions_per_document'),
    ('identifiers_per_document')

),

measured as (

    select
        profiles.bundle,
        profiles.scope,
        measures.measure,
        profiles.documents,
        cast(case measures.measure
            when 'annotations_per_document' then profiles.annotations
            when 'annotations_per_1000_tokens' then profiles.density
            when 'mentions_per_document' then profiles.mentions
            else profiles.identifiers
        end as double) as value
    from profiles
    cross join measures
    where
        profiles.documents > 0
        and (profiles.split_has_links or measures.measure <> 'identifiers_per_document')

)

select bundle, scope, measure, value, {{ total('documents') }} as n
from measured
group by bundle, scope, measure, value
