-- One row per document, in the order of the files, whichever split it is in now.
-- is_hidden marks a copy that the strict convention stops counting once it is in one split with the first.
select
    document_key,
    counted.split,
    counted.document_id,
    $convention = 'strict' and counted.has_own_id and row_number() over copies > 1 as is_hidden
from raw.documents as counted
semi join main.documents using (document_key)
where counted.corpus = $corpus
window copies as (partition by document_id, text_hash order by file_order, document_order, split)
order by file_order, document_order, split;
