-- One row per pile of training text and document of a split that was sought in it.
with matches as (

    select * from {{ ref('stg_pile_matches') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

scanned as (

    select distinct pile, corpus, split from matches

),

-- A match belongs to a text, so it outlasts a new ingest of the same documents.
judged as (

    select
        scanned.pile,
        documents.corpus,
        documents.split,
        documents.document_key,
        documents.document_id,
        matches.grams,
        matches.shared as shared_grams,
        matches.file,
        matches.record,
        matches.grams > 0 and 10 * matches.shared >= 7 * matches.grams as is_contained
    from scanned
    inner join documents on scanned.corpus = documents.corpus and scanned.split = documents.split
    left join matches
        on
            scanned.pile = matches.pile
            and documents.corpus = matches.corpus
            and documents.split = matches.split
            and documents.text_hash = matches.text_hash

)

select
    pile,
    corpus || '/' || split as bundle,
    corpus,
    split,
    document_key,
    document_id,
    grams,
    shared_grams,
    {{ ratio('shared_grams', 'grams') }} as share,
    file,
    record,
    is_contained,
    case
        when bool_or(is_contained) over (partition by document_key) then true
        when bool_and(is_contained is not null) over (partition by document_key) then false
    end as is_in_any_pile,
    {{ convention() }} as convention
from judged
