-- One row per record and per document: the article that it is about.
-- The key is the best id that any of the article's records or documents gives: PMID, else PMCID, else DOI.
with records as (

    select * from {{ ref('stg_article_records') }}

),

documents as (

    select * from {{ ref('int_documents') }}
    where {{ has_metadata() }}

),

numbers as (

    select * from {{ ref('int_document_numbers') }}

),

-- A row of a table that names no corpus must fit only one.
named_documents as (

    select
        records.record_key,
        records.pmid,
        documents.document_key,
        min(documents.corpus) over (partition by records.record_key)
        = max(documents.corpus) over (partition by records.record_key) as is_one_corpus
    from records
    inner join documents on records.document_id = documents.document_id
    where
        {{ fold_case('coalesce(records.corpus, documents.corpus)') }} = {{ fold_case('documents.corpus') }}
        and {{ fold_case('coalesce(records.split, documents.split)') }} = {{ fold_case('documents.split') }}

),

-- A PMID that is only the document's number yields to a table's row that names the document, if the number is
-- a row number or the row gives another PMID.
overruled as (

    select distinct documents.document_key
    from documents
    inner join named_documents on documents.document_key = named_documents.document_key
    left join numbers on documents.document_key = numbers.document_key
    where
        named_documents.is_one_corpus
        and try_cast(documents.document_id as bigint) = try_cast(documents.pmid as bigint)
        and (named_documents.pmid <> documents.pmid or numbers.number_kind = 'row_number')

),

members as (

    select record_key as member, pmid, pmcid, doi from records
    union all
    select
        documents.document_key as member,
        case when overruled.document_key is null then documents.pmid end as pmid,
        documents.pmcid,
        documents.doi
    from documents
    left join overruled on documents.document_key = overruled.document_key

),

pairs as (

    select record_key, document_key from named_documents
    where is_one_corpus
    union all
    select records.record_key, documents.document_key
    from records
    inner join documents on records.alias = documents.alias

),

ids as (

    select member, pmcid as id from members
    where pmcid is not null
    union all
    select member, doi as id from members
    where doi is not null
    union all
    select record_key as member, cast(record_key as string) as id from pairs
    union all
    select document_key as member, cast(record_key as string) as id from pairs

),

own_keys as (

    select
        member,
        coalesce('1:' || pmid, '2:' || pmcid, '3:' || doi, '4:' || cast(member as string)) as group_key
    from members

),

-- Three steps lead from a document's id through a DOI and a PMCID to a PMID.
first_step as (
    {{ merge_groups('own_keys', 'ids') }}
),

second_step as (
    {{ merge_groups('first_step', 'ids') }}
),

third_step as (
    {{ merge_groups('second_step', 'ids') }}
)

select
    member,
    group_key as article_key,
    case when group_key like '1:%' then substr(group_key, 3) end as pmid
from third_step
