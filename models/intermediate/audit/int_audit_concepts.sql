-- Finds a link that is unknown, outdated or implausible in the newest loaded release of its terminology.
{{ config(materialized='ephemeral') }}

with senses as (

    select * from {{ ref('int_audit_senses') }}

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

),

scope_senses as (

    select * from {{ ref('int_scope_senses') }}

),

latest as (

    select * from {{ ref('stg_terminologies') }}
    where is_latest

),

resolutions as (

    select distinct
        scope, terminology, release, identifier, status, concept, name, mesh_categories, suits_scope
    from {{ ref('int_identifier_resolution') }}
    where terminology in (select latest.terminology from latest)

),

-- A label can be in several scopes. Its link is in the wrong category only if none of them allows it.
verdicts as (

    select
        scope_senses.label,
        scope_senses.link,
        resolutions.identifier,
        resolutions.terminology,
        resolutions.release,
        resolutions.status,
        resolutions.concept,
        resolutions.name,
        resolutions.mesh_categories,
        not bool_or(resolutions.suits_scope) as is_misplaced
    from scope_senses
    inner join identifiers on scope_senses.link = identifiers.link
    inner join resolutions
        on identifiers.identifier = resolutions.identifier and scope_senses.scope = resolutions.scope
    group by
        scope_senses.label, scope_senses.link, resolutions.identifier, resolutions.terminology,
        resolutions.release, resolutions.status, resolutions.concept, resolutions.name,
        resolutions.mesh_categories

),

linked_mentions as (

    select
        senses.sense_key,
        senses.corpus,
        senses.concepts,
        senses.annotations,
        senses.form,
        verdicts.terminology,
        verdicts.status,
        verdicts.concept,
        verdicts.name
    from senses
    inner join verdicts on senses.label = verdicts.label and senses.link = verdicts.link
    where senses.concepts = verdicts.identifier and not senses.is_short_form

),

names as (

    select terminology, identifier, {{ fold_case(composed('name')) }} as form, is_preferred
    from {{ ref('int_terminology_names') }}

),

named_mentions as (

    select linked_mentions.*, names.identifier as named, names.is_preferred
    from names
    inner join linked_mentions
        on names.terminology = linked_mentions.terminology and names.form = linked_mentions.form

),

-- MeSH keeps no trace of a record that it replaces, but the new record has the old one's names.
successors as (

    select corpus, concepts as identifier, min(named) as successor
    from named_mentions
    where status in ('unknown', 'obsolete')
    group by corpus, concepts
    having min(named) = max(named)

),

misnamed as (

    select
        sense_key,
        corpus,
        form,
        concepts,
        annotations,
        min(name) as name,
        bool_or(is_preferred) as is_preferred,
        coalesce(min(case when is_preferred then named end), min(named)) as named
    from named_mentions
    where concept is not null
    group by sense_key, corpus, form, concepts, annotations
    having not bool_or(named = concept)

),

odd_links as (

    select
        label,
        link,
        case
            when status = 'unknown' then 'unknown_link'
            when status <> 'current' then 'obsolete_link'
            else 'wrong_category'
        end as kind,
        case status when 'unknown' then 0.85 when 'obsolete' then 0.7 when 'current' then 0.15 else 0.4 end
            as score,
        identifier,
        case when status <> 'current' then concept end as successor,
        case when status = 'current' then mesh_categories else terminology end as cause,
        identifier || case
            when status = 'unknown' then ' is not in ' || terminology || ' ' || release
            when status = 'obsolete' then ' is obsolete in ' || terminology || ' ' || release
            when status <> 'current'
                then
                    ' has given way to ' || coalesce(concept, 'others')
                    || ' in ' || terminology || ' ' || release
            else coalesce(' (' || name || ')', '') || ' lies in MeSH category ' || mesh_categories
        end as detail
    from verdicts
    where status <> 'current' or is_misplaced

),

odd_uses as (

    select distinct
        senses.sense_key,
        senses.corpus,
        odd_links.label,
        odd_links.kind,
        odd_links.score,
        odd_links.identifier,
        odd_links.cause,
        odd_links.detail || coalesce(', and its mentions name ' || successors.successor, '') as detail,
        case
            when senses.concepts = odd_links.identifier
                then
                    replace(
                        senses.link, odd_links.identifier, coalesce(odd_links.successor, successors.successor)
                    )
        end as better_link
    from senses
    inner join odd_links on senses.label = odd_links.label and senses.link = odd_links.link
    left join successors on senses.corpus = successors.corpus and odd_links.identifier = successors.identifier

),

causes as (

    select corpus, label, kind, cause, count(distinct identifier) as identifiers
    from odd_uses
    group by corpus, label, kind, cause

),

-- A problem shared by many identifiers or uses probably comes from a guideline or an older release.
odd_senses as (

    select
        odd_uses.sense_key,
        odd_uses.kind,
        greatest(
            odd_uses.score / sqrt(sqrt(causes.identifiers)),
            case when odd_uses.better_link is null then 0 else 0.5 end
        ) as score,
        odd_uses.detail,
        odd_uses.better_link
    from odd_uses
    inner join causes
        on
            odd_uses.corpus = causes.corpus
            and odd_uses.label = causes.label
            and odd_uses.kind = causes.kind
            and odd_uses.cause = causes.cause

    union all

    select
        sense_key,
        'other_concept_name' as kind,
        case when is_preferred then 0.2 else 0.15 end
        / sqrt(sqrt(sum(annotations) over (partition by corpus, form, concepts))) as score,
        'the mention is ' || case when is_preferred then 'the name' else 'a synonym' end || ' of ' || named
        || ', and no name of its own concept' || coalesce(', ' || name, '') as detail,
        cast(null as string) as better_link
    from misnamed

)

select
    odd_senses.kind,
    odd_senses.score,
    annotations.document_key,
    min(annotations.annotation_index) as annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    count(*) as occurrences,
    odd_senses.detail,
    {{ suggestion(
        "case when odd_senses.better_link is not null then 'relink' end", link='odd_senses.better_link'
    ) }}
from {{ ref('int_audit_annotations') }} as annotations
inner join odd_senses on annotations.sense_key = odd_senses.sense_key
inner join senses on odd_senses.sense_key = senses.sense_key
group by
    odd_senses.kind, odd_senses.score, odd_senses.detail, annotations.document_key,
    senses.label, senses.mention, senses.concepts, odd_senses.better_link,
    -- A fix is about one annotation, so each place that has one is a row.
    case when odd_senses.better_link is not null then annotations.annotation_index end
