{# A select of the columns `kept` of `queues`, and of `taken`. The column `wishes` has a list of numbers for each
   turn. Each turn takes the first of its numbers that no earlier turn has taken, or 0. #}
{% macro taken_in_turn(queues, kept) %}{{ adapter.dispatch('taken_in_turn', 'corpusdx')(queues, kept) }}{% endmacro %}

{% macro duckdb__taken_in_turn(queues, kept) -%}
with recursive turns as (
    select {{ kept }}, wishes, cast([] as bigint[]) as taken from {{ queues }}
    union all
    select
        {{ kept }},
        wishes,
        list_append(
            taken, coalesce([wish for wish in wishes[len(taken) + 1] if not list_contains(taken, wish)][1], 0)
        ) as taken
    from turns
    where len(taken) < len(wishes)
)
select {{ kept }}, taken from turns
where len(taken) = len(wishes)
{%- endmacro %}

{% macro spark__taken_in_turn(queues, kept) -%}
select {{ kept }}, aggregate(
    wishes,
    cast(array() as array<bigint>),
    (taken, wanted) -> array_append(taken, coalesce(get(array_except(wanted, taken), 0), 0L))
) as taken
from {{ queues }}
{%- endmacro %}
