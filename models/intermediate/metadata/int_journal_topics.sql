-- One row per journal and topic: by its catalogue headings, the rest by its name, else Unknown.
with journal_keys as (

    select * from {{ ref('int_journal_keys') }}
    where {{ newest_mesh() }} is not null

),

headings as (

    select * from {{ ref('int_headings') }}
    where owner_kind = 'journal'

),

descriptor_topics as (

    select * from {{ ref('int_descriptor_topics') }}

),

patterns as (

    select topic, replace({{ journal_name_key('value') }}, '*', '%') as pattern
    from {{ ref('stg_topic_rules') }}
    where rule_kind = 'journal'

),

journals as (

    select distinct journal_id from journal_keys

),

names as (

    select journal_id, title_key as name_key from journal_keys
    union
    select journal_id, abbreviation_key as name_key from journal_keys

),

name_matches as (

    select distinct names.journal_id, patterns.topic
    from names
    inner join patterns on names.name_key like patterns.pattern

),

by_name as (

    select journal_id, topic, {{ ratio('1', 'count(*) over (partition by journal_id)') }} as weight
    from name_matches

),

by_headings as (

    select
        journals.journal_id,
        descriptor_topics.topic,
        coalesce(headings.weight, 1) * coalesce(descriptor_topics.weight, 1) as weight
    from journals
    left join headings on journals.journal_id = headings.owner
    left join descriptor_topics on headings.descriptor = descriptor_topics.descriptor

),

placed as (

    select
        by_headings.journal_id,
        coalesce(by_headings.topic, by_name.topic, 'Unknown') as topic,
        by_headings.weight * coalesce(by_name.weight, 1) as weight,
        case when by_headings.topic is not null then by_headings.weight else 0 end as heading_weight
    from by_headings
    left join by_name
        on case when by_headings.topic is null then by_headings.journal_id end = by_name.journal_id

)

select
    journal_id,
    topic,
    {{ weight_sum('weight') }} as weight,
    {{ weight_sum('heading_weight') }} as heading_weight
from placed
group by journal_id, topic
