{# The stored value of a single setting, as text. #}
{% macro setting(name) -%}
(select max(stored.value) from {{ ref('stg_' ~ name) }} as stored)
{%- endmacro %}

{# Spark would start a job for each use of the subquery, so it is told the value. #}
{% macro convention() %}{{ adapter.dispatch('stored_convention', 'corpusdx')() }}{% endmacro %}

{% macro duckdb__stored_convention() %}{{ setting('convention') }}{% endmacro %}

{% macro spark__stored_convention() %}'{{ env_var('CORPUSDX_BUILD_CONVENTION') }}'{% endmacro %}

{# What families 1 to 3 take for a text's tokens, and for a mention: `strict` takes words, and NFC. #}
{% macro counted_tokens(text) -%}
case when {{ convention() }} = 'paper' then {{ tokens(text) }} else {{ words(text) }} end
{%- endmacro %}

{% macro counted_mention(mention) -%}
case when {{ convention() }} = 'paper' then {{ mention }} else {{ composed(mention) }} end
{%- endmacro %}

{# A quotient in floating point on every engine; NULL, never NaN, when the divisor is 0. #}
{% macro ratio(part, whole) %}cast({{ part }} as double) / nullif({{ whole }}, 0){% endmacro %}

{# The sum of a count, as the same integer type on every engine. #}
{% macro total(count) %}cast(sum({{ count }}) as bigint){% endmacro %}

{% macro annotation_key(row) -%}
cast({{ row }}.document_key as string) || ':' || cast({{ row }}.annotation_index as string)
{%- endmacro %}

{# Whether a row's identifier is a concept. NIL never is, although the paper convention counts it as an identifier. #}
{% macro is_concept(row=none) %}not {{ row ~ '.' if row }}is_nil{% endmacro %}

{# A sum of fractions, rounded. One that is a half of the last digit goes up, in whatever order it was added. #}
{% macro rounded(number, digits) %}round({{ number }} + 1e-{{ digits + 3 }}, {{ digits }}){% endmacro %}
