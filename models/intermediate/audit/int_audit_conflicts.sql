-- Finds a form with several links or labels, and tells apart where they meet: in one document, or in several.
{{ config(materialized='ephemeral') }}

with senses as (

    select * from {{ ref('int_audit_senses') }}

),

-- Links are compared within a label. Labels are compared whatever the link.
contested as (

    select 'link' as facet, corpus, form, label as within
    from senses
    group by corpus, form, label
    having min(concepts) <> max(concepts)

    union all

    select 'label' as facet, corpus, form, '' as within
    from senses
    group by corpus, form
    having min(label) <> max(label)

),

contested_senses as (

    select
        contested.facet,
        contested.within,
        senses.sense_key,
        senses.corpus,
        senses.form,
        senses.is_short_form,
        senses.link,
        case when contested.facet = 'link' then senses.concepts else senses.label end as value
    from senses
    inner join contested
        on
            senses.corpus = contested.corpus
            and senses.form = contested.form
            and case when contested.facet = 'link' then senses.label else '' end = contested.within
    where senses.form <> '' and (contested.facet = 'label' or senses.concepts is not null)

),

-- A span that is annotated twice has both values at once, which is no conflict with itself.
spans as (

    select
        senses.facet,
        senses.corpus,
        senses.form,
        senses.within,
        annotations.document_key,
        count(*) as annotations,
        bool_or(senses.is_short_form) as is_short_form,
        min(senses.value) || coalesce(' and ' || nullif(max(senses.value), min(senses.value)), '') as value,
        min(annotations.annotation_index) as annotation_index
    from {{ ref('int_audit_annotations') }} as annotations
    inner join contested_senses as senses on annotations.sense_key = senses.sense_key
    group by
        senses.facet, senses.corpus, senses.form, senses.within,
        annotations.document_key, annotations.span_start, annotations.span_end

),

uses as (

    select
        facet,
        corpus,
        form,
        within,
        document_key,
        value,
        bool_or(is_short_form) as is_short_form,
        count(*) as places,
        min(annotation_index) as annotation_index
    from spans
    group by facet, corpus, form, within, document_key, value

),

spread as (

    select facet, corpus, form, within, value, count(*) as documents
    from uses
    group by facet, corpus, form, within, value

),

corpus_rivals as (

    select
        *,
        {{ of_rival('value', 'by_use') }} as usual_value,
        {{ of_rival('documents', 'by_use') }} as usual_documents
    from spread
    window by_use as (partition by facet, corpus, form, within order by documents desc, value asc)

),

weighed as (

    select uses.*, corpus_rivals.documents, corpus_rivals.usual_value, corpus_rivals.usual_documents
    from uses
    inner join corpus_rivals
        on
            uses.facet = corpus_rivals.facet
            and uses.corpus = corpus_rivals.corpus
            and uses.form = corpus_rivals.form
            and uses.within = corpus_rivals.within
            and uses.value = corpus_rivals.value

),

document_rivals as (

    select
        *,
        {{ of_rival('value', 'by_use') }} as rival_value,
        {{ of_rival('places', 'by_use') }} as rival_places,
        {{ of_rival('documents', 'by_use') }} as rival_documents
    from weighed
    window by_use as (
        partition by facet, document_key, form, within order by documents desc, places desc, value asc
    )

),

used_links as (

    select distinct document_key, value from uses
    where facet = 'link'

),

-- A concept that the document also gives to another string was chosen on purpose.
backed as (

    select annotations.document_key, senses.concepts
    from {{ ref('int_audit_annotations') }} as annotations
    inner join senses on annotations.sense_key = senses.sense_key
    inner join used_links
        on annotations.document_key = used_links.document_key and senses.concepts = used_links.value
    group by annotations.document_key, senses.concepts
    having min(senses.form) <> max(senses.form)

),

-- Where many strings have several links, as the genes of several species do, one more says little.
repeated_forms as (

    select corpus, min(concepts) <> max(concepts) as is_contested
    from senses
    where concepts is not null
    group by corpus, label, form
    having sum(annotations) > 1

),

habits as (

    select corpus, {{ ratio('count(case when is_contested then 1 end)', 'count(*) + 10') }} as contested_share
    from repeated_forms
    group by corpus

),

sorted as (

    select
        rivals.*,
        case
            when
                rivals.rival_documents > rivals.documents
                or (rivals.rival_documents = rivals.documents and rivals.rival_places >= rivals.places)
                then rivals.facet || '_conflict'
            when rivals.usual_documents < rivals.documents or rivals.usual_documents is null then null
            when rivals.rival_value is not null then null
            when not rivals.is_short_form and rivals.usual_documents >= 3 * rivals.documents
                then 'rare_' || rivals.facet
            when rivals.facet = 'label' or backed.concepts is not null then null
            when rivals.is_short_form then 'short_form'
            else 'varying_link'
        end as kind,
        {{ ratio('rivals.usual_documents', 'rivals.usual_documents + rivals.documents + 1') }} as rarity,
        case
            when rivals.facet = 'label' then 0.7
            else (1 - habits.contested_share) * case when backed.concepts is null then 1 else 0.5 end
        end as weight
    from document_rivals as rivals
    left join habits on rivals.corpus = habits.corpus
    left join backed on rivals.document_key = backed.document_key and rivals.value = backed.concepts

),

judged as (

    select
        *,
        weight * case
            when kind in ('link_conflict', 'label_conflict')
                then
                    0.2
                    + 0.4 * {{ ratio('rival_places', 'rival_places + places') }}
                    + 0.4 * {{ ratio('rival_documents', 'rival_documents + 2 * documents - 1') }}
            when kind in ('rare_link', 'rare_label') then 0.85 * rarity * rarity
            when kind = 'varying_link' then 0.6 * rarity
            else 0.25 * rarity
        end as score,
        case
            when kind in ('link_conflict', 'label_conflict')
                then
                    value || ' in ' || {{ counted('places', 'place') }} || ' of this document, but '
                    || rival_value || ' in ' || cast(rival_places as string)
            else
                value || ' in ' || {{ counted('documents', 'document') }} || ', but '
                || usual_value || ' in ' || cast(usual_documents as string)
        end as detail,
        case
            when kind in ('rare_link', 'rare_label') then usual_value
            when rival_places > places then rival_value
        end as better_value
    from sorted
    where kind is not null

),

-- The values that an annotation can be given, as a label or link is spelled.
spellings as (

    select
        facet,
        corpus,
        form,
        within,
        value,
        min(case when facet = 'link' then link else value end) as spelling
    from contested_senses
    where value <> {{ no_concept() }}
    group by facet, corpus, form, within, value

)

-- A fix is about one annotation, so each place that has one is a row.
select
    judged.kind,
    judged.score,
    judged.document_key,
    coalesce(spans.annotation_index, judged.annotation_index) as annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    case when spans.annotation_index is null then judged.places else 1 end as occurrences,
    judged.detail,
    {{ suggestion(
        "case when spans.annotations = 1 then 're' || judged.facet end",
        label="case when spans.annotations = 1 and judged.facet = 'label' then spellings.spelling end",
        link="case when spans.annotations = 1 and judged.facet = 'link' then spellings.spelling end"
    ) }}
from judged
left join spellings
    on
        judged.facet = spellings.facet
        and judged.corpus = spellings.corpus
        and judged.form = spellings.form
        and judged.within = spellings.within
        and judged.better_value = spellings.value
left join spans
    on
        spellings.facet = spans.facet
        and spellings.form = spans.form
        and spellings.within = spans.within
        and judged.document_key = spans.document_key
        and judged.value = spans.value
