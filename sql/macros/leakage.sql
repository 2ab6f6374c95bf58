{% macro near_duplicate_threshold() -%}
coalesce(cast({{ setting('near_duplicate_threshold') }} as double), cast(0.3 as double))
{%- endmacro %}

{# The rows of `documents`, which has a document_key, each with the set of its text's `shingles`. #}
{% macro with_shingles(documents) -%}
select *, {{ without_repeats('all_shingles') }} as shingles
from (
    select *, {{ sorted_shingles('hashed') }} as all_shingles
    from (
        select *, {{ token_hashes('body') }} as hashed
        from (
            select {{ documents }}.*, coalesce(texts.token_text, texts.text) as body
            from {{ ref('stg_document_texts') }} as texts
            inner join {{ documents }} on texts.document_key = {{ documents }}.document_key
        ) as bodies
    ) as tokenised
) as shingled
{%- endmacro %}

{# Where several reasons hold for a pair of documents, the one of the lowest rank is given. #}
{% macro reason_rank(reason) -%}
case {{ reason }} when 'same_id' then 1 when 'same_text' then 2 when 'near_duplicate' then 3 else 4 end
{%- endmacro %}
