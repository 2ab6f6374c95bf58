-- One row per run, scope, measure, slice and document with any item: what the measure is computed from.
{{ config(meta={'local': true}) }}

with items as (

    select * from {{ ref('int_scored_items') }}

),

spans as (

    select * from {{ ref('int_run_spans') }}

),

matches as (

    select * from {{ ref('int_span_matches') }}

),

cells as (

    select
        run_key,
        scope,
        measure,
        document_key,
        label,
        stratum,
        count(*) filter (where is_gold) as gold,
        coalesce(sum(credit) filter (where is_gold), 0) as found,
        count(*) filter (where not is_gold) as predicted,
        coalesce(sum(credit) filter (where not is_gold), 0) as correct
    from items
    group by run_key, scope, measure, document_key, label, stratum

),

kinds as (

    select *, {{ each(list_from(["'all'", "'label'", "'stratum'", "'novelty'"])) }} as slice_kind from cells

),

sliced as (

    select
        *,
        case slice_kind
            when 'all' then 'all'
            when 'label' then label
            when 'stratum' then stratum
            else case when stratum <> 'memorized' then 'not_memorized' end
        end as slice
    from kinds

),

counts as (

    select
        run_key,
        scope,
        measure,
        slice_kind,
        slice,
        document_key,
        {{ total('gold') }} as gold,
        round(sum(found), 12) as found,
        {{ total('predicted') }} as predicted,
        round(sum(correct), 12) as correct
    from sliced
    where slice is not null
    group by run_key, scope, measure, slice_kind, slice, document_key

),

semeval as (

    select
        spans.run_key,
        spans.scope,
        spans.document_key,
        count_if(matches.scheme = 'strict' and matches.is_same_span and matches.is_same_label) as strictly,
        count_if(matches.scheme = 'exact' and matches.is_same_span) as exactly,
        count_if(matches.scheme = 'exact' and not matches.is_same_span) as partly,
        count_if(matches.scheme = 'type' and matches.is_same_label) as by_type
    from matches
    inner join spans
        on
            matches.run_key = spans.run_key
            and matches.scope = spans.scope
            and matches.gold_number = spans.span_number
    group by spans.run_key, spans.scope, spans.document_key

),

schemes as (

    select
        counts.run_key,
        counts.scope,
        counts.slice_kind,
        counts.slice,
        counts.document_key,
        counts.gold,
        counts.predicted,
        'semeval_' || names.scheme as measure,
        case names.scheme
            when 'strict' then semeval.strictly
            when 'exact' then semeval.exactly
            when 'partial' then semeval.exactly + semeval.partly / 2
            else semeval.by_type
        end as credit
    from counts
    cross join (values ('strict'), ('exact'), ('partial'), ('type')) as names (scheme)
    left join semeval
        on
            counts.run_key = semeval.run_key
            and counts.scope = semeval.scope
            and counts.document_key = semeval.document_key
    where counts.measure = 'span' and counts.slice_kind = 'all'

)

select run_key, scope, measure, slice_kind, slice, document_key, gold, found, predicted, correct from counts

union all

select
    run_key, scope, measure, slice_kind, slice, document_key, gold, coalesce(credit, 0) as found, predicted,
    coalesce(credit, 0) as correct
from schemes
