{# A journal's name without what its spellings differ in: case, punctuation, `&` and an opening "The".
   A `*` stays, for the patterns of topics. #}
{% macro journal_name_key(name) %}{{ adapter.dispatch('journal_name_key', 'corpusdx')(name) }}{% endmacro %}

{% macro duckdb__journal_name_key(name) -%}
nullif(regexp_replace(
    trim(regexp_replace(replace({{ fold_case(name) }}, '&', ' and '), '[^\p{L}\p{N}\p{M}*]+', ' ', 'g')), '^the ', ''
), '')
{%- endmacro %}

{% macro spark__journal_name_key(name) -%}
nullif(regexp_replace(
    trim(regexp_replace(replace({{ fold_case(name) }}, '&', ' and '), r'[^\p{L}\p{N}\p{M}*]+', ' ')), '^the ', ''
), '')
{%- endmacro %}
