{# DuckDB's `hash`, worked out in Spark's SQL. A test holds the two equal. #}

{% macro _signed(number) %}({{ (number + 2 ** 63) % 2 ** 64 - 2 ** 63 }}L){% endmacro %}

{% macro _hash_of_null() %}{{ _signed(13787848793156543929) }}{% endmacro %}

{# A product modulo 2^64. Spark refuses to overflow, so it is made of the halves of both numbers. #}
{% macro _times(number, factor=15485907386658061715) -%}
{%- set factor_low = (factor + 2 ** 31) % 2 ** 32 - 2 ** 31 -%}
{%- set factor_high = ((factor - factor_low) // 2 ** 32 + 2 ** 31) % 2 ** 32 - 2 ** 31 -%}
{%- set low = '(' ~ number ~ ' & 4294967295)' -%}
(
    shiftleft(
        shiftright({{ number }}, 32) * {{ factor_low }} + {{ low }} * {{ factor_high }}
        + shiftright({{ low }} * {{ factor_low }}, 32),
        32
    ) | ({{ low }} * {{ factor_low }} & 4294967295)
)
{%- endmacro %}

{% macro _folded(number) %}({{ number }} ^ shiftrightunsigned({{ number }}, 32)){% endmacro %}

{% macro _scrambled(number) %}{{ _times(_folded(number)) }}{% endmacro %}

{# The list of the hashes of a list of whole numbers. #}
{% macro _mixed(numbers) -%}
transform(transform(transform({{ numbers }}, n -> {{ _scrambled('n') }}), n -> {{ _scrambled('n') }}), n -> {{ _folded('n') }})
{%- endmacro %}

{# The list of the hashes of a list of strings, none of them empty. Their bytes are read eight at a time, the
   lowest first. Latin-1 has one character for each byte, so that they can be cut and reversed as text. #}
{% macro _hashes_of_strings(strings) -%}
{%- set blocks -%}
transform(
    sequence(1, length(bytes), 8),
    at -> cast(conv(hex(encode(reverse(substr(bytes, at, 8)), 'ISO-8859-1')), 16, -10) as bigint)
)
{%- endset -%}
{%- set unmixed -%}
transform(
    transform({{ strings }}, string -> decode(cast(string as binary), 'ISO-8859-1')),
    bytes -> aggregate(
        {{ blocks }},
        3782874213 ^ {{ _times('cast(length(bytes) as bigint)', 14313749767032793493) }},
        (sofar, block) -> {{ _times('(sofar ^ block)') }}
    )
)
{%- endset -%}
{{ _mixed(unmixed) }}
{%- endmacro %}
