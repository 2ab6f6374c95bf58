{# Whether there is any metadata. Without it the family's marts are empty. #}
{% macro has_metadata() -%}
(
    exists (select 1 from {{ ref('stg_inputs') }} as loaded where loaded.input_kind = 'metadata')
    or exists (
        select 1 from {{ ref('stg_document_texts') }} as dated
        where dated.year is not null or dated.journal is not null
    )
)
{%- endmacro %}


{# The name of the newest MeSH loaded; NULL if there is none. #}
{% macro newest_mesh() -%}
(
    select max_by(releases.terminology, coalesce(releases.released, '') || ' ' || releases.terminology)
    from {{ ref('stg_terminologies') }} as releases
    where releases.kind = 'mesh'
)
{%- endmacro %}


{# A sum of weights that does not depend on the order of the rows, as one in floating point would. #}
{% macro weight_sum(weight) %}cast(sum(cast({{ weight }} as decimal(18, 15))) as double){% endmacro %}


{# A select that merges the groups of members that share an id.
   `members` has (member, group_key) and `ids` has (member, id). A member takes the least key on offer.
   Keys that start with `1:` are certain: they never change, and an id or member torn between two joins none. #}
{% macro merge_groups(members, ids) -%}
select
    own.member,
    case
        when own.group_key like '1:%' then own.group_key
        else least(own.group_key, coalesce(offers.group_key, own.group_key))
    end as group_key
from {{ members }} as own
left join (
    select held.member, min(by_id.group_key) as group_key
    from {{ ids }} as held
    inner join (
        select shared.id, min(sharers.group_key) as group_key
        from {{ ids }} as shared
        inner join {{ members }} as sharers on shared.member = sharers.member
        group by shared.id
        having {{ _is_unanimous('sharers') }}
    ) as by_id on held.id = by_id.id
    group by held.member
    having {{ _is_unanimous('by_id') }}
) as offers on own.member = offers.member
{%- endmacro %}

{% macro _is_unanimous(rows) -%}
min({{ rows }}.group_key) >= max(case when {{ rows }}.group_key like '1:%' then {{ rows }}.group_key else '' end)
{%- endmacro %}


{# A select of each bundle's topics, from `weights` (bundle, topic, weight, heading_weight) and its `documents`. #}
{% macro topic_shares(weights, documents) -%}
select
    sums.bundle,
    sums.topic,
    round(sums.weight / sizes.documents, 12) as share,
    round(case when sums.topic <> 'Unknown' then sums.weight / sums.known end, 12) as known_share,
    round(sums.heading_weight / sizes.documents, 12) as heading_share,
    {{ convention() }} as convention
from (
    select
        bundle,
        topic,
        {{ weight_sum('weight') }} as weight,
        {{ weight_sum('heading_weight') }} as heading_weight,
        cast(
            sum(sum(cast(case when topic <> 'Unknown' then weight end as decimal(18, 15)))) over (partition by bundle)
            as double
        ) as known
    from {{ weights }}
    group by bundle, topic
) as sums
inner join (select bundle, count(*) as documents from {{ documents }} group by bundle) as sizes
    on sums.bundle = sizes.bundle
{%- endmacro %}
