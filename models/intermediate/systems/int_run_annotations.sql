-- One row per run, scope, and gold annotation or prediction, in the form in which the two are compared.
-- concepts is NULL for NIL, for no link, and wherever links are not judged.
{{ config(meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

gold as (

    select * from {{ ref('int_run_gold') }}

),

predictions as (

    select * from {{ ref('int_scoped_predictions') }}

),

links as (

    select * from {{ ref('int_run_links') }}

),

sides as (

    select
        run_key, scope, true as is_gold, document_key, label, mention, pieces, link, stratum,
        true as is_link_judged
    from gold
    union all
    select
        run_key, scope, false as is_gold, document_key, label, mention, pieces, link, null as stratum,
        is_link_judged
    from predictions

),

linked as (

    select
        sides.*,
        links.concepts,
        bool_or(sides.is_gold and links.concepts is not null) over of_scope
        and bool_or(not sides.is_gold and sides.link is not null) over of_scope as judges_links
    from sides
    left join links
        on sides.run_key = links.run_key and sides.is_gold = links.is_gold and sides.link = links.link
    window of_scope as (partition by sides.run_key, sides.scope)

)

select
    linked.run_key,
    linked.scope,
    linked.is_gold,
    linked.document_key,
    case when linked.is_gold or runs.compares_labels then linked.label end as label,
    case when runs.compares_labels then linked.label else '' end as compared_label,
    linked.mention,
    linked.pieces,
    cast(linked.pieces as string) as span,
    case when linked.is_link_judged then linked.concepts end as concepts,
    linked.judges_links,
    linked.stratum
from linked
inner join runs on linked.run_key = runs.run_key
