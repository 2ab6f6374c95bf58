-- One row per span that several annotations share.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('int_audit_annotations') }}

)

select corpus, document_key, span_start, span_end
from annotations
group by corpus, document_key, span_start, span_end
having count(*) > 1
