{# Words: tokens made fit for every script. The text is put in NFC, a combining mark continues its word, and
   each letter of a script without spaces is a word. corpusdx_ingest/_base/words.py has the rule for Python. #}

{# The blocks of Thai, Lao, Myanmar, Khmer, Han and kana, as ranges for a character class. #}
{% macro _unspaced() -%}
\x{E00}-\x{EFF}\x{1000}-\x{109F}\x{1780}-\x{17FF}\x{3005}-\x{30FF}\x{31F0}-\x{31FF}\x{3400}-\x{9FFF}
{#- -#}
\x{F900}-\x{FAFF}\x{FF66}-\x{FF9F}\x{1AFF0}-\x{1B16F}\x{20000}-\x{3FFFF}
{%- endmacro %}


{# Whether a text has a character of a script without spaces, between the patterns `before` and `after`. #}
{% macro has_unspaced(text, before='', after='') -%}
case when {{ is_plain_text(text) }} then false else {{ has_match(text, before ~ '[' ~ _unspaced() ~ ']' ~ after) }} end
{%- endmacro %}


{# A pattern for one letter or digit of a script with spaces, or one character of the class `also`. #}
{% macro spaced_letter(also='') %}{{ adapter.dispatch('spaced_letter', 'corpusdx')(also) }}{% endmacro %}

{% macro duckdb__spaced_letter(also) -%}
(?:[^\P{L}{{ _unspaced() }}]|[^\P{N}{{ _unspaced() }}]{{ '|' ~ also if also }})
{%- endmacro %}

{# Java overflows its stack when a long word repeats a group, so this is one class. #}
{% macro spark__spaced_letter(also) %}[[\p{L}\p{N}&&[^{{ _unspaced() }}]]{{ also }}]{% endmacro %}


{# Whether a text has only Latin, Greek and Cyrillic letters and common signs, all of them composed. Its words
   are then its tokens, which are quicker to find. #}
{% macro is_plain_text(text) %}{{ adapter.dispatch('is_plain_text', 'corpusdx')(text) }}{% endmacro %}

{% macro _not_plain() -%}
[^\x{0}-\x{12F}\x{131}-\x{2FF}\x{388}-\x{482}\x{2002}-\x{20CF}\x{2100}-\x{2125}\x{212C}-\x{2328}\x{232B}-\x{2ADB}]
{%- endmacro %}

{% macro duckdb__is_plain_text(text) -%}
case when strlen({{ text }}) = length({{ text }}) then true else not {{ has_match(text, _not_plain()) }} end
{%- endmacro %}

{% macro spark__is_plain_text(text) %}not {{ has_match(text, _not_plain()) }}{% endmacro %}


{# A text in NFC. On Spark it may stand only in a select list, as Spark takes `reflect` to be random. #}
{% macro composed(text) -%}
case
    when {{ is_plain_text(text) }} then {{ text }}
    when {{ text }} is not null then {{ adapter.dispatch('nfc', 'corpusdx')(text) }}
end
{%- endmacro %}

{# nfc_normalize drops all that follows a NUL. #}
{% macro duckdb__nfc(text) -%}
array_to_string(list_transform(string_split({{ text }}, chr(0)), lambda part: nfc_normalize(part)), chr(0))
{%- endmacro %}

{% macro spark__nfc(text) %}reflect('com.ibm.icu.text.Normalizer', 'compose', {{ text }}, false){% endmacro %}


{# The list of a text's words, in lower case. #}
{% macro words(text) -%}
case when {{ is_plain_text(text) }} then {{ tokens(text) }} else {{ words_of_any_script(text) }} end
{%- endmacro %}

{# As `words`, for a text that is known not to be plain. #}
{% macro words_of_any_script(text) -%}
{{ all_matches(
    lowercase(adapter.dispatch('nfc', 'corpusdx')(text)),
    spaced_letter() ~ spaced_letter('\\p{M}') ~ '*|[\\p{L}\\p{N}]\\p{M}*'
) }}
{%- endmacro %}


{# Whether the place between two texts lies inside a word. #}
{% macro is_inside_word(before, after) -%}
(
    ({{ has_match(before, spaced_letter() ~ '\\p{M}*\\z') }} and {{ has_match(after, '^' ~ spaced_letter()) }})
    or ({{ has_match(before, '[\\p{L}\\p{N}]\\p{M}*\\z') }} and {{ has_match(after, '^\\p{M}') }})
)
{%- endmacro %}


{# As `words` for a text in lower case, but with empty strings among them. On DuckDB it is three times as quick. #}
{% macro words_and_blanks(text) %}{{ adapter.dispatch('words_and_blanks', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__words_and_blanks(text) -%}
case
    when {{ is_plain_text(text) }}
        then string_split(regexp_replace(
            {{ 'replace(' * 5 }}{{ text }}{% for mark in '.,-()' %}, '{{ mark }}', ' '){% endfor %},
            '[^\p{L}\p{N} ]+', ' ', 'g'
        ), ' ')
    else {{ words_of_any_script(text) }}
end
{%- endmacro %}

{% macro spark__words_and_blanks(text) %}{{ words(text) }}{% endmacro %}
