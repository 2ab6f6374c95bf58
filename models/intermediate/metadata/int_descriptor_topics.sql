-- One row per descriptor and topic that it feeds: the topics with an anchor on one of its paths, equally.
with rules as (

    select * from {{ ref('int_topic_rules') }}
    where descriptor is not null

),

tree_numbers as (

    select identifier as descriptor, tree_number || '.' as path
    from {{ ref('stg_tree_numbers') }}
    where terminology = {{ newest_mesh() }}

),

rule_paths as (

    select rules.topic, rules.rule_kind, tree_numbers.path
    from rules
    inner join tree_numbers on rules.descriptor = tree_numbers.descriptor

),

lengths as (

    select distinct length(path) as characters from rule_paths

),

prefixes as (

    select
        tree_numbers.descriptor,
        tree_numbers.path,
        substr(tree_numbers.path, 1, lengths.characters) as prefix
    from tree_numbers
    inner join lengths on length(tree_numbers.path) >= lengths.characters

),

-- The nearest rule on a path decides, so an anchor may lie under an exclusion.
reached as (

    select prefixes.descriptor, rule_paths.topic
    from prefixes
    inner join rule_paths on prefixes.prefix = rule_paths.path
    group by prefixes.descriptor, prefixes.path, rule_paths.topic
    having
        max(case when rule_paths.rule_kind = 'anchor' then length(rule_paths.path) else 0 end)
        > max(case when rule_paths.rule_kind = 'exclusion' then length(rule_paths.path) else 0 end)

),

-- Female and Male have no tree number, and can only be anchors themselves.
fed as (

    select descriptor, topic from reached
    union
    select descriptor, topic from rules
    where rule_kind = 'anchor'

)

select descriptor, topic, {{ ratio('1', 'count(*) over (partition by descriptor)') }} as weight
from fed
