-- One row per split with a document on which at least two systems are scored.
with judged as (

    select document_key
    from {{ ref('system_documents') }}
    group by document_key
    having count(distinct system) >= 2

)

select distinct documents.corpus, documents.split
from {{ ref('int_documents') }} as documents
inner join judged on documents.document_key = judged.document_key
