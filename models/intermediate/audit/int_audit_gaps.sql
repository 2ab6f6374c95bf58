-- Finds an annotation without a concept, where nine in ten of its label have one.
{{ config(materialized='ephemeral') }}

with senses as (

    select * from {{ ref('int_audit_senses') }}
    where concepts is not null

),

labels as (

    select
        corpus,
        label,
        {{ total('case when concepts = ' ~ no_concept() ~ ' then annotations end') }} as unlinked,
        {{ total('annotations') }} as annotations
    from senses
    group by corpus, label

),

gaps as (

    select senses.sense_key, senses.corpus, senses.label, senses.form, labels.unlinked, labels.annotations
    from senses
    inner join labels on senses.corpus = labels.corpus and senses.label = labels.label
    where senses.concepts = {{ no_concept() }} and 10 * labels.unlinked <= labels.annotations

),

other_links as (

    select gaps.sense_key, min(senses.link) as link
    from gaps
    inner join senses on gaps.corpus = senses.corpus and gaps.label = senses.label and gaps.form = senses.form
    where senses.concepts <> {{ no_concept() }}
    group by gaps.sense_key
    having min(senses.concepts) = max(senses.concepts)

)

select
    'missing_link' as kind,
    0.7 * (1 - {{ ratio('5 * gaps.unlinked', 'gaps.annotations') }}) as score,
    annotations.document_key,
    annotations.annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    1 as occurrences,
    'no concept, but ' || cast(gaps.annotations - gaps.unlinked as string) || ' of '
    || cast(gaps.annotations as string) || ' annotations with this label have one' as detail,
    {{ suggestion("case when other_links.link is not null then 'relink' end", link='other_links.link') }}
from {{ ref('int_audit_annotations') }} as annotations
inner join gaps on annotations.sense_key = gaps.sense_key
left join other_links on gaps.sense_key = other_links.sense_key
