-- One row per document whose id is a bare number: whether that is an article's id or only a row number.
-- Unless the user says so, such a number is a PMID only by custom. A corpus's PMIDs are sparse, and most have
-- seven digits or more.
{{ config(meta={'local': true}) }}

with documents as (

    select * from {{ ref('int_documents') }}

),

corpora as (

    select corpus, coalesce(id_type, '') as id_type from {{ ref('stg_corpora') }}

),

numbered as (

    select
        documents.document_key,
        documents.corpus,
        corpora.id_type,
        try_cast(documents.document_id as bigint) as bare_number
    from documents
    inner join corpora on documents.corpus = corpora.corpus
    where
        documents.has_own_id
        and {{ has_match('documents.document_id', '^[0-9]{1,18}\\z') }}
        and (documents.pmid is not null or corpora.id_type <> 'none')

),

numberings as (

    select
        corpus,
        max(bare_number) < 10000 or count(distinct bare_number) * 2 > max(bare_number) as counts_rows,
        count(case when bare_number >= 1000000 then 1 end) * 2 > count(*) as is_mostly_long
    from numbered
    group by corpus

)

select
    numbered.corpus,
    numbered.document_key,
    case
        when numbered.id_type = 'pmid' then 'stated'
        when numberings.counts_rows then 'row_number'
        when numbered.bare_number < case when numberings.is_mostly_long then 10000 else 1000000 end
            then 'doubtful'
        else 'article_id'
    end as number_kind,
    numbered.bare_number between 1000000 and 999999999 as looks_like_pmid
from numbered
inner join numberings on numbered.corpus = numberings.corpus
