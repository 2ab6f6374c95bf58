-- One row per document of the files, named as `ingest corpus --splits` finds it.
-- A repeat that the strict convention hides goes where its first copy goes.
with loaded as (
    select distinct on (file_order, document_order)
        document_id,
        coalesce(placed.split, min(placed.split) over (partition by document_id, text_hash)) as split,
        original_split,
        file,
        line,
        file_order,
        document_order
    from raw.documents
    left join placed using (document_key)
    where corpus = $corpus
    order by file_order, document_order, split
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
    document_id,
    split,
    original_split,
    case
        when original_split is not null
            then row_number() over (partition by original_split, document_id order by file_order, line, document_order)
    end as occurrence
from (from loaded union all by name from left_out) as every
order by file_order, line, document_order, document_id;
