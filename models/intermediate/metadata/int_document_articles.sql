-- One row per document: its article, year and journal.
-- Among corpus files, the document's own comes first.
with documents as (

    select * from {{ ref('int_documents') }}

),

article_keys as (

    select * from {{ ref('int_article_keys') }}

),

articles as (

    select * from {{ ref('int_articles') }}

),

journal_keys as (

    select * from {{ ref('int_journal_keys') }}

)

select
    documents.document_key,
    documents.corpus,
    documents.split,
    documents.document_id,
    article_keys.article_key,
    article_keys.pmid,
    case
        when documents.pmid = article_keys.pmid then 'corpus'
        when article_keys.pmid is not null then 'linked'
    end as pmid_source,
    case
        when articles.year_source = 'corpus' then coalesce(documents.year, articles.year)
        else articles.year
    end as year,
    articles.year_source,
    coalesce(own_journals.journal_id, articles.journal_id) as journal_id,
    coalesce(own_journals.journal, articles.journal) as journal,
    articles.journal_source,
    articles.heading_source
from documents
inner join article_keys on documents.document_key = article_keys.member
left join articles on article_keys.article_key = articles.article_key
left join journal_keys as own_journals
    on
        case when articles.journal_source = 'corpus' then 'corpus:' || documents.journal end
        = own_journals.member
