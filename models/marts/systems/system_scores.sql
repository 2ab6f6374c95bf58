-- One row per run, scope, measure and slice.
{{ config(meta={'local': true}) }}

with counts as (

    select * from {{ ref('system_document_scores') }}

),

runs as (

    select * from {{ ref('int_runs') }}

),

totals as (

    select
        run_key,
        scope,
        measure,
        slice_kind,
        slice,
        {{ total('gold') }} as gold,
        round(sum(found), 9) as found,
        {{ total('predicted') }} as predicted,
        round(sum(correct), 9) as correct
    from counts
    group by run_key, scope, measure, slice_kind, slice

),

clues as (

    select
        run_key,
        scope,
        max(predicted) filter (where measure = 'string') as strings,
        max(predicted) filter (where measure = 'span') as spans,
        max(found) filter (where measure = 'span') as same_label_and_span,
        max(found) filter (where measure = 'semeval_exact') as same_span,
        max(found) filter (where measure = 'semeval_partial') as overlapping,
        max(found) filter (where measure = 'string') as same_string,
        max(found) filter (where measure = 'document_concept') as same_concept
    from totals
    where slice_kind = 'all'
    group by run_key, scope

),

-- A false prediction has no stratum, nor a label where labels are not compared.
judged as (

    select
        totals.*,
        runs.system,
        runs.run,
        runs.bundle,
        totals.slice_kind in ('all', 'leakage', 'contamination')
        or (totals.slice_kind = 'label' and runs.compares_labels) as has_precision
    from totals
    inner join runs on totals.run_key = runs.run_key

)

select
    judged.run_key,
    judged.system,
    judged.run,
    judged.bundle,
    judged.scope,
    judged.measure,
    judged.slice_kind,
    judged.slice,
    judged.gold,
    judged.found,
    case when judged.has_precision then judged.predicted end as predicted,
    case when judged.has_precision then judged.correct end as correct,
    case when judged.has_precision then {{ ratio('judged.correct', 'judged.predicted') }} end as precision,
    {{ ratio('judged.found', 'judged.gold') }} as recall,
    case
        when not judged.has_precision then null
        when judged.found = 0 then 0
        else
            2 * judged.correct * judged.found
            / (judged.correct * judged.gold + judged.found * judged.predicted)
    end as f1,
    case
        when judged.found > 0 or judged.slice_kind <> 'all' then null
        when clues.strings = 0 then 'nothing is predicted in this scope'
        when judged.measure = 'string' and clues.overlapping > 0
            then 'the mentions overlap those of the gold, but are cut or spelt otherwise'
        when judged.measure = 'string'
            then 'no string is a gold mention of its document: check the order and ids'
        when judged.measure = 'document_concept' or (clues.same_label_and_span > 0 and clues.same_concept = 0)
            then 'no identifier is one of the gold: they may be of another vocabulary, or made up'
        when clues.same_label_and_span > 0 then 'where the span is right, the link is not'
        when clues.spans = 0 then 'no predicted string stands in the text of its document'
        when clues.same_span > 0
            then 'some spans are right, but under other labels: rename or ignore the labels'
        when clues.overlapping > 0
            then 'spans overlap those of the gold, but none is equal: offsets may be shifted'
        when clues.same_string > 0 then 'the strings are right, but the offsets are of another text'
        else 'no prediction touches a gold mention: they may be for other documents or another kind of entity'
    end as why_zero,
    {{ convention() }} as convention
from judged
inner join clues on judged.run_key = clues.run_key and judged.scope = clues.scope
