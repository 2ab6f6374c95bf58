-- One row per corpus and label that it more often writes in another letter case.
{{ config(materialized='ephemeral') }}

with labels as (

    select corpus, label, {{ total('annotations') }} as annotations
    from {{ ref('int_annotation_counts') }}
    where not is_part
    group by corpus, label

),

compared as (

    select
        *,
        first_value(label) over (
            partition by corpus, {{ lowercase('label') }} order by annotations desc, label asc
        ) as usual_label
    from labels

)

select * from compared
where label <> usual_label
