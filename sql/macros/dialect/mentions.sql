{# A mention's string: in NFC and lower case, each run of white space or ASCII punctuation one space, the ends cut. #}
{% macro mention_string(mention) %}{{ adapter.dispatch('mention_string', 'corpusdx')(composed(mention)) }}{% endmacro %}

{% macro _separators() %}'[\x09-\x0D\x1C-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E\x85\p{Z}]+'{% endmacro %}

{% macro duckdb__mention_string(mention) -%}
trim(regexp_replace({{ lowercase(mention) }}, {{ _separators() }}, ' ', 'g'))
{%- endmacro %}

{% macro spark__mention_string(mention) -%}
trim(regexp_replace({{ lowercase(mention) }}, r{{ _separators() }}, ' '))
{%- endmacro %}


{# The end of a text that a short form abridges, in lower case, or '': the fewest words that hold its letters and
   digits in order, the first at the start of a word (Schwartz and Hearst, 2003). It may also have hyphens. #}
{% macro long_form_of(short_form, text) %}{{ adapter.dispatch('long_form_of', 'corpusdx')(short_form, text) }}{% endmacro %}

{# The pattern is compiled anew for each row, so it avoids the large Unicode classes. #}
{% macro duckdb__long_form_of(short_form, text) -%}
reverse(regexp_extract(
    reverse({{ fold_case(text) }}),
    '^([^.;:()]*?'
    || array_to_string(string_split(reverse(replace({{ fold_case(short_form) }}, '-', '')), ''), '[^.;:()]*?')
    || ')(?:[ /-]|$)',
    1
))
{%- endmacro %}

{# Java would try every way to place the letters. The nearest place is the best for all but the last. #}
{% macro spark__long_form_of(short_form, text) -%}
reverse(regexp_extract(
    reverse({{ fold_case(text) }}),
    '^('
    || regexp_replace(
        regexp_replace(reverse(replace({{ fold_case(short_form) }}, '-', '')), '(.)(?=.)', '(?>[^.;:()]*?$1)'),
        '(.)$', '[^.;:()]*?$1'
    )
    || r')(?:[ /-]|\z)',
    1
))
{%- endmacro %}
