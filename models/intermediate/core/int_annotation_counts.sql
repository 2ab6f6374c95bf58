-- One row per split, label, mention, link and is_part. All that is not per document is computed from this.
with annotations as (

    select * from {{ ref('int_annotations') }}

)

select corpus, split, label, mention, link, is_part, count(*) as annotations
from annotations
group by corpus, split, label, mention, link, is_part
