-- One row per document and side of the question that it is on, such as gold or train.
create temp table document_sides (side varchar, document_key bigint);

-- One row per annotation in the scope, with its string and its mention as the convention counts it.
create temp view scoped_annotations as
select annotations.*, mention_string, counted_mention
from annotations
inner join scope_mentions using (corpus, split, label, mention, is_part)
where scope = getvariable('scope') and annotations.link is not distinct from scope_mentions.link;

create temp view linked_splits as
select corpus, split from scope_splits
where scope = getvariable('scope') and has_concepts;

create temp view linked_sides as
select distinct document_sides.side
from document_sides
inner join documents using (document_key)
inner join linked_splits using (corpus, split);
