{# A mention's string: in NFC and lower case, each run of white space or ASCII punctuation one space, the ends cut. #}
{% macro mention_string(mention) %}{{ adapter.dispatch('mention_string', 'corpusdx')(composed(mention)) }}{% endmacro %}

{% macro _separators() %}'[\x09-\x0D\x1C-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E\x85\p{Z}]+'{% endmacro %}

{% macro duckdb__mention_string(mention) -%}
trim(regexp_replace({{ lowercase(mention) }}, {{ _separators() }}, ' ', 'g'))
{%- endmacro %}

{% macro spark__mention_string(mention) -%}
trim(regexp_replace({{ lowercase(mention) }}, r{{ _separators() }}, ' '))
{%- endmacro %}
