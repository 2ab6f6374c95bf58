{# Text, as Python treats it. Spark reads a backslash in a string as an escape, unless the string is r'raw'. #}

{# `str.lower`: engines differ on the dotted capital I and on the sigma that ends a word. #}
{% macro lowercase(text) %}{{ adapter.dispatch('lowercase', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__lowercase(text) -%}
case
    when contains({{ text }}, 'Σ') or contains({{ text }}, 'İ')
        then lower({{ _spell_out_capitals(text, "", "\\", ", 'g'") }})
    else lower({{ text }})
end
{%- endmacro %}

{% macro spark__lowercase(text) -%}
case
    when contains({{ text }}, 'Σ') or contains({{ text }}, 'İ')
        then lower({{ _spell_out_capitals(text, "r", "$", "") }})
    else lower({{ text }})
end
{%- endmacro %}

{# A sigma is final after a cased letter and before none. Matches cannot overlap, so the inner step runs twice. #}
{% macro _spell_out_capitals(text, raw, group, flags) -%}
{%- set cased = "[\\p{Lu}\\p{Ll}\\p{Lt}]" -%}
{%- set ignorable = "[\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}\\x{27}.:·’]*" -%}
{%- set inner = raw ~ "'Σ(" ~ ignorable ~ cased ~ ")', 'σ" ~ group ~ "1'" ~ flags -%}
{%- set final = raw ~ "'(" ~ cased ~ ignorable ~ ")Σ', '" ~ group ~ "1ς'" ~ flags -%}
replace(replace(
    regexp_replace(regexp_replace(regexp_replace({{ text }}, {{ inner }}), {{ inner }}), {{ final }}),
    'Σ', 'σ'), 'İ', 'i̇')
{%- endmacro %}


{# The list of the matches of a pattern. #}
{% macro all_matches(text, pattern) %}{{ adapter.dispatch('all_matches', 'corpusdx')(text, "'" ~ pattern ~ "'") }}{% endmacro %}

{% macro duckdb__all_matches(text, pattern) %}regexp_extract_all({{ text }}, {{ pattern }}){% endmacro %}

{% macro spark__all_matches(text, pattern) %}regexp_extract_all({{ text }}, r{{ pattern }}, 0){% endmacro %}


{# The list of a text's tokens: runs of letters and digits, in lower case. #}
{% macro tokens(text) %}{{ all_matches(lowercase(text), '[\\p{L}\\p{N}]+') }}{% endmacro %}


{# The length of `tokens(text)`. #}
{% macro token_count(text) %}{{ adapter.dispatch('token_count', 'corpusdx')(text) }}{% endmacro %}

{# A match of the pattern costs far more than a split, so spaces stay and the commonest marks go first. #}
{% macro duckdb__token_count(text) -%}
len(list_filter(
    string_split(regexp_replace(
        replace(replace(replace({{ text }}, 'İ', 'i '), '.', ' '), ',', ' '), '[^\p{L}\p{N} ]+', ' ', 'g'
    ), ' '),
    lambda piece: piece <> ''
))
{%- endmacro %}

{% macro spark__token_count(text) -%}
cast(regexp_count(replace({{ text }}, 'İ', 'i '), r'[\p{L}\p{N}]+') as bigint)
{%- endmacro %}


{# The list of the pieces between single spaces. #}
{% macro split_on_spaces(text) %}{{ adapter.dispatch('split_on_spaces', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__split_on_spaces(text) %}string_split({{ text }}, ' '){% endmacro %}

{% macro spark__split_on_spaces(text) %}split({{ text }}, ' '){% endmacro %}


{# Whether the pattern matches somewhere in the text. #}
{% macro has_match(text, pattern) %}{{ adapter.dispatch('has_match', 'corpusdx')(text, "'" ~ pattern ~ "'") }}{% endmacro %}

{% macro duckdb__has_match(text, pattern) %}regexp_matches({{ text }}, {{ pattern }}){% endmacro %}

{% macro spark__has_match(text, pattern) %}regexp_like({{ text }}, r{{ pattern }}){% endmacro %}


{# The length of the pattern's first match; 0 without one. #}
{% macro match_length(text, pattern) %}{{ adapter.dispatch('match_length', 'corpusdx')(text, "'" ~ pattern ~ "'") }}{% endmacro %}

{% macro duckdb__match_length(text, pattern) %}length(regexp_extract({{ text }}, {{ pattern }})){% endmacro %}

{% macro spark__match_length(text, pattern) %}length(regexp_extract({{ text }}, r{{ pattern }}, 0)){% endmacro %}


{# Lower case for matching, one character for one, so that offsets hold. #}
{% macro fold_case(text) %}{{ adapter.dispatch('fold_case', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__fold_case(text) %}lower({{ text }}){% endmacro %}

{% macro spark__fold_case(text) %}lower(translate({{ text }}, 'İΣ', 'iσ')){% endmacro %}


{# The list of the pieces of a text between the occurrences of a string, empty ones too. #}
{% macro split_on(text, string) %}{{ adapter.dispatch('split_on', 'corpusdx')(text, string) }}{% endmacro %}

{% macro duckdb__split_on(text, string) %}string_split({{ text }}, {{ string }}){% endmacro %}

{% macro spark__split_on(text, string) -%}
split({{ text }}, regexp_replace({{ string }}, r'(\p{Punct})', r'\\$1'), -1)
{%- endmacro %}


{# The text with every match replaced; without a replacement, by the match's first group. #}
{% macro replaced(text, pattern, replacement) %}{{ adapter.dispatch('replaced', 'corpusdx')(text, pattern, replacement) }}{% endmacro %}

{% macro duckdb__replaced(text, pattern, replacement) -%}
regexp_replace({{ text }}, '{{ pattern }}', '{{ '\\1' if replacement is none else replacement }}', 'g')
{%- endmacro %}

{% macro spark__replaced(text, pattern, replacement) -%}
regexp_replace({{ text }}, r'{{ pattern }}', '{{ '$1' if replacement is none else replacement }}')
{%- endmacro %}


{# The character of a code point. Those that no text may hold become a space. #}
{% macro character(code) %}{{ adapter.dispatch('character', 'corpusdx')(code) }}{% endmacro %}

{% macro duckdb__character(code) -%}
list_transform([{{ code }}], lambda point: chr(case when point < 32 or point // 2048 = 27 then 32 else point end))[1]
{%- endmacro %}

{% macro spark__character(code) -%}
transform(array({{ code }}), point -> decode(
    unhex(lpad(hex(case when point < 32 or point div 2048 = 27 then 32 else point end), 8, '0')), 'UTF-32'
))[0]
{%- endmacro %}
