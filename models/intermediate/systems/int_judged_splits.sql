-- One row per split with a document on which at least two systems are scored.
with judged as (

    select documents.document_key
    from {{ ref('int_run_documents') }} as documents
    inner join {{ ref('int_runs') }} as runs on documents.run_key = runs.run_key
    group by documents.document_key
    having count(distinct runs.system) >= 2

)

select distinct documents.corpus, documents.split
from {{ ref('int_documents') }} as documents
inner join judged on documents.document_key = judged.document_key
