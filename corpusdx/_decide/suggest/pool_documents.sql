-- One row per document of the pool, with why it must not be picked.
create temp table candidates as
select
    document_key as unit,
    row_number() over (order by corpus, split, document_id, occurrence) as position,
    coalesce(documents.pmid, metadata.pmid) as pmid,
    corpus,
    split,
    document_id,
    occurrence,
    articles.title,
    case
        when document_key in (select document_key from in_test) then 'in_test'
        when document_key in (select document_key from in_bundle) then 'in_bundle'
    end as barred
from documents
semi join (from document_sides where side = 'pool') as listed using (document_key)
left join (select document_key, pmid from document_metadata) as metadata using (document_key)
left join articles on metadata.pmid = articles.pmid;

-- The pairs of which one is enough. Different parts of an article are different work.
select left_document_key as one, right_document_key as other from duplicate_edges
where reason <> 'same_article'
union all
select left_document_key, document_key from leaked_documents
where reason <> 'same_article';
