-- One row per split, label, mention, link and is_part. Figures that are not per document start here.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('int_annotations') }}

)

select corpus, split, label, mention, link, is_part, count(*) as annotations
from annotations
group by corpus, split, label, mention, link, is_part
