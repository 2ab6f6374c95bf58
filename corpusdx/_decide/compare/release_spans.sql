-- One row per side and fragment of an annotation.
create temp table release_spans as
select
    side,
    document_key,
    annotation_index,
    coalesce(fragments.span_start, annotations.span_start) as span_start,
    coalesce(fragments.span_end, annotations.span_end) as span_end
from scoped_annotations as annotations
inner join document_sides using (document_key)
left join raw.fragments using (document_key, annotation_index);

select document_key, annotation_index, span_start, span_end
from release_spans
where side = 'old' and document_key in (select old_key from document_pairs where is_rewritten)
order by all;
