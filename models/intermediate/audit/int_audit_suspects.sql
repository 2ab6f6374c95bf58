-- One row per suspect of any kind. It has a span only where that is not its annotation's.
{{ config(materialized='ephemeral') }}

select * from {{ ref('int_suspects_within') }}
union all
select * from {{ ref('int_suspects_by_terminology') }}
union all
select * from {{ ref('int_suspects_by_copies') }}
