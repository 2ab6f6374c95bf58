-- One row per run, scope, scheme, and prediction that gets one of several spans that overlap each other.
-- Predictions choose in the order of the text, and each uses up the best gold span that is left.
-- The schemes are SemEval's strict, exact and type, and `outcome`, in which exact matches pair first.
{{ config(meta={'local': true}) }}

with pairs as (

    select * from {{ ref('int_span_overlaps') }}

),

choices as (

    select *, {{ each_scheme() }} as scheme from pairs
    where is_contested

),

judged as (

    select
        *,
        case scheme
            when 'strict' then cast(not (is_same_span and is_same_label) as bigint)
            when 'exact' then cast(not is_same_span as bigint)
            when 'type' then case when is_same_label then distance else {{ 2 ** 62 }} end
            else 2 * cast(not is_same_span as bigint) + cast(not is_same_label as bigint)
        end as flaw
    from choices
    where scheme <> 'outcome' or not touches_exact_match or (is_same_span and is_same_label)

),

preferences as (

    select
        run_key,
        scope,
        scheme,
        predicted_number,
        {{ list_in_order('gold_number', ['flaw', 'gold_number']) }} as wanted
    from judged
    group by run_key, scope, scheme, predicted_number

),

-- A prediction that wants no span which an earlier one could have taken starts a queue of its own.
marked as (

    select
        *,
        coalesce({{ least_item('wanted') }} > max({{ greatest_item('wanted') }}) over (
            partition by run_key, scope, scheme
            order by predicted_number rows between unbounded preceding and 1 preceding
        ), true) as starts_queue
    from preferences

),

queued as (

    select
        *,
        count_if(starts_queue) over (partition by run_key, scope, scheme order by predicted_number) as queue
    from marked

),

queues as (  -- noqa: ST03

    select
        run_key,
        scope,
        scheme,
        {{ list_in_order('predicted_number', ['predicted_number']) }} as numbers,
        {{ list_in_order('wanted', ['predicted_number']) }} as wishes
    from queued
    group by run_key, scope, scheme, queue

),

turns_taken as (

    select finished.*, {{ each(whole_numbers(1, list_size('taken'))) }} as turn
    from ({{ taken_in_turn('queues', 'run_key, scope, scheme, numbers') }}) as finished

),

picks as (

    select
        run_key,
        scope,
        scheme,
        {{ item_at('numbers', 'turn') }} as predicted_number,
        {{ item_at('taken', 'turn') }} as gold_number
    from turns_taken

)

select * from picks
where gold_number > 0
