{# One row per item of a list. Use it once in a select list, and not inside another expression. #}
{% macro each(items) %}{{ adapter.dispatch('each', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__each(items) %}unnest({{ items }}){% endmacro %}

{% macro spark__each(items) %}explode({{ items }}){% endmacro %}


{# Aggregate: the distinct values, sorted and joined by commas; NULL if there are none. #}
{% macro comma_list(value) %}{{ adapter.dispatch('comma_list', 'corpusdx')(value) }}{% endmacro %}

{% macro duckdb__comma_list(value) -%}
string_agg(distinct {{ value }}, ', ' order by {{ value }})
{%- endmacro %}

{% macro spark__comma_list(value) -%}
nullif(array_join(array_sort(collect_set({{ value }})), ', '), '')
{%- endmacro %}


{# The list of the whole numbers from first to last, both included. first must not exceed last. #}
{% macro whole_numbers(first, last) %}{{ adapter.dispatch('whole_numbers', 'corpusdx')(first, last) }}{% endmacro %}

{% macro duckdb__whole_numbers(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}

{% macro spark__whole_numbers(first, last) -%}
sequence(cast({{ first }} as bigint), cast({{ last }} as bigint))
{%- endmacro %}


{# As `each`, but gives two columns: item, and item_order, which rises with its place in the list. #}
{% macro each_in_order(items) %}{{ adapter.dispatch('each_in_order', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__each_in_order(items) -%}
generate_subscripts({{ items }}, 1) as item_order, unnest({{ items }}) as item
{%- endmacro %}

{% macro spark__each_in_order(items) %}posexplode({{ items }}) as (item_order, item){% endmacro %}


{% macro list_size(items) %}{{ adapter.dispatch('list_size', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__list_size(items) %}len({{ items }}){% endmacro %}

{% macro spark__list_size(items) %}cast(size({{ items }}) as bigint){% endmacro %}
