-- One row per document that is scored, numbered in an order that does not depend on the format of its files.
create or replace temp table gold_documents as
select
    document_key,
    corpus,
    split,
    is_sentence,
    row_number() over (order by corpus, split, document_id, occurrence) - 1 as position
from documents
where document_key in (select document_key from run_system_documents);
