-- One row per identifier of an annotation.
{{ config(materialized='view', meta={'local': true}) }}

with annotations as (

    select * from {{ ref('annotations') }}

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

)

select
    annotations.annotation_key,
    annotations.document_key,
    annotations.corpus,
    annotations.split,
    identifiers.identifier_index,
    identifiers.identifier,
    identifiers.resource,
    identifiers.is_nil,
    identifiers.join_kind,
    identifiers.match_type
from annotations
inner join identifiers on annotations.link = identifiers.link
