{# A whole number below 2^60 that depends on the text alone, and is the same on every engine. #}
{% macro stable_hash(text) %}{{ adapter.dispatch('stable_hash', 'corpusdx')(text) }}{% endmacro %}

{% macro duckdb__stable_hash(text) %}cast('0x' || substr(md5({{ text }}), 1, 15) as bigint){% endmacro %}

{% macro spark__stable_hash(text) %}cast(conv(substr(md5({{ text }}), 1, 15), 16, 10) as bigint){% endmacro %}


{# Division of whole numbers, rounded toward zero. #}
{% macro quotient(number, divisor) %}{{ adapter.dispatch('quotient', 'corpusdx')(number, divisor) }}{% endmacro %}

{% macro duckdb__quotient(number, divisor) %}(({{ number }}) // ({{ divisor }})){% endmacro %}

{% macro spark__quotient(number, divisor) %}(({{ number }}) div ({{ divisor }})){% endmacro %}


{# A quick 64-bit key for joins. It differs between engines, so nothing is ordered by it or shows it. #}
{% macro join_key(text) %}{{ adapter.dispatch('join_key', 'corpusdx')(text) }}{% endmacro %}

{# DuckDB's own `hash` gives many texts that differ in two characters the same value. #}
{% macro duckdb__join_key(text) %}md5_number_lower({{ text }}){% endmacro %}

{% macro spark__join_key(text) %}xxhash64({{ text }}){% endmacro %}


{% macro from_hexadecimal(digits) %}{{ adapter.dispatch('from_hexadecimal', 'corpusdx')(digits) }}{% endmacro %}

{% macro duckdb__from_hexadecimal(digits) %}cast('0x' || {{ digits }} as int){% endmacro %}

{% macro spark__from_hexadecimal(digits) %}cast(conv({{ digits }}, 16, 10) as int){% endmacro %}


{# A very quick key of several values, for a filter that may let too much through. #}
{% macro rough_key(values) %}{{ adapter.dispatch('rough_key', 'corpusdx')(values) }}{% endmacro %}

{% macro duckdb__rough_key(values) %}hash({{ values | join(', ') }}){% endmacro %}

{% macro spark__rough_key(values) %}xxhash64({{ values | join(', ') }}){% endmacro %}
