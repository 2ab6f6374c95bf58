-- One row per run, scope, measure, side and item of that measure, with the credit that it earns.
-- concepts are those by which a gold item is put into terminology branches.
{{ config(materialized='view', meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

annotations as (

    select * from {{ ref('int_run_annotations') }}

),

spans as (

    select * from {{ ref('int_run_spans') }}

),

pairs as (

    select * from {{ ref('int_span_overlaps') }}

),

ranks as (

    select * from {{ ref('int_candidate_ranks') }}

),

ends as (

    select
        run_key, scope, is_same_span,
        {{ each(list_from(['gold_number', 'predicted_number'])) }} as span_number
    from pairs
    where is_same_label

),

borne_out as (

    select run_key, scope, span_number, bool_or(is_same_span) as is_exact
    from ends
    group by run_key, scope, span_number

),

links as (

    select
        run_key,
        scope,
        is_gold,
        document_key,
        min(label) as label,
        {{ most_familiar('stratum') }} as stratum,
        concepts,
        count(*) over (
            partition by run_key, scope, document_key, compared_label, span, concepts
        ) - 1 as credit
    from annotations
    where judges_links and concepts is not null and span is not null
    group by run_key, scope, is_gold, document_key, compared_label, span, concepts

),

values_in_documents as (

    select
        run_key, scope, is_gold, document_key, 'document_concept' as measure, {{ each('concepts') }} as value
    from annotations
    where judges_links
    union distinct
    select run_key, scope, is_gold, document_key, 'string' as measure, {{ lowercase('mention') }} as value
    from annotations

),

cutoffs as (

    select run_key, {{ each('array_append(cutoffs, 0)') }} as cutoff from runs

)

select
    spans.run_key,
    spans.scope,
    spans.is_gold,
    spans.document_key,
    spans.label,
    spans.stratum,
    flatten(spans.links) as concepts,
    cast(borne_out.is_exact is not null and (borne_out.is_exact or measures.measure = 'overlap') as double)
        as credit,
    measures.measure
from spans
cross join (values ('span'), ('overlap')) as measures (measure)
left join borne_out
    on
        spans.run_key = borne_out.run_key
        and spans.scope = borne_out.scope
        and spans.span_number = borne_out.span_number

union all

select run_key, scope, is_gold, document_key, label, stratum, concepts, credit, 'span_link' as measure
from links

union all

select
    run_key,
    scope,
    is_gold,
    document_key,
    null as label,
    null as stratum,
    case when measure = 'document_concept' then {{ list_from(['value']) }} end as concepts,
    count(*) over (partition by run_key, scope, document_key, measure, value) - 1 as credit,
    measure
from values_in_documents

union all

-- A ranked mention stands on both sides, so that precision, recall and F1 all equal the mean credit.
select
    ranks.run_key,
    ranks.scope,
    {{ each(list_from(['true', 'false'])) }} as is_gold,
    ranks.document_key,
    ranks.label,
    ranks.stratum,
    null as concepts,
    case
        when cutoffs.cutoff = 0 then coalesce(1 / ranks.place, 0)
        when ranks.place <= cutoffs.cutoff then 1
        else 0
    end as credit,
    case when cutoffs.cutoff = 0 then 'mrr' else 'accuracy_at_' || cutoffs.cutoff end as measure
from ranks
inner join cutoffs on ranks.run_key = cutoffs.run_key
