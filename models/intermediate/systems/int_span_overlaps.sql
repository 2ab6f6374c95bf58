-- One row per run, scope, and gold and predicted span that are equal or share a character.
{{ config(meta={'local': true}) }}

with spans as (

    select * from {{ ref('int_run_spans') }}

),

pieces as (

    select
        run_key, scope, is_gold, document_key, span_number, compared_label, span, span_start, span_end,
        {{ each('pieces') }} as piece
    from spans

),

ends as (

    select
        run_key, scope, is_gold, document_key, span_number, compared_label, span, span_start, span_end,
        {{ item_at('piece', 1) }} as piece_start, {{ item_at('piece', 2) }} as piece_end
    from pieces

),

-- Only pieces in the same block of text are compared, so a long document costs no more than many short ones.
blocks as (

    select
        *,
        {{ each(whole_numbers(
            quotient('piece_start', 1024), quotient('greatest(piece_start, piece_end)', 1024)
        )) }} as block
    from ends

),

pairs as (

    select distinct
        gold.run_key,
        gold.scope,
        gold.span_number as gold_number,
        predicted.span_number as predicted_number,
        gold.span = predicted.span as is_same_span,
        gold.compared_label = predicted.compared_label as is_same_label,
        abs(cast(gold.span_start as bigint) - predicted.span_start)
        + abs(cast(gold.span_end as bigint) - predicted.span_end) as distance
    from blocks as gold
    inner join blocks as predicted
        on
            gold.run_key = predicted.run_key
            and gold.scope = predicted.scope
            and gold.document_key = predicted.document_key
            and gold.block = predicted.block
    where
        gold.is_gold
        and not predicted.is_gold
        and (
            greatest(gold.piece_start, predicted.piece_start) < least(gold.piece_end, predicted.piece_end)
            or gold.span = predicted.span
        )

)

select
    *,
    count(*) over of_gold > 1 or count(*) over of_predicted > 1 as is_contested,
    bool_or(is_same_span and is_same_label) over of_gold
    or bool_or(is_same_span and is_same_label) over of_predicted as touches_exact_match
from pairs
window
    of_gold as (partition by run_key, scope, gold_number),
    of_predicted as (partition by run_key, scope, predicted_number)
