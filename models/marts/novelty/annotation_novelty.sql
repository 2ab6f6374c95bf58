-- One row per pair of bundles, scope and annotation of the right side.
{{ config(materialized='view', meta={'local': true}) }}

with annotations as (

    select * from {{ ref('annotations') }}
    where not is_part

),

sorted as (

    select * from {{ ref('int_novelty_strata') }}

)

select
    sorted.left_bundle,
    sorted.right_bundle,
    sorted.scope,
    annotations.annotation_key,
    annotations.document_key,
    annotations.annotation_index,
    annotations.corpus,
    annotations.split,
    annotations.document_id,
    annotations.label,
    annotations.mention,
    sorted.mention_string,
    annotations.link,
    sorted.stratum,
    sorted.lookup_link
from annotations
inner join sorted
    on
        annotations.corpus = sorted.corpus
        and annotations.split = sorted.split
        and annotations.label = sorted.label
        and annotations.mention = sorted.mention
        and annotations.link is not distinct from sorted.link
