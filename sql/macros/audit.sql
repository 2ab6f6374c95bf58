{# Text is searched and cut in windows, so that the work for an annotation does not grow with its document.
   A window owns `window_size` characters, and also holds `window_margin` more on either side. #}
{% macro window_size() %}4000{% endmacro %}

{% macro window_margin() %}200{% endmacro %}

{% macro window_of(offset) %}{{ quotient(offset, window_size()) }}{% endmacro %}

{# The links of a mention that points to no concept: NIL, or nothing where its neighbours are linked. #}
{% macro no_concept() %}'no concept'{% endmacro %}

{# Whether a string is an abbreviation or a symbol, whose letter case matters. #}
{% macro is_short_form(name) -%}
(
    length({{ name }}) <= 10
    and not contains({{ name }}, ' ')
    and not {{ has_unspaced(name) }}
    and (length({{ name }}) <= 2 or {{ has_match(name, '.\\p{Lu}|\\p{L}.*\\p{N}') }})
)
{%- endmacro %}

{# Whether a string is worth a search in the texts, and fits into the margin of a window. #}
{% macro is_searchable(form, spelling) -%}
(
    length({{ form }}) >= 2
    and length({{ spelling }}) < {{ window_margin() }}
    and {{ has_match(spelling, '[\\p{L}\\p{N}]') }}
)
{%- endmacro %}

{# The punctuation marks that no mention should start or end with. #}
{% macro outer_marks() %},.;:，。；：、।{% endmacro %}

{# The fewest documents in which a string must be annotated to count as usual. #}
{% macro usual_documents() %}3{% endmacro %}

{% macro phrase_key(corpus, form, is_short_form) -%}
{{ join_key('concat_ws(chr(31), ' ~ corpus ~ ', ' ~ form ~ ', cast(' ~ is_short_form ~ ' as string))') }}
{%- endmacro %}

{# The columns of a suspect's suggested fix. What is not given stays as it is. #}
{% macro suggestion(fix='null', start='null', end='null', label='null', link='null') -%}
cast({{ fix }} as string) as suggested_fix,
cast({{ start }} as int) as suggested_start,
cast({{ end }} as int) as suggested_end,
cast({{ label }} as string) as suggested_label,
cast({{ link }} as string) as suggested_link
{%- endmacro %}

{# A count with its noun: 1 document, 2 documents. #}
{% macro counted(count, noun) -%}
cast({{ count }} as string) || case when {{ count }} = 1 then ' {{ noun }}' else ' {{ noun }}s' end
{%- endmacro %}

{% macro sample_seed() %}coalesce({{ setting('sample_seed') }}, '0'){% endmacro %}

{% macro sample_size() %}cast(coalesce({{ setting('sample_size') }}, '500') as bigint){% endmacro %}

{# A few hundred tokens would be little but the commonest words. #}
{% macro level_sample_size(level) %}{{ sample_size() }} * case when {{ level }} = 'token' then 4 else 1 end{% endmacro %}

{% macro sample_count() %}5{% endmacro %}

{# A column of a row's strongest rival in an ordered window: the second for the first, the first for the rest. #}
{% macro of_rival(column, window) -%}
case
    when row_number() over {{ window }} = 1 then lead({{ column }}) over {{ window }}
    else first_value({{ column }}) over {{ window }}
end
{%- endmacro %}

{# A column of the next row in an ordered window, and of the first row for the last. #}
{% macro of_next(column, window) -%}
case
    when lead(1) over {{ window }} is null then first_value({{ column }}) over {{ window }}
    else lead({{ column }}) over {{ window }}
end
{%- endmacro %}

{# What a text has at its start or end: 3 a mark that joins what stands before, 2 part of a word of a script
   with spaces, 1 a hyphen, 0 anything else, NULL if it is empty. #}
{% macro edge_of(text, side) -%}
{%- set pattern = '^%s' if side == 'start' else '%s\\z' -%}
case
    when {{ text }} = '' then null
    {% if side == 'start' -%}
    when {{ has_match(text, '^\\p{M}') }} then 3
    when {{ has_match(text, '^' ~ spaced_letter()) }} then 2
    {%- else -%}
    when {{ has_match(text, spaced_letter() ~ '\\p{M}*\\z') }} then 2
    {%- endif %}
    when {{ has_match(text, pattern | format('-')) }} then 1
    else 0
end
{%- endmacro %}


{# A select of the suspects that these models find, each with its corpus. #}
{% macro suspects(models) -%}
select documents.corpus, found.*
from (
    {% for model in models %}
    select
        kind,
        cast(score as double) as score,
        document_key,
        annotation_index,
        span_start,
        span_end,
        cast(occurrences as bigint) as occurrences,
        detail,
        suggested_fix,
        suggested_start,
        suggested_end,
        suggested_label,
        suggested_link
    from {{ model }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
) as found
inner join {{ ref('int_documents') }} as documents on found.document_key = documents.document_key
{%- endmacro %}
