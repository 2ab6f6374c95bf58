-- One row per gold document, numbered in an order that does not depend on the format of its files.
create temp table gold_documents as
select
    document_key,
    corpus,
    split,
    is_sentence,
    document_key in (select document_key from leaked) as is_leaked,
    row_number() over (order by corpus, split, document_id, occurrence) - 1 as position
from documents
semi join (from document_sides where side = 'gold') as gold using (document_key);

-- The same text for the same fragments, and for the same concepts in any order.
create temp macro span_of(span_start, span_end) as
array_to_string(list_sort(list_distinct(list(span_start || '-' || span_end))), ';');

create temp macro concepts_of(identifier) as list_sort(list_distinct(list(identifier)));

-- One row per gold annotation. concepts is NULL for NIL, and where there is no link.
create temp table gold_annotations as
with links as (
    select link, concepts_of(identifier) as concepts from link_concepts
    group by link
),

spans as (
    select
        document_key,
        annotation_index,
        annotations.label,
        annotations.link,
        coalesce(fragments.span_start, annotations.span_start) as piece_start,
        coalesce(fragments.span_end, annotations.span_end) as piece_end
    from scoped_annotations as annotations
    semi join gold_documents using (document_key)
    left join raw.fragments using (document_key, annotation_index)
    where not annotations.is_part
),

whole as (
    select
        document_key,
        annotation_index,
        label,
        link,
        span_of(piece_start, piece_end) as span,
        list([piece_start, piece_end]) as pieces
    from spans
    group by document_key, annotation_index, label, link
)

select whole.*, links.concepts, strata.stratum
from whole
left join links using (link)
left join strata using (document_key, annotation_index);

-- One row per split and label on which a system's links cannot be judged, as the gold links nothing there.
-- A NULL label stands for all. NIL counts as a link here, under either convention.
create temp table unlinked as
with counts as (
    select corpus, split, label, count(link) as links
    from (select document_key, annotation_index, label from main.annotations) as kept
    inner join (select * exclude (label) from raw.annotations) as stored using (document_key, annotation_index)
    where corpus in (select corpus from gold_documents)
    group by all
)

select corpus, split, null::varchar as label from counts
group by corpus, split
having sum(links) = 0
union all
select corpus, splits.split, label
from counts
inner join raw.splits as splits using (corpus)
group by corpus, splits.split, label
having sum(links) = 0;

select
    count(*) as annotations,
    count(distinct (document_key, label, span)) as spans,
    count(concepts) > 0 as has_concepts,
    coalesce(list_sort(list_distinct(list(label))), []) as labels
from gold_annotations;
