-- One row per document of the corpus's files, with what names it in a table of splits.
-- document_keys has one key for each split that it is loaded in, and none if an earlier table left it out.
create or replace temp table in_files as
with loaded as (
    select
        list(document_key order by split) as document_keys,
        any_value(columns(['document_id', 'pmid', 'pmcid', 'doi', 'original_split', 'file', 'line'])),
        file_order,
        document_order
    from raw.documents
    where corpus = $corpus
    group by file_order, document_order
),

files as (
    select file, min(original_split) as original_split, min(file_order) as file_order from loaded
    group by file
    having count(distinct original_split) = 1
),

-- What an earlier table left out stays out, and keeps its place among the documents of its id.
-- Where its file has no other document, the id alone names it, unless a loaded one has that id too.
left_out as (
    select document_id, original_split, file_order, line
    from raw.findings
    left join files on findings.file = files.file and findings.line is not null
    where
        (input_kind, input_name, kind) = ('corpus', $corpus, 'document_left_out')
        and (original_split is not null or document_id not in (select document_id from loaded))
)

select
    *,
    case
        when original_split is not null
            then row_number() over (partition by original_split, document_id order by file_order, line, document_order)
    end as occurrence,
    row_number() over (order by file_order, line, document_order, document_id) as place
from (from loaded union all by name from left_out) as every;
