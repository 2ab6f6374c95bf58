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

{# Up to so many wordings are compared pair by pair; more that are alike make a crowd. #}
{% macro crowd_size() %}32{% endmacro %}

{# A wording of a crowd has so many masks, of so many bits each. #}
{% macro masks() %}{{ return(range(1, 13) | list) }}{% endmacro %}

{% macro mask_bits() %}63{% endmacro %}

{% macro _masked_shingles(one, other, masks) -%}
{% for mask in masks -%}
{{ one }}.weight_{{ mask }} * bit_count({{ one }}.mask_{{ mask }} & {{ other }}.mask_{{ mask }}){{ ' + ' if not loop.last }}
{% endfor %}
{%- endmacro %}

{# The Jaccard index of two rows of int_crowd_members that share `listed` shingles outside their masks. #}
{% macro crowd_similarity(one, other, listed) -%}
{%- set common -%}
({{ listed }} + {{ _masked_shingles(one, other, masks()[:3]) }} + case
    {#- The later masks hold rare shingles, of which most pairs share none. #}
    when {% for mask in masks()[3:] %}({{ one }}.mask_{{ mask }} & {{ other }}.mask_{{ mask }}){{ ' | ' if not loop.last }}{% endfor %} = 0
        then 0
    else {{ _masked_shingles(one, other, masks()[3:]) }}
end)
{%- endset -%}
{{ common }} / ({{ one }}.shingles + {{ other }}.shingles - {{ common }})
{%- endmacro %}

{# A select of the near-duplicates among two sets of rows of int_crowd_members, each pair of one crowd.
   With `within`, the two also agree in that column, which is selected too. #}
{% macro crowd_pairs(lefts, rights, within=none) -%}
select * from (
    select
        {% if within %}one.{{ within }},{% endif %}
        one.wording as left_wording,
        other.wording as right_wording,
        {{ crowd_similarity('one', 'other', 'coalesce(listed.shingles, 0)') }} as similarity
    from {{ lefts }} as one
    inner join {{ rights }} as other on one.crowd = other.crowd and one.wording <> other.wording
        {% if within %}and one.{{ within }} = other.{{ within }}{% endif %}
    left join {{ ref('int_listed_overlaps') }} as listed
        on one.wording = listed.left_wording and other.wording = listed.right_wording
) as measured
where similarity >= {{ near_duplicate_threshold() }}
{%- endmacro %}
