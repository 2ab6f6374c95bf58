-- Gives the side `usable` to the added documents that have no match in the test data and no copy in the base.
insert into document_sides
select 'usable', document_key from document_sides
where
    side = 'added'
    and document_key not in (select document_key from leaked)
    and document_key not in (select document_key from in_base where is_copy(reason, similarity));

-- One row per usable document, in the order of the files, with the documents that are copies of it.
select
    document_key,
    (
        select list(left_document_key) from leaked_documents as leaks
        where leaks.document_key = documents.document_key and is_copy(reason, similarity)
    ) as copies
from documents
inner join document_sides using (document_key)
inner join bundles using (corpus, split)
where side = 'usable' and kind = 'split'
order by corpus, split_order, file, line, document_key;
