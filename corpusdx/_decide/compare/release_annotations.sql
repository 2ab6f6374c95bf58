-- One row per side and annotation. pair is the new document's key, and NULL if a document has no partner.
-- span, span_from and span_to are in the new text; they are NULL for an annotation that has no place there.
create temp table release_annotations as
with spans as (
    from release_spans
    where side = 'new' or document_key not in (select old_key from document_pairs where is_rewritten)
    union all
    select 'old', * from revised_spans
),

whole as (
    select
        side,
        document_key,
        annotation_index,
        if(count(span_start) = count(*), list_sort(list([span_start, span_end])), null) as span,
        min(span_start) as span_from,
        max(span_end) as span_to
    from spans
    group by all
)

select
    row_number() over (order by side, corpus, split, document_id, document_key, annotation_index) as number,
    whole.*,
    coalesce(as_old.new_key, as_new.new_key) as pair,
    regexp_replace(replace(mention, ' ... ', ''), '[\s\p{Z}]', '', 'g') as letters,
    annotations.* exclude (document_key, annotation_index)
from whole
inner join annotations using (document_key, annotation_index)
left join document_pairs as as_old on side = 'old' and document_key = as_old.old_key
left join document_pairs as as_new on side = 'new' and document_key = as_new.new_key;

create temp table annotation_pairs (old_number bigint, new_number bigint);

create temp view unpaired as
from release_annotations
where
    pair is not null
    and span is not null
    and number not in (select unnest([old_number, new_number]) from annotation_pairs);
