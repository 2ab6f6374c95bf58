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


{# The list of these expressions. #}
{% macro list_from(items) %}{{ adapter.dispatch('list_from', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__list_from(items) %}[{{ items | join(', ') }}]{% endmacro %}

{% macro spark__list_from(items) %}array({{ items | join(', ') }}){% endmacro %}


{# The item at a place, from 1. #}
{% macro item_at(items, place) %}{{ adapter.dispatch('item_at', 'corpusdx')(items, place) }}{% endmacro %}

{% macro duckdb__item_at(items, place) %}{{ items }}[{{ place }}]{% endmacro %}

{% macro spark__item_at(items, place) %}get({{ items }}, cast({{ place }} as int) - 1){% endmacro %}


{% macro least_item(items) %}{{ adapter.dispatch('least_item', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__least_item(items) %}list_min({{ items }}){% endmacro %}

{% macro spark__least_item(items) %}array_min({{ items }}){% endmacro %}


{% macro greatest_item(items) %}{{ adapter.dispatch('greatest_item', 'corpusdx')(items) }}{% endmacro %}

{% macro duckdb__greatest_item(items) %}list_max({{ items }}){% endmacro %}

{% macro spark__greatest_item(items) %}array_max({{ items }}){% endmacro %}


{% macro joined(items, separator) %}{{ adapter.dispatch('joined', 'corpusdx')(items, "'" ~ separator ~ "'") }}{% endmacro %}

{% macro duckdb__joined(items, separator) %}array_to_string({{ items }}, {{ separator }}){% endmacro %}

{% macro spark__joined(items, separator) %}array_join({{ items }}, {{ separator }}){% endmacro %}


{% macro has_any(items, others) %}{{ adapter.dispatch('has_any', 'corpusdx')(items, others) }}{% endmacro %}

{% macro duckdb__has_any(items, others) %}list_has_any({{ items }}, {{ others }}){% endmacro %}

{% macro spark__has_any(items, others) %}arrays_overlap({{ items }}, {{ others }}){% endmacro %}


{% macro has_all(items, others) %}{{ adapter.dispatch('has_all', 'corpusdx')(items, others) }}{% endmacro %}

{% macro duckdb__has_all(items, others) %}list_has_all({{ items }}, {{ others }}){% endmacro %}

{% macro spark__has_all(items, others) -%}
forall({{ others }}, item -> item is null or array_contains({{ items }}, item))
{%- endmacro %}


{# Aggregate: the sorted list of the distinct values but NULL; NULL if there are none. #}
{% macro sorted_set(value) %}{{ adapter.dispatch('sorted_set', 'corpusdx')(value) }}{% endmacro %}

{% macro duckdb__sorted_set(value) -%}
list_sort(list(distinct {{ value }}) filter (where {{ value }} is not null))
{%- endmacro %}

{% macro spark__sorted_set(value) -%}
case when count({{ value }}) > 0 then sort_array(collect_set({{ value }})) end
{%- endmacro %}


{# Aggregate: the list of the values, in the order of these keys, none of which is NULL. #}
{% macro list_in_order(value, keys) %}{{ adapter.dispatch('list_in_order', 'corpusdx')(value, keys) }}{% endmacro %}

{% macro duckdb__list_in_order(value, keys) %}list({{ value }} order by {{ keys | join(', ') }}){% endmacro %}

{% macro spark__list_in_order(value, keys) -%}
transform(
    sort_array(collect_list(named_struct('keys', struct({{ keys | join(', ') }}), 'item', {{ value }}))),
    keyed -> keyed.item
)
{%- endmacro %}


{# The list of `value` for each item, which it calls `name`. #}
{% macro mapped(items, name, value) %}{{ adapter.dispatch('mapped', 'corpusdx')(items, name, value) }}{% endmacro %}

{% macro duckdb__mapped(items, name, value) -%}
list_transform({{ items }}, lambda {{ name }}: {{ value }})
{%- endmacro %}

{% macro spark__mapped(items, name, value) %}transform({{ items }}, {{ name }} -> {{ value }}){% endmacro %}


{% macro without_blanks(words) %}{{ adapter.dispatch('without_blanks', 'corpusdx')(words) }}{% endmacro %}

{% macro duckdb__without_blanks(words) %}list_filter({{ words }}, lambda word: word <> ''){% endmacro %}

{# `words_and_blanks` has none here. #}
{% macro spark__without_blanks(words) %}{{ words }}{% endmacro %}


{# One row for every `step`th place of an anchor in a list of at least a gram's words. It gives two columns:
   stretch, which has all the words of the grams that hold the anchor, and anchor_at, its place in those. #}
{% macro each_stretch(words, step) %}{{ adapter.dispatch('each_stretch', 'corpusdx')(words, step) }}{% endmacro %}

{% macro duckdb__each_stretch(words, step) -%}
{{ words }} as stretch,
unnest(case
    when len({{ words }}) >= {{ gram_words() }} then generate_series(1, len({{ words }}) - {{ anchor_words() - 1 }}, {{ step }})
end) as anchor_at
{%- endmacro %}

{# Spark would copy the whole list for each row. #}
{% macro spark__each_stretch(words, step) -%}
{%- set first = 'greatest(at - ' ~ (anchor_step() - 1) ~ ', 1)' -%}
inline(case when size({{ words }}) >= {{ gram_words() }} then transform(
    sequence(1, size({{ words }}) - {{ anchor_words() - 1 }}, {{ step }}),
    at -> struct(slice({{ words }}, {{ first }}, at - {{ first }} + {{ gram_words() }}), at - {{ first }} + 1)
) end) as (stretch, anchor_at)
{%- endmacro %}


{# A column that later steps must not expand into its expression, as Spark's planner would without bound. #}
{% macro settled(value) %}{{ adapter.dispatch('settled', 'corpusdx')(value) }}{% endmacro %}

{% macro duckdb__settled(value) %}{{ value }}{% endmacro %}

{% macro spark__settled(value) %}explode(array({{ value }})){% endmacro %}


{# One row per word of a list. It gives three columns: word, previous_word and next_word. #}
{% macro each_with_neighbours(words) %}{{ adapter.dispatch('each_with_neighbours', 'corpusdx')(words) }}{% endmacro %}

{% macro duckdb__each_with_neighbours(words) -%}
unnest({{ words }}) as word, unnest([null] || {{ words }}[:-2]) as previous_word, unnest({{ words }}[2:]) as next_word
{%- endmacro %}

{% macro spark__each_with_neighbours(words) -%}
inline(transform({{ words }}, (word, i) -> struct(word, get({{ words }}, i - 1), get({{ words }}, i + 1))))
as (word, previous_word, next_word)
{%- endmacro %}
