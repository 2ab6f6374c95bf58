-- One row per run, scope, scheme, and prediction that gets one of several spans that overlap each other.
-- Predictions choose in the order of the text, and each uses up the best gold span that is left.
-- The schemes are SemEval's strict, exact and type, and `outcome`, in which exact matches pair first.
{{ config(meta={'local': true}) }}

with recursive pairs as (

    select * from {{ ref('int_span_overlaps') }}

),

choices as (

    select *, unnest(['strict', 'exact', 'type', 'outcome']) as scheme from pairs
    where is_contested

),

preferences as (

    select
        run_key,
        scope,
        scheme,
        predicted_number,
        list(
            gold_number
            order by
                case scheme
                    when 'strict' then cast(not (is_same_span and is_same_label) as bigint)
                    when 'exact' then cast(not is_same_span as bigint)
                    when 'type' then case when is_same_label then distance end
                    else 2 * cast(not is_same_span as bigint) + cast(not is_same_label as bigint)
                end nulls last,
                gold_number
        ) as wanted
    from choices
    where scheme <> 'outcome' or not touches_exact_match or (is_same_span and is_same_label)
    group by run_key, scope, scheme, predicted_number

),

-- A prediction that wants no span which an earlier one could have taken starts a queue of its own.
marked as (

    select
        *,
        coalesce(list_min(wanted) > max(list_max(wanted)) over (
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

turns as (

    select
        run_key,
        scope,
        scheme,
        list(predicted_number order by predicted_number) as numbers,
        list(wanted order by predicted_number) as wishes,
        cast([] as bigint[]) as taken
    from queued
    group by run_key, scope, scheme, queue

    union all

    select
        run_key,
        scope,
        scheme,
        numbers,
        wishes,
        list_append(taken, coalesce({{ first_not_in('wishes[len(taken) + 1]', 'taken') }}, 0)) as taken
    from turns
    where len(taken) < len(numbers)

),

picks as (

    select run_key, scope, scheme, unnest(numbers) as predicted_number, unnest(taken) as gold_number
    from turns
    where len(taken) = len(numbers)

)

select * from picks
where gold_number > 0
