{{ config(meta={'local': true}) }}

select * from {{ source('raw', 'documents') }}
